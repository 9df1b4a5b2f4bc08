// Drawing and measuring cached text, against Dear ImGui. Where it lacks an option, it draws the same text without.
#include "imgui_peer.hpp"

#include <glyphcache/ext/stb_image.hpp>

namespace bench {
namespace {

/// Both sides, with one font.
struct Contest {
    explicit Contest(const std::string& path) : stage(path), peer(stage, path) {}

    template <class Sink> Timing draw_into(Sink& sink, const Job& job, Restyle restyle = nullptr) {
        return Timing({drawing(stage, job, sink, style_of(stage, restyle)), peer.drawing(job)});
    }
    Timing draw(const Job& job, Restyle restyle = nullptr) { return draw_into(batch, job, restyle); }

    /// Our side is `draw(item, index)`.
    template <class DrawFn> Timing draw_by(const Job& job, DrawFn draw) {
        return Timing({each_item(stage, job, batch, draw), peer.drawing(job)});
    }

    float line_height() { return must(stage.cache.fonts().metrics(stage.font, em)).line_height(); }

    Stage stage;
    ImGuiPeer peer;
    gc::Batch batch;
};

Frames labels() { return Writer(english).labels(); }
Frames pages() { return Writer(english).pages(); }
Frames paragraphs() { return Writer(english).paragraphs(); }

Frames numbers() {
    std::mt19937 random(10);
    Frames frames(64, std::vector<std::string>(100));
    for (auto& frame : frames) {
        for (std::string& text : frame) text = std::to_string(1000 + random() % (random() % 2 == 0 ? 9000 : 99000));
    }
    return frames;
}

Timing measuring(Contest& contest, const Job& job) {
    const gc::Style style = style_of(contest.stage);
    const Sample ours = timed(job.units, [&] {
        for (const auto& frame : job.frames) {
            for (const Item& item : frame) {
                const gc::TextMetrics metrics = must(gc::measure(contest.stage.cache.fonts(), item.text, style));
                consume(&metrics);
            }
        }
    });
    return Timing({ours, contest.peer.measuring(job)});
}

/// Each frame sets the same string again, as code that doesn't track changes would. `step` moves the text each time.
Timing retained(Contest& contest, const Job& job, float step) {
    auto texts = for_items(job, [&](const Item& item) { return gc::Text(item.text, style_of(contest.stage)); });
    std::size_t moves = 0;
    return contest.draw_by(job, [&](const Item& item, std::size_t index) {
        const float distance = step * static_cast<float>(++moves % 101);
        texts[index].set_text(item.text);
        consume(&texts[index].batch());
        return texts[index].update(contest.stage.cache, {item.origin.x + distance, item.origin.y + distance});
    });
}

Timing kept_layout(Contest& contest) {
    const Job job(pages());
    const auto layouts = for_items(job, [&](const Item& item) {
        gc::TextLayout layout;
        must(layout.lay_out(contest.stage.cache.fonts(), item.text, style_of(contest.stage)));
        return layout;
    });
    return contest.draw_by(job, [&](const Item& item, std::size_t index) {
        return gc::draw(contest.stage.cache, contest.batch, layouts[index], item.origin);
    });
}

Timing coloured_words(Contest& contest) {
    const Job job(pages());
    const gc::Style style = style_of(contest.stage);
    std::mt19937 random(11);
    const auto spans = for_items(job, [&](const Item& item) {
        std::vector<gc::Span> words;
        for (std::size_t begin = 0; begin < item.text.size(); begin = words.back().end) {
            const std::size_t end = std::min(item.text.find_first_of(" \n", begin), item.text.size() - 1) + 1;
            words.push_back({begin, end, gc::Style(style).colour(gc::Colour::rgb(random() & 0xFFFFFF))});
        }
        return words;
    });
    const auto ours = [&](const Item& item, std::size_t index) {
        return gc::draw(contest.stage.cache, contest.batch, {item.text, spans[index]}, item.origin, style);
    };
    return Timing({each_item(contest.stage, job, contest.batch, ours), contest.peer.drawing(job, spans)});
}

/// Each at an angle of its own, and all at one zoom that lies between two rungs. Dear ImGui's stand still.
Timing turned_labels(Contest& contest) {
    const Job job(labels());
    const gc::Style style = style_of(contest.stage);
    float angle = 0;
    const auto turns = for_items(
        job, [&](const Item&) { return gc::Transform::rotation(angle += 0.1F) * gc::Transform::scaling(1.3F); });
    return contest.draw_by(job, [&](const Item& item, std::size_t index) {
        return gc::draw(contest.stage.cache, contest.batch, item.text, item.origin, style,
                        gc::DrawOptions().transform(turns[index]));
    });
}

/// Ours are in colour, from a fallback and on a second page. Dear ImGui draws its missing glyph for each.
Timing emoji(Contest& contest) {
    gc::Fonts& fonts = contest.stage.cache.fonts();
    const auto options = gc::FontOptions().image_decoder(gc::decode_with_stb_image);
    must(fonts.add_fallback(contest.stage.font, must(fonts.load_file("emoji", test::noto_emoji(), options))));
    must(contest.stage.cache.add_page(gc::Page(256, 256)));
    return contest.draw(replaced(pages(), ' ', {" \U0001F525 ", " \U0001F44D ", " \u2764\uFE0F ", " \U0001F389 "}, 50));
}

/// Dear ImGui takes only UTF-8, and is not charged for converting.
Timing from_utf16(Contest& contest) {
    const Job job(pages());
    const auto texts = for_items(job, utf16);
    const gc::Style style = style_of(contest.stage);
    return contest.draw_by(job, [&](const Item& item, std::size_t index) {
        return gc::draw(contest.stage.cache, contest.batch, texts[index], item.origin, style);
    });
}

/// Three lines of about five. Dear ImGui is stopped by a clip, and adds no ellipsis.
Timing max_lines(Contest& contest) {
    const Job ours(paragraphs(), {}, 600);
    const Job theirs(paragraphs(), gc::Box{0, 0, 700, 3 * contest.line_height() - 1}, 600);
    return Timing({drawing(contest.stage, ours, contest.batch, style_of(contest.stage).max_lines(3)),
                   contest.peer.drawing(theirs)});
}

/// An engine's own buffer, which takes four vertices for each quad.
struct OwnVertices {
    void clear() { end = vertices.data(); }
    void operator()(const gc::Quad& quad) {
        const gc::Box box = quad.box;
        const gc::Box uv = quad.uv;
        const gc::Colour colour = quad.colour;
        gc::Vertex* const to = std::exchange(end, end + 4);
        to[0] = {{box.left, box.top}, {uv.left, uv.top}, colour};
        to[1] = {{box.right, box.top}, {uv.right, uv.top}, colour};
        to[2] = {{box.right, box.bottom}, {uv.right, uv.bottom}, colour};
        to[3] = {{box.left, box.bottom}, {uv.left, uv.bottom}, colour};
    }
    std::vector<gc::Vertex> vertices = std::vector<gc::Vertex>(4 * 4096);
    gc::Vertex* end = nullptr;
};

/// A window of 40 lines, at another place in a text of 1,000 in each frame. The time is for a line that is seen.
Timing scrolled(Contest& contest) {
    const float line = contest.line_height();
    Job job(Frames(16, {Writer(english).text(84000, 80)}), gc::Box{0, 0, 900, 40 * line});
    job.units = job.frames.size() * 40;
    for (std::size_t i = 0; i < job.frames.size(); ++i)
        job.frames[i][0].origin.y -= (static_cast<float>(i * 7 % 16) * 62 + 0.4F) * line;
    return contest.draw(job);
}

Timing glyph_by_glyph(Contest& contest) {
    const Job job(Writer(english).frames(32, 1, 3000));
    const auto texts = for_items(job, [](const Item& item) { return utf32(item.text); });
    std::vector<Looked> results(4096);
    const Sample ours = timed(job.units, [&stage = contest.stage, &texts, &results] {
        for (const std::u32string& text : texts) {
            Looked* result = results.data();
            for (const char32_t codepoint : text) {
                const gc::Result<gc::Glyph> glyph = stage.cache.glyph(stage.font, codepoint, em);
                if (!glyph) std::abort();
                *result++ = {glyph->quad.box, glyph->quad.uv, glyph->advance};
            }
            consume(results.data());
            stage.end_frame();
        }
    });
    return Timing({ours, contest.peer.looking_up(job, texts, results.data())});
}

struct Work {
    const char* name;
    double target;
    Timing (*run)(Contest&);
    const char* unit = "character";
};

// clang-format off
/// In DejaVu Sans, or in Noto Sans CJK if the name says so.
const Work plain_work[] = {
    {"hud", 1.5, [](Contest& c) { return c.draw(hud_frames()); }},
    {"page", 2, [](Contest& c) { return c.draw(latin_pages()); }},
    {"cjk", 2, [](Contest& c) { return c.draw(cjk_pages()); }},
    {"instances", 3, [](Contest& c) { gc::InstanceBatch batch; return c.draw_into(batch, latin_pages()); }},
    {"retained", 10, [](Contest& c) { return retained(c, latin_pages(), 0); }},
    {"measure_latin", 1, [](Contest& c) { return measuring(c, latin_pages()); }},
    {"measure_labels", 1, [](Contest& c) { return measuring(c, hud_frames()); }},
    {"measure_cjk", 2, [](Contest& c) { return measuring(c, cjk_pages()); }},
};

/// In each of two fonts. Each clip cuts through some glyphs, and leaves most of the text to be seen.
const Work prose_work[] = {
    {"labels", 1.2, [](Contest& c) { return c.draw(labels()); }},
    {"pages", 1.2, [](Contest& c) { return c.draw(pages()); }},
    {"wrapped", 1.2, [](Contest& c) { return c.draw({paragraphs(), {}, 600}); }},
    {"clip_labels", 1.2, [](Contest& c) { return c.draw({labels(), gc::Box{-2, -2, 140, 24}}); }},
    {"clip_pages", 1.2, [](Contest& c) { return c.draw({pages(), gc::Box{-2, 9, 660, 650}}); }},
    {"clip_wrapped", 1.2, [](Contest& c) { return c.draw({paragraphs(), gc::Box{-2, 9, 602, 100}, 600}); }},
    {"coloured_words", 1.2, coloured_words},
    {"accent", 1.2, [](Contest& c) { return c.draw(replaced(pages(), 'e', {"e\u0301"}, 30)); }},
    {"tab", 1.2, [](Contest& c) { return c.draw(replaced(pages(), ' ', {"\t"}, 15)); }},
    {"crlf", 1.2, [](Contest& c) { return c.draw(replaced(pages(), '\n', {"\r\n"})); }},
    {"emoji", 1.2, emoji},
    {"cyrillic", 1.2, [](Contest& c) { return c.draw(Writer(russian).pages()); }},
    {"utf16", 1.2, from_utf16},
    {"letter_spacing", 1.2, [](Contest& c) { return c.draw(pages(), [](gc::Style& s) { s.letter_spacing(0.5F); }); }},
    {"phases", 1.2, [](Contest& c) { return c.draw(pages(), [](gc::Style& s) { s.subpixel_phases(4); }); }},
    {"unsnapped", 1.2, [](Contest& c) { return c.draw(pages(), [](gc::Style& s) { s.snap(false); }); }},
    {"max_lines", 1.2, max_lines},
    {"callable", 1.2, [](Contest& c) { OwnVertices sink; return c.draw_into(sink, pages()); }},
    {"any_batch", 1.2, [](Contest& c) { return c.draw_into<gc::AnyBatch>(c.batch, pages()); }},
    {"numbers", 1, [](Contest& c) { return c.draw(numbers()); }},
    {"equal_digits", 1, [](Contest& c) { return c.draw(numbers(), [](gc::Style& s) { s.equal_digits(); }); }},
    {"turned_labels", 1, turned_labels},
    {"scrolled", 1, scrolled, "line"},
    {"glyph", 1, glyph_by_glyph},
    {"kept_layout", 2, kept_layout},
    {"moving_text", 2, [](Contest& c) { return retained(c, pages(), 1.3F); }},
};
// clang-format on

Timing run(const Work& work, const std::string& path) {
    Contest contest(path);
    return work.run(contest);
}

bool add_sections() {
    std::vector<Row> plain;
    for (const Work& work : plain_work) {
        const std::string path = std::strstr(work.name, "cjk") ? test::noto_cjk() : test::dejavu_sans();
        plain.push_back({work.name, work.unit, "Dear ImGui", work.target, [&work, path] { return run(work, path); }});
    }
    std::vector<Row> warm;
    for (const Work& work : prose_work) {
        add_in_two_fonts(warm, work.name, work.unit, "Dear ImGui", work.target,
                         [&work](const std::string& path) { return run(work, path); });
    }
    return add_section(0, {"plain", plain}) && add_section(1, {"warm", warm});
}

const bool added = add_sections();

} // namespace
} // namespace bench
