// Measuring a text, and a layout to keep: for a text field's caret and selection, or to draw without laying out again.
#pragma once

#include "editing.hpp"
#include "fonts.hpp"
#include "metrics.hpp"
#include "rich_text.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
struct KeptLayout;
struct Layout;
class TextState;
} // namespace detail

/// Agrees exactly with drawing, and needs no page. The empty text is 0 wide and one line high.
Result<TextMetrics> measure(Fonts& fonts, const RichText& text, const Style& style);

struct PlacedGlyph {
    std::size_t offset = 0; ///< in the text
    Font font;              ///< the style's, or the fallback that has it
    GlyphId glyph = 0;
    Point position; ///< its pen on the baseline, plus any offset, unsnapped
    float advance = 0;
    std::size_t line = 0;
};

struct TextLine {
    std::size_t begin = 0; ///< offsets in the text, without any line end
    std::size_t end = 0;
    Box box;
    float baseline = 0;
    bool right_to_left = false; ///< of its paragraph
};

struct Caret {
    Point top;
    float height = 0;
    std::size_t line = 0;
};

/// Positions count from the text's origin. Offsets count code units; one inside a grapheme cluster stands for the
/// cluster's start, and one past the end for the end. It keeps no pointer to the text or the fonts.
class TextLayout {
public:
    explicit TextLayout(const Allocator& allocator = {});
    TextLayout(TextLayout&& other) noexcept;
    TextLayout& operator=(TextLayout&& other) noexcept;
    ~TextLayout();

    /// Reuses the memory of what it held. Bad input leaves it as it was.
    Result<void> lay_out(Fonts& fonts, const RichText& text, const Style& style);

    /// False once one of its fonts or their fallbacks has changed; it must then be laid out again to be drawn.
    [[nodiscard]] bool is_current(const Fonts& fonts) const;

    [[nodiscard]] const TextMetrics& metrics() const { return metrics_; }

    /// With line ends: DrawOptions::reveal shows all of the text at this count.
    [[nodiscard]] std::size_t cluster_count() const;

    /// `index` must be below metrics().lines.
    [[nodiscard]] TextLine line(std::size_t index) const;

    /// Calls `found(const PlacedGlyph&)` for each glyph in logical order: spaces too, but nothing that is invisible.
    /// It must be current in `fonts`.
    template <class FoundFn> void for_each_glyph(const Fonts& fonts, FoundFn&& found) const {
        visit_glyphs(fonts, [&](PlacedGlyph glyph) { found(PlacedGlyph(glyph)); });
    }

    /// Before the cluster at `offset`. Where a line wraps, that is the start of the next line.
    [[nodiscard]] Caret caret(std::size_t offset) const;

    /// The offset whose caret is nearest to a point, such as a click.
    [[nodiscard]] std::size_t offset_at(Point point) const;

    /// The next and the previous place for the caret; the text's ends stay where they are.
    [[nodiscard]] std::size_t next_offset(std::size_t offset) const;
    [[nodiscard]] std::size_t previous_offset(std::size_t offset) const;

    /// Calls `found(Box)` for the rectangles that cover every cluster with a code unit from `begin` up to `end`: one
    /// for each line that has any, and more where the direction changes.
    template <class FoundFn> void for_each_rectangle(std::size_t begin, std::size_t end, FoundFn&& found) const {
        visit_rectangles(begin, end, [&](Box box) { found(Box(box)); });
    }

    // A text field uses the calls below, which know both places that an offset can have.

    /// In spaces that hang at a wrap, it stays within the wrap width.
    [[nodiscard]] Caret caret_at(TextPosition position) const;

    /// Whose caret is nearest to a point, on the point's own line.
    [[nodiscard]] TextPosition position_at(Point point) const;

    /// Where an arrow key, Home or End takes a caret; Page Up and Page Down are a `count` of lines. Up from the first
    /// line is its start, and down from the last is its end.
    [[nodiscard]] TextPosition moved(TextPosition position, Move move, std::size_t count = 1) const;

    /// Calls `found(Box)` for what a selection highlights: its clusters, and some room for each line end in it, so that
    /// blank lines show. The range's ends may be in either order.
    template <class FoundFn> void for_each_selected(TextRange range, FoundFn&& found) const {
        for_each_selected(range, {-3e38F, -3e38F, 3e38F, 3e38F}, found);
    }
    /// The same, trimmed to a box. It then costs what lies in that box.
    template <class FoundFn> void for_each_selected(TextRange range, Box visible, FoundFn&& found) const {
        visit_selected(range, visible, [&](Box box) { found(Box(box)); });
    }

private:
    friend class detail::TextState;
    /// Both are null until something has been laid out.
    friend detail::KeptLayout* kept_of(const TextLayout& layout) { return layout.kept_.get(); }
    friend const detail::Layout* layout_of(const TextLayout& layout);

    void visit_glyphs(const Fonts& fonts, detail::Callback<void(PlacedGlyph)> found) const;
    void visit_rectangles(std::size_t begin, std::size_t end, detail::Callback<void(Box)> found) const;
    void visit_selected(TextRange range, Box visible, detail::Callback<void(Box)> found) const;

    Allocator allocator_;
    Owned<detail::KeptLayout> kept_;
    TextMetrics metrics_;
};

} // namespace v0
} // namespace glyphcache
