// Painting that a cache hands to threads of yours.
#pragma once

#include "allocator.hpp"

namespace glyphcache {
inline namespace v0 {

namespace detail {
class JobWork;
void let_go(JobWork* work) noexcept;
} // namespace detail

/// A few pictures to paint, from Cache::take_job. Run it on any thread, and give it to Cache::finish_job.
///
/// It owns all that it reads, so the cache may be used, changed or destroyed meanwhile. Destroying a job instead of
/// finishing it cancels its pictures, and is safe on any thread. The cache's allocator is called by a job in one case
/// only: a job that outlives its cache releases its own memory when it is destroyed.
class PaintJob {
public:
    PaintJob() = default;
    explicit PaintJob(detail::JobWork* work) : work_(work) {}
    PaintJob(PaintJob&& other) noexcept : work_(std::exchange(other.work_, nullptr)) {}
    PaintJob& operator=(PaintJob&& other) noexcept {
        PaintJob incoming(std::move(other));
        std::swap(work_, incoming.work_);
        return *this;
    }
    ~PaintJob() {
        if (work_) detail::let_go(work_);
    }

    /// False if there was nothing to take, and after it has been finished or moved from.
    explicit operator bool() const { return work_ != nullptr; }

    /// Paints the pictures, unless that is done. It calls no Source. Its working memory comes from `scratch`, on this
    /// thread, and is all given back before it returns.
    void run(const Allocator& scratch = {});

private:
    friend detail::JobWork* work_of(const PaintJob& job) { return job.work_; }

    detail::JobWork* work_ = nullptr;
};

} // namespace v0
} // namespace glyphcache
