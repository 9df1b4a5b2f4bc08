// The members of StyledText and TaggedRange.
#pragma once

#include "../api/text_layout.hpp"
#include "../markup/styled_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

inline float number_in(std::string_view text, float otherwise) {
    take_number(text, otherwise);
    return otherwise;
}

inline bool range_covers(const TextLayout& layout, std::size_t begin, std::size_t end, Point point) {
    bool covers = false;
    layout.for_each_rectangle(begin, end, [&](Box box) {
        covers |= point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
    });
    return covers;
}

} // namespace detail

GLYPHCACHE_API std::string_view TaggedRange::attribute(std::string_view key) const {
    return detail::find_attribute(attributes, key);
}
GLYPHCACHE_API float TaggedRange::number(float otherwise) const { return detail::number_in(value, otherwise); }
GLYPHCACHE_API float TaggedRange::number(std::string_view key, float otherwise) const {
    return detail::number_in(attribute(key), otherwise);
}

GLYPHCACHE_API StyledText::StyledText(const Allocator& allocator) : allocator_(allocator) {}
GLYPHCACHE_API StyledText::StyledText(const Style& base, const Allocator& allocator) : allocator_(allocator) {
    clear(base);
}
GLYPHCACHE_API StyledText::StyledText(StyledText&& other) noexcept = default;
GLYPHCACHE_API StyledText& StyledText::operator=(StyledText&& other) noexcept = default;
GLYPHCACHE_API StyledText::~StyledText() = default;

GLYPHCACHE_API detail::StyledState& StyledText::state() {
    if (GLYPHCACHE_UNLIKELY(!state_)) state_ = make_owned<detail::StyledState>(allocator_, allocator_);
    return *state_;
}

GLYPHCACHE_API StyledText& StyledText::add(TextView piece) {
    const std::size_t begin = text().size();
    detail::append_as_utf8(state().out.bytes, state().apart(piece));
    state_->style_from(begin);
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::add(TextView piece, const Style& style) {
    const std::size_t begin = text().size();
    detail::append_as_utf8(state().out.bytes, state().apart(piece));
    state_->out.spans.push_back({begin, text().size(), style});
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::add_isolated(TextView piece) {
    const std::size_t begin = text().size();
    detail::append_isolated(state().out.bytes, state().apart(piece));
    state_->style_from(begin);
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::add_ruby(TextView piece, TextView reading) {
    if (piece.empty() || reading.empty()) return add(piece);
    push([](Style& style) { style.ruby(Ruby::base); }).add(piece);
    return push(detail::make_reading).add(reading).pop().pop();
}

GLYPHCACHE_API StyledText& StyledText::push_change(detail::Callback<void(Style&)> change) {
    change(state().push({detail::TagEffect(detail::TagAction::defined)}).style);
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::push_tag(std::string_view name, std::string_view value,
                                                std::string_view attributes) {
    const std::size_t range = state().ranges.open(text().size(), name, value, attributes);
    state_->push({detail::TagEffect(detail::TagAction::defined), nullptr, range});
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::pop() {
    if (state_ && !state_->open.empty()) state_->pop();
    return *this;
}

GLYPHCACHE_API void StyledText::clear() {
    if (state_) state_->clear();
}

GLYPHCACHE_API void StyledText::clear(const Style& base) {
    detail::copy_style(state().styles[0].style, base);
    state_->clear();
}

GLYPHCACHE_API StyledText::operator RichText() const {
    return {text(), state_ ? View<const Span>(state_->out.spans) : View<const Span>()};
}

GLYPHCACHE_API std::string_view StyledText::text() const { return state_ ? state_->text() : std::string_view(); }

GLYPHCACHE_API std::size_t StyledText::tag_count() const { return state_ ? state_->ranges.size() : 0; }

GLYPHCACHE_API TaggedRange StyledText::tag(std::size_t index) const {
    GLYPHCACHE_ASSERT(index < tag_count());
    return state_->ranges.at(index, text().size());
}

GLYPHCACHE_API TaggedRange StyledText::tag_at(std::size_t offset, std::string_view name) const {
    return state_ ? state_->ranges.around(offset, name, text().size()) : TaggedRange();
}

// The nearest caret would not do: where the direction changes, it may belong to a letter far from the point.
GLYPHCACHE_API TaggedRange StyledText::link_at(const TextLayout& layout, Point point) const {
    if (tag_count() == 0 || layout.metrics().lines == 0) return {};
    const TextLine line = layout.line(detail::first_that(
        layout.metrics().lines - 1, [&](std::size_t index) { return point.y < layout.line(index).box.bottom; }));
    const std::size_t offset = line.begin + detail::first_that(line.end - line.begin, [&](std::size_t last) {
                                   return detail::range_covers(layout, line.begin, line.begin + last + 1, point);
                               });
    const TaggedRange link = tag_at(offset, "link");
    const bool is_hit = detail::range_covers(layout, detail::greater(link.begin, line.begin),
                                             detail::lesser(link.end, line.end), point);
    return is_hit ? link : TaggedRange();
}

GLYPHCACHE_API std::size_t StyledText::markup_offset(std::size_t in_text) const {
    return state_ ? state_->offsets.markup_offset(in_text, text()) : 0;
}

GLYPHCACHE_API std::size_t StyledText::text_offset(std::size_t in_markup) const {
    return state_ ? state_->offsets.text_offset(in_markup, text()) : 0;
}

} // namespace v0
} // namespace glyphcache
