// A layout in the making: the text, the run that has been reached, and the pen.
#pragma once

#include "composer.hpp"
#include "paragraphs.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Both ways of placing glyphs, with and without a shaper, add their items through this. Pens count from the
/// paragraph's start.
class Composition {
public:
    Composition(Registry& registry, TextView string, Layout& result) : fonts(registry), text(string), layout(result) {}

    void begin_paragraph(std::size_t offset) {
        paragraph = {offset};
        pen = 0;
        after_glyph = has_tabs = has_long_clusters = false;
    }

    /// Puts the pen at the start of a line that has no items.
    void start_pen() {
        pen = double{indent};
        after_glyph = false;
        if (has_ruby) composer->start_pen();
    }

    /// Moves on to the run of the cluster that begins at `offset`. True if that is another one.
    bool enter(std::size_t offset) {
        const bool is_another = enter(offset, layout.items.size());
        if (GLYPHCACHE_UNLIKELY(has_ruby)) composer->enter_run(run_);
        return is_another;
    }
    /// The same for a cluster that is there already, from `item` on.
    bool enter(std::size_t offset, std::size_t item) {
        const std::size_t before = run_;
        while (layout.runs[run_].text_end <= offset) layout.runs[run_++].end_item = static_cast<std::uint32_t>(item);
        return run_ != before;
    }
    /// The same for the last item, when those from `first` on were added, one for each character, with no call of
    /// enter().
    void catch_up(std::size_t first) {
        const Item* const items = layout.items.data();
        const std::size_t last = layout.items.size() - 1;
        for (; layout.runs[run_].text_end <= items[last].offset();
             layout.runs[run_++].end_item = static_cast<std::uint32_t>(first)) {
            const std::size_t text_end = layout.runs[run_].text_end;
            const std::size_t earliest = first;
            first =
                lesser<std::size_t>(last, first + (text_end - lesser<std::size_t>(text_end, items[first].offset())));
            while (first > earliest && items[first - 1].offset() >= text_end) --first;
        }
    }

    /// Where the runs from this one on stop having its style.
    std::size_t style_end() {
        if (layout.styles.size() == 1) return StyleRun::open;
        last_in_style_ = greater(last_in_style_, run_);
        while (last_in_style_ + 1 < layout.runs.size() && layout.runs[last_in_style_ + 1].style == run().style)
            ++last_in_style_;
        return layout.runs[last_in_style_].text_end;
    }

    /// Removes all items from one on, and goes back to the run of the last that is left.
    void take_back(std::size_t item) {
        layout.truncate_items(item);
        while (run_ > 0 && layout.runs[run_ - 1].end_item >= item) layout.runs[--run_].end_item = StyleRun::open;
    }
    [[nodiscard]] const StyleRun& run() const { return layout.runs[run_]; }
    [[nodiscard]] const ResolvedStyle& style() const { return layout.styles[run().style]; }
    [[nodiscard]] const ResolvedStyle& base() const { return layout.styles[0]; }

    /// `place` is as in an Item. `codepoint` is what the glyph shows, if that is one character.
    GLYPHCACHE_NOINLINE void add_glyph(CharacterId character, Em advance, std::uint32_t place, char32_t codepoint,
                                       double kerning = 0) {
        const Spacing& spacing = style().spacing;
        const bool starts_cluster = (place & Item::continues_cluster) == 0;
        if (std::exchange(after_glyph, true)) pen += (starts_cluster ? spacing.letter_spacing : 0) + kerning;
        const bool is_fixed = starts_cluster && spacing.is_fixed_digit(codepoint);
        const Item& item = add(character, is_fixed ? spacing.digit_width : advance, place);
        pen += spacing.pixels(item.advance);
        if (is_fixed) layout.nudge(layout.items.size() - 1, {spacing.digit_shift(advance), 0});
    }

    /// For a character that shows nothing.
    GLYPHCACHE_NOINLINE void add_hidden(std::uint32_t place, char32_t codepoint) {
        const std::uint32_t flags = codepoint == '\t'   ? Item::tab
                                    : codepoint == 0xAD ? Item::soft_hyphen
                                                        : Item::Flag{};
        add(no_character, 0, place | flags);
        if (codepoint != '\t') return;
        has_tabs = true;
        after_glyph = false;
        if (base().values.wrap == 0) widen_tab(); // otherwise the line fitter knows where the line begins
    }

    /// Takes the last item, a tab, to the next stop. The pen must count from the line's start.
    void widen_tab() {
        pen = next_tab_stop(pen);
        layout.items.back().set_tab_width(pen - layout.items.back().x());
    }

    /// For a pen that counts from its line's start. By default, stops are as far apart as four spaces would move it.
    [[nodiscard]] GLYPHCACHE_NOINLINE double next_tab_stop(double from) const {
        const ResolvedStyle& whole = base();
        double width = double{whole.values.tab_width};
        double passed = from;
        if (width == 0) {
            width = 4 * (whole.spacing.pixels(whole.characters->find(' ').advance) + whole.spacing.letter_spacing);
            passed += greater(whole.spacing.letter_spacing, 0.0);
        }
        return width > 1e-6 ? (std::floor(passed / width + 1e-6) + 1) * width : from;
    }

    Registry& fonts;
    const TextView text;
    Layout& layout;
    Composer* composer = nullptr;
    Paragraph paragraph;
    float indent = 0;               ///< of the line that is being set; until it is finished, its width includes this
    bool has_ruby = false;          ///< only with a composer
    bool asks_joints = false;       ///< lines break where the composer says, and not by Unicode's rules alone
    double pen = 0;                 ///< past the last item's advance
    bool after_glyph = false;       ///< a line's start and a tab stop take no kerning or letter spacing
    bool has_tabs = false;          ///< in this paragraph
    bool has_long_clusters = false; ///< some cluster of this paragraph has several items

private:
    Item& add(CharacterId character, Em advance, std::uint32_t place) {
        has_long_clusters |= (place & Item::continues_cluster) != 0;
        Item& item = layout.items.push_back({{}, character, place, advance});
        item.set_x(pen);
        return item;
    }

    std::size_t run_ = 0;
    std::size_t last_in_style_ = 0;
};

/// Lines whose tops lie outside it, and pens past its right, show nothing.
struct Window {
    double top = -1e300;
    double bottom = 1e300;
    double right = 1e300;
};

/// Places glyphs through the user's shapers. Fonts::add_shaper makes the one object, so that a program with no shaper
/// has none of its code.
class Shaping {
public:
    virtual ~Shaping() = default;
    /// `shaper` orders the text, and shapes the spans that name none.
    virtual void begin_text(const Composition& work, Shaper& shaper, const Window& window) = 0;
    /// Gives the paragraph that has been begun its end, and sets its lines.
    virtual Result<void> set_paragraph(Composition& work, LineSetter& setter) = 0;
    virtual void finish_text(Layout& layout) = 0;

    /// Of its working memory.
    [[nodiscard]] virtual std::size_t memory() const = 0;
    virtual void release_memory() = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
