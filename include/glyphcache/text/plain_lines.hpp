// The fast path for plain text that is wrapped, aligned or has effects: a pen for each character, cut into lines.
#pragma once

#include "../core/line_breaks.hpp"
#include "layout/layout.hpp"
#include "plain_text.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Gives the lines that the typesetter would, without making items. It is a visitor of walk_plain_text.
class PlainLines {
public:
    explicit PlainLines(const Allocator& allocator)
        : pens_(allocator), lines_(allocator), properties_(allocator), breaks_(allocator) {}

    /// False if the text or the style needs the general layout, which also says what is wrong with a bad one.
    GLYPHCACHE_NOINLINE bool lay_out(Registry& fonts, TextView text, const StyleValues& style) {
        if (!fonts.holds(style.font) || !validate_style(style)) return false;
        fonts.renew_if_full(style.font);
        table_ = &fonts.characters(style.font);
        style_ = &style;
        unit_ = pixels_per_em_unit(style.size);
        box_ = LineBox::of(fonts.face(style.font), style.size);
        stack_ = {};
        lines_.clear();
        pens_.resize_unwritten(text.size());
        paragraph_ = next_ = pens_.data();
        if (!walk_plain_text(*table_, text, *this)) return false;
        metrics = stack_.finish(lines_, style.anchor);
        return true;
    }

    /// Calls `visitor.begin_line(left, baseline)` and `visitor.glyph(character index, pen)`, until that returns false.
    template <class Visitor> GLYPHCACHE_INLINE bool walk(Visitor& visitor) const {
        for (const Line& line : lines_) {
            visitor.begin_line(line.left, line.baseline());
            const Pen* const end = pens_.data() + line.end_item;
            const Pen* pen = pens_.data() + line.first_item;
            for (const std::int64_t start = pen != end ? pen->x : 0; pen != end; ++pen) {
                if (GLYPHCACHE_UNLIKELY(!visitor.glyph(pen->character, pen->x - start))) return false;
            }
        }
        return true;
    }

    bool glyph(std::size_t character, std::int64_t x) {
        *next_++ = {x, character};
        return true;
    }
    bool ascii_glyph(std::size_t character, std::int64_t x) { return glyph(character, x); }
    void end(std::int64_t width) { new_line(width); }

    GLYPHCACHE_NOINLINE void new_line(std::int64_t /*width*/) {
        const auto count = static_cast<std::size_t>(next_ - paragraph_);
        breaks_.clear();
        std::size_t first = 0;
        do {
            const std::size_t end = style_->wrap > 0 ? fit(first, count) : count;
            add_line(first, end, end != count);
            first = end;
        } while (first != count);
        paragraph_ = next_;
    }

    TextMetrics metrics;

private:
    struct Pen {
        std::int64_t x; // in Em, from the start of its paragraph
        std::size_t character;
    };

    [[nodiscard]] const Character& character(std::size_t index) const { return (*table_)[paragraph_[index].character]; }
    [[nodiscard]] double width(std::size_t first, std::size_t end) const {
        return first == end
                   ? 0
                   : static_cast<double>(paragraph_[end - 1].x + character(end - 1).advance - paragraph_[first].x) *
                         unit_;
    }
    [[nodiscard]] bool fits(double width) const {
        return style_->wrap == 0 || static_cast<float>(width) <= style_->wrap;
    }

    std::size_t fit(std::size_t first, std::size_t count) {
        std::size_t end = first;
        bool overflows = false;
        for (; end < count; ++end) {
            const bool too_wide = !fits(width(first, end + 1));
            if (GLYPHCACHE_LIKELY(!too_wide && !overflows) || hangs(character(end).properties)) continue;
            overflows = true;
            if (end != first) break;
        }
        if (end == count) return count;
        if (breaks_.empty()) find_breaks(count);
        for (std::size_t opportunity = end; opportunity > first; --opportunity) {
            if (breaks_[opportunity] != Break::prohibited) return opportunity;
        }
        return end;
    }

    void find_breaks(std::size_t count) {
        properties_.resize_unwritten(count);
        breaks_.resize_unwritten(count);
        for (std::size_t index = 0; index < count; ++index) properties_[index] = character(index).properties;
        find_line_breaks(properties_, breaks_);
    }

    void add_line(std::size_t first, std::size_t end, bool wrapped) {
        std::size_t counted = end;
        if (wrapped || !fits(width(first, end))) {
            while (counted > first && hangs(character(counted - 1).properties)) --counted;
        }
        Line& line = lines_.push_back({});
        line.first_item = static_cast<std::uint32_t>(paragraph_ + first - pens_.data());
        line.end_item = static_cast<std::uint32_t>(paragraph_ + end - pens_.data());
        line.width = greater(width(first, counted), 0.0);
        line.box = box_;
        stack_.place(line, *style_);
    }

    Vector<Pen> pens_;
    Vector<Line> lines_; // their items are pens
    CharacterTable* table_ = nullptr;
    const StyleValues* style_ = nullptr;
    double unit_ = 0;
    LineBox box_;
    LineStack stack_;
    Pen* paragraph_ = nullptr;
    Pen* next_ = nullptr;
    Vector<CharProperties> properties_;
    Vector<Break> breaks_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
