// The command line of the windowed examples: PROGRAM [FONT [FRAMES SCREENSHOT.png]].
#pragma once

#include "picture.hpp"

#include <cstdlib>

struct Launch {
    const char* font_path = nullptr; ///< null for the built-in font
    long frames = 0;                 ///< 0 to run until the window is closed
    const char* screenshot = nullptr;

    [[nodiscard]] gc::Font load_font(gc::Fonts& fonts) const {
        return or_throw(font_path ? fonts.load_file("ui", font_path) : gc::load_builtin(fonts));
    }
};

/// Calls `run`, and reports what it throws.
inline int launch(int argc, char** argv, void (*run)(const Launch&)) {
    use_utf8(argc, argv);
    char* rest = nullptr;
    const long frames = argc == 4 ? std::strtol(argv[2], &rest, 10) : 0;
    if (argc > 2 && (frames < 1 || *rest != '\0')) {
        std::fprintf(stderr, "usage: %s [FONT [FRAMES SCREENSHOT.png]], with FRAMES at least 1\n", argv[0]);
        return 1;
    }
    try {
        run({argc > 1 ? argv[1] : nullptr, frames, argc == 4 ? argv[3] : nullptr});
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
