// The one layout routine, which serves measuring, drawing, editing and retained text.
#pragma once

#include "line_setter.hpp"
#include "placer.hpp"
#include "runs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// How much of a layout the caller needs. By default, all of it.
struct Demand {
    /// The layout is left with its metrics alone.
    bool only_metrics = false;

    /// Glyphs outside these edges, which count from the text's origin, will not be seen. They may be left out, and the
    /// metrics and the count of clusters then mean nothing.
    double top = -1e300;
    double bottom = 1e300;
    double right = 1e300;

    /// Lays out only the rest of one unwrapped paragraph, whose start the caller has dealt with.
    struct Rest {
        std::size_t paragraph_begin = 0;
        std::size_t offset = 0;
        double pen = 0;
        double line_top = 0;
    };
    const Rest* rest = nullptr;
};

class Typesetter {
public:
    GLYPHCACHE_COLD explicit Typesetter(const Allocator& allocator)
        : placer_(allocator), fitter_(allocator), allocator_(allocator) {}

    [[nodiscard]] bool has_shaping() const { return static_cast<bool>(shaping_); }
    void install(Owned<Shaping> shaping) { shaping_ = std::move(shaping); }
    /// With the code that asks it.
    void install(Owned<BreakHook> hook, decltype(&set_with_composer) code) {
        break_hook_ = std::move(hook);
        hook_code_ = code;
    }

    /// Needs a Visit. Bad input leaves `layout` as it was; after any other error it is not current.
    GLYPHCACHE_NOINLINE Result<void> lay_out(Registry& fonts, const RichText& rich, const StyleValues& style,
                                             Layout& layout, const Demand& demand = {}) {
        GLYPHCACHE_TRY(begin_layout(fonts, rich, style, layout));
        if (demand.only_metrics && measure_label(rich, layout)) return make_current(layout, fonts);
        Composition work(fonts, rich.text, layout);
        auto* code = style.wrap > 0 ? hook_code_ : nullptr;
        for (const ResolvedStyle& each : layout.styles) {
            if (GLYPHCACHE_UNLIKELY((each.values.unusual & bits_of(Option::flow)) != 0))
                code = each.values.code.set_with_composer;
        }
        return GLYPHCACHE_UNLIKELY(code) ? code(*this, work, demand) : set_text(work, demand);
    }

    // What set_with_composer() needs.
    [[nodiscard]] BreakHook* break_hook() const { return break_hook_.get(); }
    ComposerMemory& composer_memory() {
        if (!composer_memory_) composer_memory_ = make_owned<ComposerMemory>(allocator_, allocator_);
        return *composer_memory_;
    }

    /// The rest of lay_out(), for a layout that has its runs.
    GLYPHCACHE_NOINLINE Result<void> set_text(Composition& work, const Demand& demand) {
        Registry& fonts = work.fonts;
        Layout& layout = work.layout;
        const StyleValues& style = work.base().values;
        Shaper* shaper = nullptr;
        for (std::size_t index = 0; shaping_ && !shaper && index < layout.styles.size(); ++index)
            shaper = fonts.shaper(layout.styles[index].values.shaper);
        const Window window = window_for(demand, work);
        if (work.text.size() > long_text && window.bottom > 1e299 && style.max_lines == 0 &&
            !(demand.only_metrics && style.wrap == 0) && !demand.rest)
            layout.items.reserve(count_characters(work.text) + stretch);

        LineSetter lines(work, fitter_, !demand.only_metrics, demand.rest ? demand.rest->line_top : 0);
        if (shaper) shaping_->begin_text(work, *shaper, window);
        work.begin_paragraph(demand.rest ? demand.rest->paragraph_begin : 0);
        for (;; work.begin_paragraph(work.paragraph.next)) {
            if (GLYPHCACHE_UNLIKELY(work.composer)) lines.leave_room(work.composer->begin_paragraph(lines));
            if (lines.top() < window.top) {
                find_end(work.text, work.paragraph.begin, work.paragraph);
                lines.skip_line();
            } else if (shaper) {
                GLYPHCACHE_TRY(shaping_->set_paragraph(work, lines));
            } else {
                set_paragraph(work, lines, demand, window);
            }
            if (layout.lines.size() > limits::lines) return too_many_lines();
            if (demand.rest || lines.is_full() || lines.top() > window.bottom || work.paragraph.is_last()) break;
        }
        lines.finish();
        if (shaper) shaping_->finish_text(layout);
        last_paragraph_ = work.paragraph;
        return make_current(layout, fonts);
    }

    /// After a Demand::Rest, the paragraph that it finished.
    [[nodiscard]] const Paragraph& last_paragraph() const { return last_paragraph_; }

    /// Of its working memory.
    [[nodiscard]] std::size_t memory() const {
        return placer_.memory() + fitter_.memory() + (shaping_ ? shaping_->memory() : 0) +
               (composer_memory_ ? composer_memory_->bytes() : 0);
    }
    GLYPHCACHE_COLD void release_memory() {
        placer_.release_memory();
        fitter_.release_memory();
        composer_memory_ = {};
        if (shaping_) shaping_->release_memory();
    }

private:
    /// Code units that are placed at a time, so that text past the last line costs next to nothing.
    static constexpr std::size_t stretch = 512;
    static constexpr std::size_t long_text = 4096;
    static constexpr std::uint32_t options_that_need_items =
        bits_of(Option::wrap, Option::max_lines, Option::kerning, Option::letter_spacing, Option::equal_digits,
                Option::advance_grid, Option::flow);

    /// Text can be left out only where that moves nothing else.
    static Window window_for(const Demand& demand, const Composition& work) {
        const Layout& layout = work.layout;
        Window window;
        const ResolvedStyle& base = layout.styles[0];
        const StyleValues& style = base.values;
        if (demand.bottom > 1e299 || style.anchor == Anchor::middle || style.anchor == Anchor::bottom) return window;
        // A shaper or a kerning pair may move a glyph from its pen, by less than the margin that this doubles.
        const double margin = 2 * layout.style_reach + layout.tallest;
        window.bottom = demand.bottom + margin;
        bool is_even = style.wrap == 0 && !work.has_ruby;
        bool goes_right = style.align == Align::left;
        for (const ResolvedStyle& each : layout.styles) {
            is_even &= each.box.above <= base.box.above && each.box.below <= base.box.below &&
                       !each.characters->raises_lines();
            goes_right &= each.spacing.letter_spacing >= 0 && !each.has_bars();
        }
        if (is_even && !demand.rest) window.top = demand.top - margin;
        if (is_even && goes_right) window.right = demand.right + margin;
        return window;
    }

    GLYPHCACHE_INLINE void set_paragraph(Composition& work, LineSetter& lines, const Demand& demand,
                                         const Window& window) {
        const StyleValues& style = work.base().values;
        if (demand.only_metrics && work.layout.runs.size() == 1) {
            work.layout.items.clear();
            work.layout.nudges.clear();
            if (adds_up(work.text, work.base()) && add_up_plain_lines(work, lines)) return;
        }
        lines.begin_paragraph();
        placer_.begin(work, demand.rest ? demand.rest->offset : work.paragraph.begin);
        if (demand.rest) work.pen = demand.rest->pen;
        for (bool ended = false; !ended && !lines.is_full() && (style.wrap == 0 || lines.top() <= window.bottom);) {
            ended = placer_.place(work, stretch);
            if (!ended && work.pen > window.right) {
                find_end(work.text, placer_.offset(), work.paragraph);
                ended = true;
            }
            lines.set_lines(ended);
        }
    }

    /// The width of a line of plain characters is the sum of its steps. True at the text's end; otherwise the
    /// composition is left at the first paragraph that is not all plain.
    GLYPHCACHE_NOINLINE static bool add_up_plain_lines(Composition& work, LineSetter& lines) {
        const auto* const text = static_cast<const std::uint8_t*>(work.text.data());
        const std::uint8_t* const end = text + work.text.size();
        const std::uint8_t* begin = text + work.paragraph.begin;
        std::size_t count = 0;
        std::int64_t widest = 0;
        bool ended = false;
        for (; !ended; ++count) {
            const PlainLine line = add_up_plain(*work.base().characters, begin, end);
            const std::uint8_t* const at = line.end;
            ended = at == end;
            const int line_end = ended ? 0 : *at == '\n' ? 1 : *at == '\r' && end - at > 1 && at[1] == '\n' ? 2 : 0;
            if (!ended && line_end == 0) break;
            widest = greater(widest, line.width);
            if (!ended) begin = at + line_end;
        }
        lines.count_lines(count, static_cast<double>(widest) * work.base().spacing.unit);
        work.paragraph.begin = static_cast<std::size_t>(begin - text);
        return ended && ends_at(work.text, work.text.size(), work.paragraph);
    }

    /// The same for a label: one short line in one style. False if the text is anything else.
    GLYPHCACHE_INLINE static bool measure_label(const RichText& rich, Layout& layout) {
        const ResolvedStyle& style = layout.styles[0];
        if (!rich.spans.empty() || rich.text.size() > 128 || style.values.emphasis.sharp ||
            style.values.shaper != ShaperId::none || !adds_up(rich.text, style))
            return false;
        const auto* const text = static_cast<const std::uint8_t*>(rich.text.data());
        const PlainLine line = add_up_plain(*style.characters, text, text + rich.text.size());
        if (line.end != text + rich.text.size()) return false;
        const double width = greater(0.0, static_cast<double>(line.width) * style.spacing.unit);
        layout.metrics = metrics_of_lines(style.values, 1, width, style.box.height(), style.box.above);
        return true;
    }

    static bool adds_up(const TextView& text, const ResolvedStyle& style) {
        return text.unit_bytes() == 1 && (style.values.unusual & options_that_need_items) == 0 &&
               !style.characters->raises_lines();
    }

    static Result<void> make_current(Layout& layout, const Registry& fonts) {
        layout.fonts_identity = fonts.identity();
        layout.fonts_revision = fonts.revision();
        return {};
    }

    /// Reserving for these saves a long text the waste and the copying of growth.
    GLYPHCACHE_NOINLINE static std::size_t count_characters(TextView text) {
        std::size_t count = text.size();
        const auto* bytes = static_cast<const std::uint8_t*>(text.data());
        for (std::size_t at = 0; text.unit_bytes() == 1 && at < text.size(); ++at) count -= (bytes[at] & 0xC0) == 0x80;
        return count;
    }

    GLYPHCACHE_COLD static Error too_many_lines() {
        return {Errc::limit_exceeded, "the text has more than %zu lines", limits::lines};
    }

    Placer placer_;
    LineFitter fitter_;
    Allocator allocator_;
    Owned<Shaping> shaping_;
    Owned<ComposerMemory> composer_memory_;
    Owned<BreakHook> break_hook_;
    decltype(&set_with_composer) hook_code_ = nullptr;
    Paragraph last_paragraph_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
