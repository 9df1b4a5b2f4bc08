// What a keystroke and a sideways scroll cost in a long text. The peer is the same work in a short one.
#include "job.hpp"

namespace bench {
namespace {

constexpr gc::Box window{0, 0, 800, 600};

/// A retained text with a caret, whose line is kept in the middle of a window.
struct Document : Stage {
    Document(const std::string& content, float wrap, gc::Box view)
        : Stage(test::noto("Sans")), text(content, gc::Style(font, em).wrap(wrap)), clip(view) {
        must(text.lay_out(cache.fonts()));
    }

    /// All that an editor does between a key and its picture. With an empty view, only the edit and its layout.
    void key(std::size_t begin, std::size_t end, gc::TextView piece) {
        must(text.replace(begin, end, piece));
        must(text.lay_out(cache.fonts()));
        if (clip.empty()) return;
        const gc::Caret caret = text.layout().caret_at({begin + piece.size(), gc::Affinity::upstream});
        show({0, clip.bottom / 2 - caret.top.y});
    }

    void show(gc::Point origin) {
        whole(text.update(cache, origin, gc::DrawOptions().clip(clip)));
        end_frame();
    }

    gc::Text text;
    gc::Box clip;
};

struct Typing {
    const char* piece;
    float wrap;
    bool jumps; ///< to another line for each key
    gc::Box view = window;
};

/// A piece is typed and deleted again, so the text stays as long.
Timing keystrokes(const Typing& typing) {
    static constexpr std::size_t keys = 200;
    const auto sample = [&](Document& document) {
        return timed(keys, [&document, typing, random = std::mt19937(3)]() mutable {
            for (std::size_t key = 0; key < keys; key += 2) {
                const gc::TextLayout& layout = document.text.layout();
                const std::size_t lines = layout.metrics().lines;
                const std::size_t at = layout.line(typing.jumps ? random() % lines : lines / 2).begin;
                document.key(at, at, typing.piece);
                document.key(at, at + std::strlen(typing.piece), "");
            }
        });
    };
    const auto lines = [](std::size_t count) {
        Writer writer(english);
        std::string text;
        for (; count > 0; --count) text += writer.text(60) + "\n";
        return text;
    };
    Document large(lines(50000), typing.wrap, typing.view);
    Document small(lines(500), typing.wrap, typing.view);
    return Timing({sample(large), sample(small)});
}

Timing sideways() {
    static constexpr std::size_t frames = 200;
    const auto sample = [](Document& document) {
        return timed(frames, [&document] {
            const float step = (document.text.layout().metrics().width - window.right) / frames;
            for (std::size_t frame = 0; frame < frames; ++frame) document.show({-step * static_cast<float>(frame), 0});
        });
    };
    Document large(Writer(english).text(1 << 20), 0, window);
    Document small(Writer(english).text(200), 0, window);
    return Timing({sample(large), sample(small)});
}

Row row_of(const char* name, Typing typing) {
    return {name, "key", "500 lines, not 50,000", 3, [typing] { return keystrokes(typing); }};
}

const bool added = add_section(7, {"cliffs",
                                   {row_of("keystroke", {"x", 0, false}),
                                    row_of("keystroke_wrapped", {"x", 300, false}),
                                    row_of("keystroke_return", {"\n", 0, false}),
                                    row_of("keystroke_anywhere", {"x", 0, true}),
                                    row_of("keystroke_undrawn", {"x", 0, false, {}}),
                                    row_of("keystroke_far_undrawn", {"x", 0, true, {}}),
                                    {"scroll_sideways", "frame", "a line of 200 bytes, not 1 MB", 3, sideways}}});

} // namespace
} // namespace bench
