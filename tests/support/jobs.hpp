// Runs a cache's paint jobs on the test's own thread.
#pragma once

#include "scene.hpp"

namespace test {

inline std::vector<gc::PaintJob> take_all_jobs(gc::Cache& cache, std::size_t pictures = 4) {
    std::vector<gc::PaintJob> jobs;
    while (gc::PaintJob job = cache.take_job(pictures)) jobs.push_back(std::move(job));
    return jobs;
}

/// The sum of their reports.
inline gc::DrawReport finish_jobs(gc::Cache& cache, std::vector<gc::PaintJob> jobs) {
    gc::DrawReport sum;
    for (gc::PaintJob& job : jobs) {
        job.run();
        const gc::DrawReport report = must(cache.finish_job(std::move(job)));
        sum.quads += report.quads;
        sum.dropped += report.dropped;
        sum.too_large += report.too_large;
        sum.damaged += report.damaged;
    }
    return sum;
}

inline gc::DrawReport do_all_jobs(gc::Cache& cache) { return finish_jobs(cache, take_all_jobs(cache)); }

} // namespace test
