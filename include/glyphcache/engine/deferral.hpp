// Paint jobs, and the members of Cache that put pictures off to later frames.
#pragma once

#include "../cache/store_jobs.hpp"
#include "../draw/whole_letters.hpp"
#include "cache_state.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {

/// Call it after changing a setting that can put pictures off.
inline void keep_letters_whole(CacheState& state) {
    state.draw_effects_with(state.store().may_defer() ? &add_whole_letters : nullptr);
}

GLYPHCACHE_API void let_go(JobWork* work) noexcept { JobWork::let_go(work); }

} // namespace detail

GLYPHCACHE_API void Cache::set_budget(std::size_t glyphs) {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().set_budget(glyphs);
    keep_letters_whole(*state_);
}

GLYPHCACHE_API void Cache::set_texel_budget(std::size_t texels) {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit))
        state_->store().set_texel_budget(texels);
    keep_letters_whole(*state_);
}

GLYPHCACHE_API Result<void> Cache::set_flush_budget(std::size_t bytes, int row_alignment) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    GLYPHCACHE_TRY(state_->store().set_flush_budget(bytes, row_alignment));
    keep_letters_whole(*state_);
    return {};
}

GLYPHCACHE_API void Cache::use_jobs(bool on) {
    if (const detail::Visit visit(detail::registry_of(*this)); is_allowed(visit)) state_->store().use_jobs(on);
    keep_letters_whole(*state_);
}

GLYPHCACHE_API PaintJob Cache::take_job(std::size_t pictures) {
    const detail::Visit visit(detail::registry_of(*this));
    return is_allowed(visit) ? state_->store().take_job(detail::registry_of(*this), pictures) : PaintJob();
}

GLYPHCACHE_API Result<DrawReport> Cache::finish_job(PaintJob&& job) {
    const detail::Visit visit(detail::registry_of(*this));
    GLYPHCACHE_TRY(visit);
    DrawReport report;
    detail::Store& store = state_->store();
    const Result<detail::Sets> joined = store.finish_job(detail::registry_of(*this), job, [&](detail::Fetched fetched) {
        tally(fetched, report);
        report.quads += fetched.entry != 0;
    });
    GLYPHCACHE_TRY(joined);
    for (detail::Sets sets = *joined; sets != 0; sets &= sets - 1)
        report.evicted += store.prewarm_sets().take_evicted(static_cast<int>(detail::lowest_bit(sets)));
    return report;
}

GLYPHCACHE_API void PaintJob::run(const Allocator& scratch) {
    if (work_) work_->paint(scratch);
}

} // namespace v0
} // namespace glyphcache
