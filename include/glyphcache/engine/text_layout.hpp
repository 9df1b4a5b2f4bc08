// Measuring, and the members of TextLayout.
#pragma once

#include "../layout/cluster_walk.hpp"
#include "fonts_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

inline std::size_t line_at(const Layout& layout, std::size_t offset) {
    return last_reached(layout.lines, [&](const Line& line) { return line.text_begin <= offset; });
}

inline Box box_in(const Line& line, Extent extent) {
    return {static_cast<float>(extent.left), static_cast<float>(line.top), static_cast<float>(extent.right),
            static_cast<float>(line.top + line.box.height())};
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
    : allocator_(other.allocator_), layout_(std::move(other.layout_)), metrics_(std::exchange(other.metrics_, {})) {}
GLYPHCACHE_API TextLayout& TextLayout::operator=(TextLayout&& other) noexcept {
    allocator_ = other.allocator_;
    layout_ = std::move(other.layout_);
    metrics_ = std::exchange(other.metrics_, {});
    return *this;
}
GLYPHCACHE_API TextLayout::~TextLayout() = default;

GLYPHCACHE_API Result<void> TextLayout::lay_out(Fonts& fonts, const RichText& text, const Style& style) {
    detail::FontsState& state = state_of(fonts);
    const detail::Visit visit(state.registry());
    GLYPHCACHE_TRY(visit);
    // It is put back only if it is whole: a shaper may fail or throw half-way.
    Owned<detail::Layout> layout = layout_ ? std::move(layout_) : make_owned<detail::Layout>(allocator_, allocator_);
    metrics_ = {};
    Result<void> result = state.typesetter().lay_out(state.registry(), text, values_of(style), *layout);
    state.note_long_text(*layout);
    if (layout->fonts_identity == 0) return result;
    layout_ = std::move(layout);
    metrics_ = layout_->metrics;
    return result;
}

GLYPHCACHE_API bool TextLayout::is_current(const Fonts& fonts) const {
    return layout_ && layout_->is_current(state_of(fonts).registry());
}

GLYPHCACHE_API std::size_t TextLayout::cluster_count() const { return layout_ ? layout_->clusters : 0; }

GLYPHCACHE_API TextLine TextLayout::line(std::size_t index) const {
    GLYPHCACHE_ASSERT(index < metrics_.lines);
    const detail::Line& line = layout_->lines[index];
    return {line.text_begin, line.text_end, box_in(line, {line.left, line.left + line.width}),
            static_cast<float>(line.baseline())};
}

GLYPHCACHE_API void TextLayout::visit_glyphs(const Fonts& fonts, detail::Callback<void(PlacedGlyph)> found) const {
    const detail::Registry& registry = state_of(fonts).registry();
    for (std::size_t index = 0; index < metrics_.lines; ++index) {
        const detail::Line& line = layout_->lines[index];
        for (std::size_t at = line.first_item; at < line.end_item; ++at) {
            if (!layout_->is_current(registry)) return; // the callback may change the fonts
            const detail::Item& item = layout_->items[at];
            if (!item.visible()) continue;
            const detail::ResolvedStyle& style = layout_->style_at(at);
            const detail::Character character = (*style.characters)[item.character()];
            const Point shift = layout_->shift_of(at);
            found(
                {item.offset(),
                 registry.font_at(style.characters->link_of(character).origin),
                 character.glyph,
                 {static_cast<float>(item.x() + line.origin) + shift.x, static_cast<float>(line.baseline()) + shift.y},
                 static_cast<float>(item.width(style.spacing)),
                 index});
        }
    }
}

GLYPHCACHE_API Caret TextLayout::caret(std::size_t offset) const {
    if (!layout_) return {};
    const std::size_t index = line_at(*layout_, offset);
    const detail::Line& line = layout_->lines[index];
    double x = line.left;
    detail::ClusterWalk clusters(*layout_, line);
    for (const detail::Cluster* cluster = clusters.next(); cluster && cluster->begin <= offset;
         cluster = clusters.next())
        x = offset < cluster->end ? cluster->leading() : cluster->trailing();
    return {{static_cast<float>(x), static_cast<float>(line.top)}, static_cast<float>(line.box.height()), index};
}

GLYPHCACHE_API std::size_t TextLayout::offset_at(Point point) const {
    if (!layout_) return 0;
    const detail::Line& line = layout_->lines[last_reached(
        layout_->lines, [&](const detail::Line& each) { return each.top <= double{point.y}; })];
    const double x = detail::is_finite(point.x) ? double{detail::clamped(point.x, -1e12F, 1e12F)}
                     : point.x > 0              ? 1e12
                                                : -1e12;
    std::size_t nearest = line.text_begin;
    double least = 1e300;
    const auto consider = [&](std::size_t offset, double caret_x) {
        if (detail::magnitude(caret_x - x) >= least) return;
        least = detail::magnitude(caret_x - x);
        nearest = offset;
    };
    detail::ClusterWalk clusters(*layout_, line);
    while (const detail::Cluster* cluster = clusters.next()) {
        consider(cluster->begin, cluster->leading());
        // After the space at a wrap, the caret would show on the next line.
        if (cluster->end == line.text_end && !line.ends_hanging) consider(cluster->end, cluster->trailing());
    }
    return nearest;
}

GLYPHCACHE_API std::size_t TextLayout::next_offset(std::size_t offset) const {
    if (!layout_) return 0;
    const detail::Vector<detail::Line>& lines = layout_->lines;
    const std::size_t index = line_at(*layout_, offset);
    detail::ClusterWalk clusters(*layout_, lines[index]);
    while (const detail::Cluster* cluster = clusters.next()) {
        if (cluster->end > offset) return cluster->end;
    }
    return index + 1 < lines.size() ? lines[index + 1].text_begin : lines[index].text_end;
}

GLYPHCACHE_API std::size_t TextLayout::previous_offset(std::size_t offset) const {
    if (!layout_) return 0;
    offset = detail::lesser<std::size_t>(offset, layout_->lines.back().text_end);
    if (offset == 0) return 0;
    const detail::Line& line = layout_->lines[line_at(*layout_, offset - 1)];
    detail::ClusterWalk clusters(*layout_, line);
    while (const detail::Cluster* cluster = clusters.next()) {
        if (cluster->end >= offset) return cluster->begin;
    }
    return line.text_end;
}

GLYPHCACHE_API void TextLayout::visit_rectangles(std::size_t begin, std::size_t end,
                                                 detail::Callback<void(Box)> found) const {
    if (!layout_ || begin >= end) return;
    for (std::size_t index = line_at(*layout_, begin), last = line_at(*layout_, end - 1); index <= last; ++index) {
        const detail::Line& line = layout_->lines[index];
        detail::Extent stretch;
        int level = -1;
        detail::ClusterWalk clusters(*layout_, line);
        while (const detail::Cluster* cluster = clusters.next()) {
            if (cluster->end <= begin || cluster->begin >= end) continue;
            if (level >= 0 && level != cluster->level) found(box_in(line, std::exchange(stretch, {})));
            stretch.add(cluster->extent.left, cluster->extent.right);
            level = cluster->level;
        }
        if (level >= 0) found(box_in(line, stretch));
    }
}

} // namespace v0
} // namespace glyphcache
