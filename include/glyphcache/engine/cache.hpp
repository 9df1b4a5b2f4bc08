// The members of Cache, but for single glyphs, budgets and jobs.
#pragma once

#include "cache_state.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_COLD GLYPHCACHE_API Cache::Cache(const Allocator& allocator)
    : fonts_(allocator), state_(make_owned<detail::CacheState>(allocator, allocator)) {}

GLYPHCACHE_API Cache::Cache(Cache&& other) noexcept
    : fonts_(std::move(other.fonts_)), state_(make_owned<detail::CacheState>(fonts_.allocator(), fonts_.allocator())) {
    std::swap(state_, other.state_);
}

GLYPHCACHE_API Cache& Cache::operator=(Cache&& other) noexcept {
    Cache taken(std::move(other));
    state_ = std::move(taken.state_);
    fonts_ = std::move(taken.fonts_);
    return *this;
}

GLYPHCACHE_COLD GLYPHCACHE_API Cache::~Cache() = default;

GLYPHCACHE_COLD GLYPHCACHE_API Result<PageId> Cache::add_page(const Page& page) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    Result<PageId> added = state_->store().add_page(values_of(page));
    // A colour emoji would be a white disc on an A8 page.
    if (added) detail::registry_of(*this).set_colour_emoji(state_->store().has_colour_page());
    return added;
}

GLYPHCACHE_API std::size_t Cache::page_count() const { return state_->store().page_count(); }
GLYPHCACHE_API PageContents Cache::page(PageId page) const { return state_->store().contents(page); }

GLYPHCACHE_API FlushReport Cache::flush_through(detail::Callback<bool(const Upload&)> upload,
                                                const FlushOptions& options) {
    const detail::Visit visit(detail::registry_of(*this));
    if (!visit) return {0, 0, 0, Errc::reentered};
    const auto send = [](void* context, const Upload& region) {
        return (*static_cast<decltype(upload)*>(context))(region);
    };
    return state_->store().flush(values_of(options), send, &upload);
}

GLYPHCACHE_API void Cache::end_frame() {
    const detail::Visit visit(detail::registry_of(*this));
    if (!is_allowed(visit)) return;
    state_->end_frame(detail::registry_of(*this));
    state_of(fonts_).end_frame();
}

GLYPHCACHE_API void Cache::gpu_finished() {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().gpu_finished();
}

GLYPHCACHE_COLD GLYPHCACHE_API Result<void> Cache::unpin(int set) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    GLYPHCACHE_TRY(detail::validate_set(set));
    state_->store().unpin(set);
    return {};
}

GLYPHCACHE_COLD GLYPHCACHE_API void Cache::clear() {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().clear();
}

GLYPHCACHE_API void Cache::invalidate() {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().invalidate();
}

GLYPHCACHE_API Result<void> Cache::set_frames_in_flight(int frames) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    return state_->store().set_frames_in_flight(frames);
}

GLYPHCACHE_API Result<void> Cache::set_scale(float scale) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    return state_->store().set_scale(scale);
}

GLYPHCACHE_API float Cache::scale() const { return state_->store().target().scale; }

GLYPHCACHE_API void Cache::set_colour_mode(ColourMode mode) {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().set_colour_mode(mode);
}

GLYPHCACHE_API Statistics Cache::statistics() const { return state_->store().statistics(); }

GLYPHCACHE_API void Cache::reset_statistics() {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().reset_statistics();
}

} // namespace v0
} // namespace glyphcache
