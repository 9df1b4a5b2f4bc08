// Measuring, and the members of TextLayout.
#pragma once

#include "../layout/carets.hpp"
#include "../layout/excerpt.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

/// NaN and the infinities become places far outside any text.
inline double as_place(float coordinate) {
    return is_finite(coordinate) ? double{clamped(coordinate, -1e12F, 1e12F)} : coordinate > 0 ? 1e12 : -1e12;
}

inline Result<void> validate_current(const Fonts& fonts, const TextLayout& layout) {
    if (layout.is_current(fonts)) return {};
    return Error(Errc::stale_font,
                 "the layout is empty, is from another cache, or one of its fonts has changed: lay it out again");
}

} // namespace detail

GLYPHCACHE_API Result<TextMetrics> measure(Fonts& fonts, const RichText& text, const Style& style) {
    const detail::Visit visit(state_of(fonts).registry());
    GLYPHCACHE_TRY(visit);
    detail::FontsState::Scratch scratch(state_of(fonts));
    detail::Demand demand;
    demand.only_metrics = true;
    GLYPHCACHE_TRY(scratch.lay_out(text, values_of(style), demand));
    return scratch.layout.metrics;
}

GLYPHCACHE_API TextLayout::TextLayout(const Allocator& allocator) : allocator_(allocator) {}
GLYPHCACHE_API TextLayout::TextLayout(TextLayout&& other) noexcept
    : allocator_(other.allocator_), kept_(std::move(other.kept_)), metrics_(std::exchange(other.metrics_, {})) {}
GLYPHCACHE_API TextLayout& TextLayout::operator=(TextLayout&& other) noexcept {
    allocator_ = other.allocator_;
    kept_ = std::move(other.kept_);
    metrics_ = std::exchange(other.metrics_, {});
    return *this;
}
GLYPHCACHE_API TextLayout::~TextLayout() = default;

GLYPHCACHE_API const detail::Layout* layout_of(const TextLayout& layout) {
    return layout.kept_ ? &whole_layout(*layout.kept_) : nullptr;
}

GLYPHCACHE_API Result<void> TextLayout::lay_out(Fonts& fonts, const RichText& text, const Style& style) {
    detail::FontsState& state = state_of(fonts);
    const detail::Visit visit(state.registry());
    GLYPHCACHE_TRY(visit);
    // It is put back only if it is whole: a shaper may fail or throw half-way.
    Owned<detail::KeptLayout> kept = kept_ ? std::move(kept_) : make_owned<detail::KeptLayout>(allocator_, allocator_);
    metrics_ = {};
    detail::Layout& layout = kept->whole.layout;
    Result<void> result = state.typesetter().lay_out(state.registry(), text, values_of(style), layout);
    state.note_long_text(layout);
    if (result)
        kept->take_whole();
    else if (kept->edited)
        kept->has_whole = false;
    else if (layout.fonts_identity == 0)
        return result;
    kept_ = std::move(kept);
    metrics_ = kept_->overview().metrics;
    return result;
}

GLYPHCACHE_API bool TextLayout::is_current(const Fonts& fonts) const {
    return kept_ && kept_->is_current(state_of(fonts).registry());
}

GLYPHCACHE_API std::size_t TextLayout::cluster_count() const { return kept_ ? kept_->overview().clusters : 0; }

GLYPHCACHE_API TextLine TextLayout::line(std::size_t index) const {
    GLYPHCACHE_ASSERT(index < metrics_.lines);
    const detail::PlacedLine placed = kept_->line(index);
    const detail::Line& line = *placed.line;
    return {placed.begin(), placed.end(), placed.box({line.left, line.left + line.width}),
            static_cast<float>(placed.baseline()), line.right_to_left};
}

GLYPHCACHE_API void TextLayout::visit_glyphs(const Fonts& fonts, detail::Callback<void(PlacedGlyph)> found) const {
    const detail::Registry& registry = state_of(fonts).registry();
    for (std::size_t index = 0; index < metrics_.lines; ++index) {
        const detail::PlacedLine placed = kept_->line(index);
        const detail::Layout& layout = placed.layout();
        for (std::size_t at = placed.line->first_item; at < placed.line->end_item; ++at) {
            if (!kept_->is_current(registry)) return; // the callback may change the fonts
            const detail::Item& item = layout.items[at];
            if (!item.visible()) continue;
            const detail::ResolvedStyle& style = layout.style_at(at);
            const detail::Character character = (*style.characters)[item.character()];
            const Point shift = layout.shift_of(at);
            found({item.offset() + placed.offset_shift,
                   registry.font_at(style.characters->link_of(character).origin),
                   character.glyph,
                   {static_cast<float>(item.x() + placed.line->origin) + shift.x,
                    static_cast<float>(placed.baseline() - style.rise()) + shift.y},
                   static_cast<float>(item.width(style.spacing)),
                   index});
        }
    }
}

GLYPHCACHE_API Caret TextLayout::caret(std::size_t offset) const {
    if (!kept_) return {};
    const detail::PlacedLine placed = kept_->line_with_offset(offset);
    const detail::LineClusters clusters(placed);
    if (clusters.empty()) return placed.caret(placed.line->left, placed.line->box);
    const detail::SeenCluster cluster = clusters.at(offset);
    if (offset < cluster.end)
        return placed.caret(cluster.leading(), cluster.reading ? *cluster.reading : placed.line->box);
    return cluster.reading ? caret_at({offset}) : placed.caret(cluster.trailing(), placed.line->box);
}

GLYPHCACHE_API std::size_t TextLayout::offset_at(Point point) const {
    if (!kept_) return 0;
    const detail::PlacedLine placed = kept_->line_at_height(detail::as_place(point.y));
    const double x = detail::as_place(point.x);
    std::size_t nearest = placed.begin();
    double least = 1e300;
    const auto consider = [&](std::size_t offset, double caret_x, double handicap) {
        if (detail::magnitude(caret_x - x) + handicap >= least) return;
        least = detail::magnitude(caret_x - x) + handicap;
        nearest = offset;
    };
    detail::LineClusters(placed).for_each_near(x, [&](const detail::SeenCluster& cluster, bool) {
        consider(cluster.begin, cluster.leading(),
                 placed.handicap(cluster.reading, cluster.extent, x, double{point.y}));
        // After the space at a wrap, the caret would show on the next line.
        if (cluster.end == placed.end() && !placed.line->ends_hanging) consider(cluster.end, cluster.trailing(), 0);
    });
    return nearest;
}

GLYPHCACHE_API std::size_t TextLayout::next_offset(std::size_t offset) const {
    if (!kept_) return 0;
    const detail::PlacedLine placed = kept_->line_with_offset(offset);
    if (const detail::LineClusters clusters(placed); offset < placed.end() && !clusters.empty())
        return clusters.at(offset).end;
    return placed.number + 1 < metrics_.lines ? kept_->line(placed.number + 1).begin() : placed.end();
}

GLYPHCACHE_API std::size_t TextLayout::previous_offset(std::size_t offset) const {
    if (!kept_) return 0;
    offset = detail::lesser(offset, kept_->line(metrics_.lines - 1).end());
    if (offset == 0) return 0;
    const detail::PlacedLine placed = kept_->line_with_offset(offset - 1);
    const detail::LineClusters clusters(placed);
    return offset <= placed.end() && !clusters.empty() ? clusters.at(offset - 1).begin : placed.end();
}

GLYPHCACHE_API void TextLayout::visit_rectangles(std::size_t begin, std::size_t end,
                                                 detail::Callback<void(Box)> found) const {
    if (!kept_ || begin >= end) return;
    const std::size_t last = kept_->line_with_offset(end - 1).number;
    for (std::size_t number = kept_->line_with_offset(begin).number; number <= last; ++number) {
        const detail::LineCarets carets(kept_->line(number));
        carets.for_each_covered({begin, end}, detail::any_width,
                                [&](detail::Extent extent) { found(carets.placed.box(extent)); });
    }
}

GLYPHCACHE_API Caret TextLayout::caret_at(TextPosition position) const {
    return kept_ ? detail::LineCarets::with(*kept_, position).caret(position) : Caret();
}

GLYPHCACHE_API TextPosition TextLayout::position_at(Point point) const {
    if (!kept_) return {};
    const double y = detail::as_place(point.y);
    return detail::LineCarets(kept_->line_at_height(y)).nearest(detail::as_place(point.x), y);
}

GLYPHCACHE_API TextPosition TextLayout::moved(TextPosition position, Move move, std::size_t count) const {
    if (!kept_) return {};
    if (count == 0) return position;
    switch (move) {
    case Move::up:
    case Move::down: return moved_by_lines(*kept_, position, move == Move::down, count);
    case Move::line_start: return detail::LineCarets::with(*kept_, position).start();
    case Move::line_end: return detail::LineCarets::with(*kept_, position).end();
    default: break;
    }
    // No text has more places than this, but between paragraphs of two directions a caret can go round for ever.
    for (count = detail::lesser(count, cluster_count() + metrics_.lines); count > 0; --count)
        position = moved_sideways(*kept_, position, move == Move::left ? detail::Side::left : detail::Side::right);
    return position;
}

GLYPHCACHE_API void TextLayout::visit_selected(TextRange range, Box visible, detail::Callback<void(Box)> found) const {
    if (kept_) detail::for_each_selected(*kept_, range, visible, found);
}

} // namespace v0
} // namespace glyphcache
