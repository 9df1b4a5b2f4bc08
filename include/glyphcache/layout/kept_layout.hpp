// What a TextLayout holds: one layout, or after edits, a patchwork of lines from several.
#pragma once

#include "kept_text.hpp"
#include "pen_index.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct IndexedLayout {
    explicit IndexedLayout(const Allocator& allocator) : layout(allocator), pens(allocator) {}

    [[nodiscard]] std::size_t memory() const { return layout.memory() + pens.memory(); }

    Layout layout;
    PenIndex pens;
};

/// What to add to a layout's own numbers to get those of the whole text. The counts wrap round.
struct Shift {
    std::size_t lines = 0;
    std::size_t offsets = 0;
    std::size_t clusters = 0;
    std::size_t spans = 0;
    double y = 0;
};

/// Some neighbouring lines of one layout, which begin a paragraph.
struct LineRange {
    /// Of the last line that passes a test, or else of the first.
    template <class TestFn> [[nodiscard]] std::size_t last_line(TestFn passes) const {
        return first + count_leading<Line>({source->layout.lines.data() + first + 1, end - first - 1}, passes);
    }

    const IndexedLayout* source;
    std::size_t first;
    std::size_t end;
    Shift shift;
};

/// One line of a text, and the layout that has it.
struct PlacedLine {
    PlacedLine(const LineRange& range, std::size_t index)
        : source(range.source), line(&source->layout.lines[index]), number(index + range.shift.lines),
          offset_shift(range.shift.offsets), top(line->top + range.shift.y) {}

    [[nodiscard]] const Layout& layout() const { return source->layout; }
    /// These two are offsets in the whole text.
    [[nodiscard]] std::size_t begin() const { return line->text_begin + offset_shift; }
    [[nodiscard]] std::size_t end() const { return line->text_end + offset_shift; }
    [[nodiscard]] double baseline() const { return top + line->box.above; }
    [[nodiscard]] bool follows_wrap() const { return line != layout().lines.data() && line[-1].wrapped; }

    [[nodiscard]] Box box(Extent extent) const {
        return {static_cast<float>(extent.left), static_cast<float>(top), static_cast<float>(extent.right),
                static_cast<float>(top + line->box.height())};
    }
    /// What to add to a cluster's distance from a point, so that ruby is chosen exactly when the point is on it.
    [[nodiscard]] double handicap(const LineBox* reading, Extent extent, double x, double y) const {
        if (!reading) return 0;
        return y < baseline() + reading->below && x >= extent.left && x <= extent.right ? -1e6 : 1e6;
    }
    /// `room` counts from the baseline.
    [[nodiscard]] Caret caret(double x, const LineBox& room) const {
        return {{static_cast<float>(x), static_cast<float>(top + (line->box.above - room.above))},
                static_cast<float>(room.height()),
                number};
    }

    const IndexedLayout* source;
    const Line* line;
    std::size_t number;
    std::size_t offset_shift;
    double top;
};

/// What a layout knows of all its lines together.
struct Overview {
    static Overview of(const Layout& layout) {
        Overview overview{layout.metrics, layout.clusters, layout.reach(), layout.tallest};
        for (std::size_t index = 0; layout.has_fields() && !overview.field_kernels; ++index)
            overview.field_kernels = layout.styles[index].values.code.field_kernels;
        return overview;
    }

    TextMetrics metrics;
    std::size_t clusters = 0;
    double reach = 0; ///< after edits, these two may be larger than they need be
    double tallest = 0;
    decltype(StyleCode::field_kernels) field_kernels = nullptr; ///< null unless some style draws from fields
};

/// A part of a text that lies in one piece of memory, and is whole paragraphs.
struct TextPart {
    TextView text;
    std::size_t begin = 0;

    [[nodiscard]] std::size_t end() const { return begin + text.size(); }
};

class Typesetter;

/// A text that has been edited, and its lines. Only Text::replace makes one, so other programs have none of its code.
class EditedText {
public:
    virtual ~EditedText() = default;

    // The text, with all edits.

    [[nodiscard]] virtual std::size_t size() const = 0;
    /// At the text's end, it is the last.
    [[nodiscard]] virtual TextPart part_with(std::size_t offset) const = 0;
    virtual void copy_to(KeptText& text) const = 0;
    /// The offsets are in order and inside the text. It lasts until the next call that is not const.
    virtual TextView slice(std::size_t begin, std::size_t end) = 0;

    // Its lines, without the edits that wait to be laid out.

    /// Needs a Visit, and fonts in which it is current. After an error, the edit that failed still waits.
    virtual Result<void> lay_out_edits(Typesetter& typesetter, Registry& fonts) = 0;
    /// Whether all of it must be laid out anew.
    [[nodiscard]] virtual bool needs_fresh_start() const = 0;
    [[nodiscard]] virtual const Overview& overview() const = 0;
    /// Past the text's ends, these three give its first or last range.
    [[nodiscard]] virtual LineRange range_with_line(std::size_t number) const = 0;
    [[nodiscard]] virtual LineRange range_with_offset(std::size_t offset) const = 0;
    [[nodiscard]] virtual LineRange range_at_height(double y) const = 0;
    [[nodiscard]] virtual bool is_current(const Registry& fonts) const = 0;
};

/// It has at least one line.
struct KeptLayout {
    explicit KeptLayout(const Allocator& allocator) : whole(allocator) {}

    /// Call it once `whole` has been laid out.
    void take_whole() {
        whole.pens.build(whole.layout);
        if (GLYPHCACHE_UNLIKELY(edited.get() != nullptr)) edited = {};
        has_whole = true;
    }

    [[nodiscard]] bool is_current(const Registry& fonts) const {
        return edited ? edited->is_current(fonts) : whole.layout.is_current(fonts);
    }

    [[nodiscard]] Overview overview() const { return edited ? edited->overview() : Overview::of(whole.layout); }
    [[nodiscard]] std::size_t line_count() const { return overview().metrics.lines; }
    /// Null unless some style draws from fields.
    [[nodiscard]] decltype(StyleCode::field_kernels) field_kernels() const {
        return GLYPHCACHE_UNLIKELY(edited || whole.layout.has_fields()) ? overview().field_kernels : nullptr;
    }

    [[nodiscard]] LineRange range_with_line(std::size_t number) const {
        return edited ? edited->range_with_line(number) : all_lines();
    }
    [[nodiscard]] PlacedLine line(std::size_t number) const {
        const LineRange range = range_with_line(number);
        return {range, number - range.shift.lines};
    }
    /// Where a line wraps, it is the later one.
    [[nodiscard]] PlacedLine line_with_offset(std::size_t offset) const {
        const LineRange range = edited ? edited->range_with_offset(offset) : all_lines();
        return {range,
                range.last_line([&](const Line& each) { return each.text_begin + range.shift.offsets <= offset; })};
    }
    /// The last whose top is not below `y`, or else the first.
    [[nodiscard]] PlacedLine line_at_height(double y) const {
        const LineRange range = edited ? edited->range_at_height(y) : all_lines();
        return {range, range.last_line([&](const Line& each) { return each.top + range.shift.y <= y; })};
    }

    IndexedLayout whole;
    Owned<EditedText> edited; ///< if there is one, the lines are there
    bool has_whole = false;   ///< with `edited`: that `whole.layout` is a copy of all its lines, for drawing

private:
    [[nodiscard]] LineRange all_lines() const { return {&whole, 0, whole.layout.lines.size(), {}}; }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
