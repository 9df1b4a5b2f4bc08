// A text field beside a console, with SDL2 and HarfBuzz: editor [FONT [FRAMES SCREENSHOT.png]].
#include "editor/editor.hpp"
#include "common/launch.hpp"

static void run(const Launch& options) {
    Editor editor(options.font_path, "Type here, or drag to select. A double click takes a word, and Control with an "
                                     "arrow key moves by words.\n\n"
                                     "Directions mix: שלום עולם is Hebrew, and مرحبا بالعالم is Arabic.\n\n"
                                     "אחת, שתיים, three, ארבע.\n");
    for (long frame = 1; editor.frame(); ++frame) {
        if (frame == options.frames) return editor.window().save(options.screenshot);
        SDL_RenderPresent(editor.window().renderer());
    }
}

int main(int argc, char** argv) { return launch(argc, argv, run); }
