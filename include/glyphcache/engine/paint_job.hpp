// Defines what api/paint_job.hpp declares.
#pragma once

#include "../api/paint_job.hpp"
#include "../cache/job_work.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API void detail::let_go(JobWork* work) noexcept { JobWork::let_go(work); }

GLYPHCACHE_API void PaintJob::run(const Allocator& scratch) {
    if (work_) work_->paint(scratch);
}

} // namespace v0
} // namespace glyphcache
