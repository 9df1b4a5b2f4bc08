// Lays text out in the ruler font, with or without a shaper, and gives the answers as plain lists.
#pragma once

#include "placed_glyphs.hpp"
#include "ruler_font.hpp"

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <ostream>

namespace test {

/// A vector that a failed check can show.
template <class T> struct List : std::vector<T> {
    using std::vector<T>::vector;

    friend std::ostream& operator<<(std::ostream& out, const List& list) {
        for (const T& each : list) out << '|' << each;
        return out << '|';
    }
};
using Lines = List<std::string>;
using Lengths = List<float>;

/// Most letters are 10 wide, a space is 5 and an ideograph 16. A line is 20 high, with its baseline at 12.
struct RuledText {
    explicit RuledText(bool shaped = false, const gc::Allocator& allocator = {})
        : cache(allocator), style(add_ruler(cache.fonts()), 16), layout(allocator) {
        must(cache.add_page(gc::Page(256, 256)));
        static_cast<void>(shaped);
#ifdef GLYPHCACHE_HAS_HARFBUZZ
        if (shaped) style.shaper(must(gc::add_harfbuzz(cache.fonts())));
#endif
    }

    [[nodiscard]] gc::Style wrapped(float width) const { return gc::Style(style).wrap(width); }

    gc::TextMetrics set(const gc::RichText& text, const gc::Style& with) {
        must(layout.lay_out(cache.fonts(), text, with));
        return layout.metrics();
    }

    /// The text is UTF-8.
    Lines lines(const gc::RichText& text, const gc::Style& with) {
        Lines all;
        for (std::size_t index = 0, count = set(text, with).lines; index < count; ++index) {
            const gc::TextLine line = layout.line(index);
            all.emplace_back(static_cast<const char*>(text.text.data()) + line.begin, line.end - line.begin);
        }
        return all;
    }

    /// The left and the right edge of each line.
    Lengths edges(const gc::RichText& text, const gc::Style& with) {
        Lengths all;
        for (std::size_t index = 0, count = set(text, with).lines; index < count; ++index)
            all.insert(all.end(), {layout.line(index).box.left, layout.line(index).box.right});
        return all;
    }

    /// The x of each glyph on one line, in the text's order.
    Lengths pens(const gc::RichText& text, const gc::Style& with, std::size_t line = 0) {
        Lengths all;
        for (const gc::PlacedGlyph& glyph : placed_glyphs(cache.fonts(), text, with)) {
            if (glyph.line == line) all.push_back(glyph.position.x);
        }
        return all;
    }

    std::vector<gc::Quad> quads(const gc::RichText& text, const gc::Style& with, const gc::DrawOptions& options = {}) {
        gc::Batch batch;
        CHECK(must(gc::draw(cache, batch, text, {}, with, options)).complete());
        return quads_of(batch);
    }

    gc::Cache cache;
    gc::Style style;
    gc::TextLayout layout;
};

/// Calls `check(RuledText&)` without a shaper, and then with one if the build has any.
template <class CheckFn> void with_and_without_shaper(CheckFn check) {
    for (const bool shaped : {false, true}) {
        CAPTURE(shaped);
        RuledText ruled(shaped);
        check(ruled);
    }
}

} // namespace test
