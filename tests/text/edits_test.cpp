#include "support/ruler_font.hpp"
#include "support/scene.hpp"
#include "support/text_cases.hpp"

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include "support/watched_shaper.hpp"
#endif

#include <cmath>
#include <random>

namespace {

namespace gc = glyphcache;
using test::must;
using test::outcome;

template <class Char> std::basic_string<Char> string_of(gc::TextView text) {
    if (text.empty()) return {};
    REQUIRE(text.unit_bytes() == sizeof(Char));
    return {static_cast<const Char*>(text.data()), text.size()};
}

template <class Char> std::basic_string<Char> encoded(const std::string& utf8) {
    if constexpr (sizeof(Char) == 1) return utf8;
    std::basic_string<Char> units;
    for (std::size_t at = 0; at < utf8.size();) {
        const char32_t codepoint = gc::TextView(utf8).next(at);
        const bool is_pair = sizeof(Char) == 2 && codepoint > 0xFFFF;
        if (is_pair) units += static_cast<Char>(0xD7C0 + (codepoint >> 10));
        units += static_cast<Char>(is_pair ? 0xDC00 + (codepoint & 0x3FF) : codepoint);
    }
    return units;
}

/// A text and its spans, edited in the plainest way.
template <class Char> struct Model {
    [[nodiscard]] gc::RichText rich() const { return {units, spans}; }

    void replace(std::size_t begin, std::size_t end, const Model& piece) {
        const auto moved = [&](std::size_t offset) { return offset - end + begin + piece.units.size(); };
        std::vector<gc::Span> kept;
        std::vector<gc::Span> later;
        for (const gc::Span& span : spans) {
            if (span.end <= begin) {
                kept.push_back(span);
            } else if (span.begin >= end) {
                later.push_back({moved(span.begin), moved(span.end), span.style});
            } else if (span.begin < begin && span.end > end && piece.spans.empty()) {
                kept.push_back({span.begin, moved(span.end), span.style});
            } else {
                if (span.begin < begin) kept.push_back({span.begin, begin, span.style});
                if (span.end > end) later.push_back({moved(end), moved(span.end), span.style});
            }
        }
        for (const gc::Span& span : piece.spans) kept.push_back({span.begin + begin, span.end + begin, span.style});
        kept.insert(kept.end(), later.begin(), later.end());
        spans = kept;
        units.replace(begin, end - begin, piece.units);
    }

    /// The start of the character that has a code unit.
    [[nodiscard]] std::size_t start_of(std::size_t offset) const {
        std::size_t start = 0;
        for (std::size_t at = 0; at < units.size() && at <= offset; gc::TextView(units).next(at)) start = at;
        return offset >= units.size() ? units.size() : start;
    }

    std::basic_string<Char> units;
    std::vector<gc::Span> spans;
};

/// Named numbers, so that a failure says which differs.
struct Facts {
    template <class... Numbers> void add(const char* name, Numbers... numbers) {
        for (const double number : {static_cast<double>(numbers)...}) all.emplace_back(name, number);
    }
    void add_box(const char* name, gc::Box box) { add(name, box.left, box.top, box.right, box.bottom); }

    [[nodiscard]] std::string first_difference(const Facts& other) const {
        for (std::size_t index = 0; index < std::min(all.size(), other.all.size()); ++index) {
            const auto& [name, number] = all[index];
            if (std::abs(number - other.all[index].second) < 2e-3) continue;
            return name + (": " + std::to_string(number) + " for " + std::to_string(other.all[index].second));
        }
        return all.size() == other.all.size() ? "" : "their number";
    }

    std::vector<std::pair<const char*, double>> all;
};

/// All that a layout says of its lines and glyphs, and what it says of some offsets.
Facts facts_of(const gc::Fonts& fonts, const gc::TextLayout& layout, const std::vector<std::size_t>& offsets) {
    Facts facts;
    const gc::TextMetrics metrics = layout.metrics();
    facts.add("metrics", metrics.lines, metrics.width, metrics.height, metrics.baseline, metrics.truncated,
              metrics.word_broken, layout.cluster_count());
    facts.add_box("the text's box", metrics.box);
    for (std::size_t index = 0; index < metrics.lines; ++index) {
        const gc::TextLine line = layout.line(index);
        facts.add("a line", line.begin, line.end, line.baseline, line.right_to_left);
        facts.add_box("a line's box", line.box);
    }
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& glyph) {
        facts.add("a glyph", glyph.offset, glyph.glyph, glyph.position.x, glyph.position.y, glyph.advance, glyph.line);
    });
    for (const std::size_t offset : offsets) {
        const gc::TextPosition position{offset, offset % 2 == 0 ? gc::Affinity::upstream : gc::Affinity::downstream};
        const gc::Caret caret = layout.caret_at(position);
        facts.add("a caret", caret.top.x, caret.top.y, caret.height, caret.line, layout.caret(offset).top.x);
        const gc::Point click{caret.top.x + 0.37F, caret.top.y + 0.37F};
        facts.add("a click", layout.position_at(click).offset, layout.offset_at(click));
        facts.add("a step", layout.next_offset(offset), layout.previous_offset(offset));
        for (const gc::Move move : {gc::Move::left, gc::Move::right, gc::Move::line_start, gc::Move::line_end})
            facts.add("a move", layout.moved(position, move).offset, layout.moved(position, move).affinity);
        facts.add("a move down", layout.caret_at(layout.moved(position, gc::Move::down)).line);
        layout.for_each_selected({offset, offset + 20}, [&](gc::Box box) { facts.add_box("a selection", box); });
    }
    return facts;
}

void add_quads(Facts& facts, const gc::AnyBatch& batch) {
    batch.for_each_quad([&](const gc::Quad& quad) {
        facts.add_box("a quad", quad.box);
        facts.add("its picture", quad.source().x, quad.source().y, quad.colour.r, quad.colour.g, quad.colour.a);
    });
}

std::string numbered_lines(std::size_t count) {
    std::string text;
    for (std::size_t line = 0; line < count; ++line) text += "line " + std::to_string(line) + "\n";
    return text;
}

struct Edits : test::Scene {
    Edits() { must(cache.fonts().add_fallback(font, ruler)); }

    gc::Font ruler = test::add_ruler(cache.fonts());
    gc::Style plain{ruler, 16};
};

/// Random edits of a Text and of its model. The seed chooses the style too.
template <class Char> class Session {
public:
    Session(Edits& scene, unsigned seed, gc::ShaperId shaper) : scene_(scene), random_(seed), shaper_(shaper) {
        style_ = text_style();
        model_ = piece(seed % 8 == 0 ? 0 : 40);
        // More lines than one piece of a patchwork holds.
        if (seed % 8 == 1) model_.units += encoded<Char>(std::string(150, '\n'));
        text_ = gc::Text(model_.rich(), style_);
    }

    void play(int steps) {
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            if (step != 0 || below(4) != 0) REQUIRE(difference() == "");
            for (std::size_t count = below(3) == 0 ? 4 : 1; count > 0; --count) edit();
            if (below(40) == 0) text_.set_style(style_ = text_style());
            const std::size_t begin = model_.start_of(any_offset());
            REQUIRE(text_.size() == model_.units.size());
            REQUIRE((string_of<Char>(text_.slice(begin, begin + 30)) == model_.units.substr(begin, 30)));
            REQUIRE(text_.next_word(begin) == gc::next_word(model_.units, begin));
            REQUIRE(text_.previous_word(begin) == gc::previous_word(model_.units, begin));
            REQUIRE(text_.word_at(begin).begin == gc::word_at(model_.units, begin).begin);
            if (below(4) == 0) REQUIRE((string_of<Char>(text_.text()) == model_.units));
        }
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    float number(std::size_t limit) { return static_cast<float>(below(limit)); }
    std::size_t any_offset() { return below(model_.units.size() + 1); }

    gc::Style text_style() {
        gc::Style style(below(2) == 0 ? scene_.ruler : scene_.font, 16);
        if (below(3) != 0) style.wrap(40 + number(120));
        if (below(2) == 0) style.align(static_cast<gc::Align>(below(6)));
        if (below(3) == 0) style.anchor(static_cast<gc::Anchor>(below(4)));
        if (below(3) == 0) style.paragraph_spacing(number(9)).first_line_indent(number(20)).hanging_indent(number(20));
        if (below(4) == 0) style.line_spacing(number(8) / 4);
        if (below(6) == 0) style.sharp(1.25F);
        if (below(6) == 0) style.underline();
        if (below(12) == 0) style.max_lines(6).ellipsis();
        if (below(2) == 0) style.shaper(shaper_);
        return style;
    }

    gc::Style span_style() {
        gc::Style style = gc::Style(style_).colour(gc::Colour::rgb(static_cast<std::uint32_t>(random_() & 0xFFFFFF)));
        switch (below(16)) {
        case 0: return style.size(24);
        case 1: return style.font(scene_.ruler).baseline_shift(4);
        case 2: return style.letter_spacing(below(4) == 0 ? -6 : 2);
        case 3: return style.background(gc::Colour::rgb(0x204080));
        case 4: return style.strike_through().shadow(gc::Shadow({2, 2}));
        case 5: return style.shaper(shaper_);
        default: return style;
        }
    }

    Model<Char> piece(std::size_t parts) {
        Model<Char> made;
        const auto add = [&](const std::string& part, const gc::Style* style) {
            const std::size_t begin = made.units.size();
            made.units += encoded<Char>(part);
            if (style) made.spans.push_back({begin, made.units.size(), *style});
        };
        const test::Choose choose = [&](unsigned limit) { return static_cast<unsigned>(below(limit)); };
        const char* const others[] = {"\n", "\n", "\r", "\n\n", "\u2028", "office ", " אבג 12 ", "سلام "};
        for (; parts > 0; --parts) {
            const gc::Style style = span_style();
            if (below(25) == 0) {
                const gc::Style base = gc::Style(style).ruby(gc::Ruby::base);
                const gc::Style reading = gc::Style(style_).size(8).ruby(gc::Ruby::reading);
                add("漢字", &base);
                add("かんじです", &reading);
            } else {
                const std::string part = test::mixed_text(choose, below(3)) + (below(2) == 0 ? others[below(8)] : "");
                add(part, below(4) == 0 ? &style : nullptr);
            }
        }
        return made;
    }

    void edit() {
        const std::size_t reach = below(30) == 0 ? 1000 : below(4) == 0 ? 40 : 3;
        const std::size_t place = below(10);
        const std::size_t begin = place == 0 ? 0 : place == 1 ? model_.units.size() : model_.start_of(any_offset());
        const std::size_t end = model_.start_of(begin + below(reach));
        const Model<Char> added = piece(below(reach == 3 ? 3 : 10));
        if (begin == end && added.units.empty()) return;
        must(text_.replace(begin, end, added.rich()));
        model_.replace(begin, end, added);
    }

    std::string difference() {
        gc::Cache& cache = scene_.cache;
        gc::TextLayout fresh;
        must(fresh.lay_out(cache.fonts(), model_.rich(), style_));
        must(text_.lay_out(cache.fonts()));
        const std::vector<std::size_t> offsets{any_offset(), any_offset()};
        Facts edited = facts_of(cache.fonts(), text_.layout(), offsets);
        Facts wanted = facts_of(cache.fonts(), fresh, offsets);

        gc::DrawOptions options;
        const gc::Point corner = fresh.caret(any_offset()).top;
        if (below(4) != 0) options.clip({corner.x - 40, corner.y - number(30), corner.x + 40, corner.y + number(60)});
        if (below(4) == 0) options.reveal(below(fresh.cluster_count() + 1));
        Facts* told = &edited;
        if (below(4) == 0) {
            options.each_letter([&](gc::Letter& letter) {
                told->add("a letter", letter.index, letter.offset, letter.span + 1, letter.line, letter.pen.y);
            });
        }
        must(text_.update(cache, {0.1F, 0.1F}, options));
        add_quads(edited, text_.batch());
        told = &wanted;
        must(gc::draw(cache, scene_.batch, fresh, {0.1F, 0.1F}, options));
        add_quads(wanted, scene_.batch);
        scene_.batch.clear();
        cache.end_frame();
        return edited.first_difference(wanted);
    }

    Edits& scene_;
    std::mt19937 random_;
    gc::ShaperId shaper_;
    gc::Style style_;
    Model<Char> model_;
    gc::Text text_;
};

void play_sessions(Edits& scene, gc::ShaperId shaper) {
    const char* const wanted = std::getenv("GLYPHCACHE_EDIT_SEEDS");
    for (unsigned seed = 0; seed < (wanted ? std::stoul(wanted) : 5); ++seed) {
        CAPTURE(seed);
        if (seed % 5 == 3)
            Session<char16_t>(scene, seed, shaper).play(20);
        else if (seed % 5 == 4)
            Session<char32_t>(scene, seed, shaper).play(20);
        else
            Session<char>(scene, seed, shaper).play(20);
    }
}

TEST_CASE_FIXTURE(Edits, "any series of edits gives the lines, carets and quads of a fresh layout") {
    play_sessions(*this, gc::ShaperId::none);
}

TEST_CASE_FIXTURE(Edits, "an edit that is refused names its fault, and changes nothing") {
    for (const bool is_laid_out : {false, true}) {
        gc::Text text("añb\nc", plain);
        if (is_laid_out) must(text.lay_out(cache.fonts()));
        must(text.append("d"));
        const auto message = [](const gc::Result<void>& result) { return std::string(result.error().message()); };
        CHECK(message(text.replace(2, 3, "x")) == "the offset 2 lies inside a character");
        CHECK(message(text.replace(0, 2, "x")) == "the offset 2 lies inside a character");
        CHECK(message(text.append(u"x")) == "the piece is in UTF-16, but the text is in UTF-8");
        CHECK(outcome(text.replace(3, 1, "x")) == "invalid_value");
        CHECK(outcome(text.replace(0, 8, "x")) == "invalid_value");
        const gc::Span too_long[] = {{0, 2, plain}};
        CHECK(outcome(text.append({"x", too_long})) == "invalid_value");
        CHECK(outcome(text.append(gc::TextView("x", gc::limits::text_units))) == "limit_exceeded");
        CHECK(string_of<char>(text.text()) == "añb\ncd");
    }
}

TEST_CASE_FIXTURE(Edits, "a piece with a bad style is reported by laying out, and can be taken out again") {
    gc::Text text("one\ntwo", plain);
    must(text.lay_out(cache.fonts()));
    const gc::Span bad[] = {{0, 1, gc::Style(ruler, -1)}};
    must(text.replace(4, 4, {"x", bad}));
    CHECK(outcome(text.update(cache, {})) == "invalid_value");
    CHECK(text.batch().empty());
    CHECK(string_of<char>(text.text()) == "one\nxtwo");
    must(text.replace(4, 5, "yy"));
    CHECK(must(text.update(cache, {})).quads == 8);
}

TEST_CASE_FIXTURE(Edits, "the layout stays as it was until the edits are laid out") {
    gc::Text text("one\ntwo\nsix", plain);
    must(text.lay_out(cache.fonts()));
    must(text.replace(2, 9, "W"));
    CHECK(text.layout().metrics().lines == 3);
    CHECK(text.layout().caret(9).top == gc::Point{10, 40});
    CHECK(must(gc::draw(cache, batch, text.layout(), {})).quads == 9);
    must(text.lay_out(cache.fonts()));
    CHECK(text.layout().metrics().lines == 1);
    CHECK(text.layout().caret(9).top == gc::Point{10 + 10 + 20 + 4 + 10, 0});
}

TEST_CASE_FIXTURE(Edits, "a piece may be a part of the text itself, and an empty text takes any encoding") {
    gc::Text text("ab\ncd", plain);
    must(text.lay_out(cache.fonts()));
    must(text.append(text.text()));
    must(text.replace(0, 1, text.slice(1, 4)));
    CHECK(string_of<char>(text.text()) == "b\ncb\ncdab\ncd");
    must(text.replace(0, text.size(), ""));
    must(text.append(U"x\ny"));
    gc::Text moved = std::move(text);
    CHECK(must(moved.update(cache, {})).quads == 2);
    CHECK((string_of<char32_t>(moved.text()) == U"x\ny"));
}

TEST_CASE_FIXTURE(Edits, "a reading keeps its height when its base is in the paragraph before") {
    const Model<char> model{
        "ab\ncd",
        {{0, 3, gc::Style(ruler, 32).ruby(gc::Ruby::base)}, {3, 5, gc::Style(ruler, 8).ruby(gc::Ruby::reading)}}};
    gc::Text text(model.rich(), plain);
    must(text.lay_out(cache.fonts()));
    const float height = text.layout().metrics().height;
    must(text.append("e"));
    must(text.lay_out(cache.fonts()));
    CHECK(text.layout().metrics().height == height);
}

TEST_CASE_FIXTURE(Edits, "an edited text follows a font that only an added span uses") {
    const gc::Font named = must(cache.fonts().load_file("code", test::dejavu_sans()));
    gc::Text text("a\nb", plain);
    must(text.lay_out(cache.fonts()));
    const gc::Span span[] = {{0, 4, gc::Style(named, 100)}};
    must(text.append({"iiii", span}));
    must(text.lay_out(cache.fonts()));
    must(cache.fonts().load_file("code", test::jetbrains_mono()));
    CHECK_FALSE(text.layout().is_current(cache.fonts()));
    must(text.lay_out(cache.fonts()));
    CHECK(text.layout().metrics().width == doctest::Approx(10 + 4 * 60));
}

TEST_CASE_FIXTURE(Edits, "a span that draws from fields takes the text to the field batch and back") {
    gc::Text text("a\nb", gc::Style(font, 16));
    must(cache.add_page(gc::Page(256, 256).field()));
    must(text.update(cache, {}));
    const gc::Span span[] = {{0, 1, gc::Style(font, 16).field()}};
    must(text.append({"c", span}));
    must(text.update(cache, {}, gc::DrawOptions().clip({0, 0, 99, 99})));
    CHECK(text.batch().empty());
    CHECK(text.field_batch().quad_count() == 3);
    must(text.replace(3, 4, ""));
    must(text.update(cache, {}));
    CHECK(text.field_batch().empty());
    CHECK(text.batch().quad_count() == 2);
}

TEST_CASE_FIXTURE(Edits, "typing allocates nothing, and a log that is cut at its top keeps to its memory") {
    test::CountingHeap heap;
    gc::Text text(numbered_lines(300), plain, heap.allocator());
    const auto view = gc::DrawOptions().clip({0, 0, 200, 100});
    const auto type = [&](int times) {
        for (int time = 0; time < times; ++time) {
            must(time % 2 == 0 ? text.replace(9, 9, "x") : text.replace(9, 10, ""));
            must(text.update(cache, {}, view));
        }
    };
    type(8);
    const std::size_t allocations = heap.allocations;
    type(20);
    CHECK(heap.allocations == allocations);

    const auto scroll = [&](int lines) {
        for (int line = 0; line < lines; ++line) {
            must(text.replace(0, text.layout().line(1).begin, ""));
            must(text.append("one more line\n"));
            must(text.lay_out(cache.fonts()));
        }
        return heap.bytes;
    };
    const std::size_t settled = scroll(320);
    CHECK(scroll(600) <= settled + settled / 50);
}

TEST_CASE_FIXTURE(Edits, "a very long line shows the same pixels as when all of it is drawn") {
    gc::Style style(font, 16);
#ifdef GLYPHCACHE_HAS_HARFBUZZ
    SUBCASE("shaped") { style.shaper(must(gc::add_harfbuzz(cache.fonts()))); }
#endif
    SUBCASE("underlined") { style.underline().letter_spacing(1); }
    Model<char> line;
    const gc::Style marks[] = {gc::Style(style).background(gc::Colour::rgb(0x804020)),
                               gc::Style(style).underline(gc::Underline().wavy()), gc::Style(style).size(20)};
    for (std::size_t part = 0; part < 9; ++part) {
        const std::size_t begin = line.units.size();
        for (int word = 0; word < 25; ++word) line.units += part % 4 == 1 ? "שלום 12 " : "office\te\u0301q\u0323 ";
        line.spans.push_back({begin + 9 + (part % 4 == 1 ? 3 : 4), line.units.size(), marks[part % 3]});
    }
    gc::Text text(line.rich(), style);
    must(text.lay_out(cache.fonts()));
    for (int x = 0; x < static_cast<int>(text.layout().metrics().width); x += 1201) {
        CAPTURE(x);
        if (x > 5000 && text.size() == line.units.size()) must(text.append("\n"));
        const gc::Point origin{static_cast<float>(-x), 0};
        must(text.update(cache, origin, gc::DrawOptions().clip({0, 0, 120, 30})));
        batch.append(text.batch());
        const gc::Image excerpt = present({120, 30});
        draw(line.rich(), origin, style, gc::DrawOptions().clip({0, 0, 120, 30}));
        CHECK(test::ink(excerpt.view()) > 20);
        CHECK(test::difference(excerpt.view(), present({120, 30}).view()) <= 1);
    }
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ

TEST_CASE_FIXTURE(Edits, "any series of edits of shaped text gives what a fresh layout does") {
    play_sessions(*this, must(gc::add_harfbuzz(cache.fonts())));
}

TEST_CASE_FIXTURE(Edits, "only the paragraphs that edits touch are shaped again") {
    test::ShaperLog log;
    gc::Text text(numbered_lines(1000), plain.shaper(test::add_watched_shaper(cache.fonts(), log, false)));
    must(text.lay_out(cache.fonts()));
    const auto shaped = [&] {
        log.characters = 0;
        must(text.update(cache, {}, gc::DrawOptions().clip({0, 0, 200, 200})));
        return log.characters;
    };
    const std::size_t middle = text.layout().line(500).begin;
    must(text.replace(middle, middle, "x"));
    CHECK(shaped() == std::string("xline 500").size());
    must(text.replace(middle - 1, middle, ""));
    CHECK(shaped() == std::string("line 499xline 500").size());
    must(text.append("end"));
    must(text.replace(0, 4, "a\nb"));
    CHECK(shaped() == std::string("end"
                                  "a"
                                  "b 0")
                          .size());
    CHECK(shaped() == 0);
}

#endif

} // namespace
