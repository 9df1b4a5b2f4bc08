// The Store's side of paint jobs: a miss is planned when its job is taken, and committed when the job comes back.
#pragma once

#include "store.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline void Store::use_jobs(bool on) {
    if (on && !jobs_) jobs_ = make_owned<JobQueue>(allocator_, allocator_);
    uses_jobs_ = on;
}

inline PaintJob Store::take_job(Registry& fonts, std::size_t pictures) {
    follow(fonts);
    if (!jobs_ || !jobs_->has_waiting()) return {};
    JobWork& work = jobs_->begin_job();
    PaintJob job(&work); // made first, so that it is dropped if a source throws
    while (jobs_->has_waiting() && work.has_room_for(jobs_->front(), pictures)) {
        const Order order = jobs_->front();
        add_task(fonts, order, work);
        jobs_->note_taken(order);
    }
    return job;
}

inline void Store::add_task(Registry& fonts, const Order& order, JobWork& work) {
    for (int attempt = 0; attempt < Planner::most_attempts && !order.is_stale(fonts); ++attempt) {
        const Plan plan = planner_.plan(fonts, order.request, Planner::Remember::yes);
        if (plan.rect.empty()) return work.add_unpainted(order, plan, Fetched::blank);
        if (find(plan.key, order.request.look()) != 0) return work.add_unpainted(order, plan, Fetched::hit);
        if (!may_fit(plan, order.when)) return work.add_unpainted(order, plan, Fetched::too_large);
        if (work.add(fonts, planner_, order, plan)) return;
    }
    work.add_unpainted(order, {}, Fetched::blank);
}

template <class TallyFn> Result<Sets> Store::finish_job(Registry& fonts, PaintJob& job, TallyFn tally) {
    JobWork* const work = work_of(job);
    if (!work) return Sets{0};
    if (!work->belongs_to(jobs_.get())) return Error(Errc::invalid_value, "the job was taken from another cache");
    follow(fonts);
    work->paint(allocator_);
    Sets joined = 0;
    for (const JobWork::Task& task : work->tasks()) {
        Fetched fetched;
        if (!task.order.is_stale(fonts)) {
            if (task.failed) planner_.mark_unpaintable(fonts, task.plan.key, work->failure());
            fetched = task.failed ? Fetched() : commit_task(task);
            fetched.damaged = task.failed || task.plan.damaged;
        }
        const Sets sets = jobs_->settle(task.order, fetched.outcome);
        if (fetched.entry != 0) room_.sets().add(fetched.entry, sets);
        joined |= sets;
        counts_.dropped += fetched.outcome == Fetched::atlas_full || fetched.outcome == Fetched::too_large;
        tally(fetched);
    }
    work->clear();
    job = {};
    return joined;
}

inline Fetched Store::commit_task(const JobWork::Task& task) {
    if (task.outcome != Fetched::made && task.outcome != Fetched::hit) return {task.outcome};
    counts_.rasterised += task.outcome == Fetched::made;
    const Key key = with_look(task.plan.key, task.order.request.look());
    if (const EntryId entry = room_.entries().find(key)) return use(entry);
    if (task.outcome == Fetched::hit) return {Fetched::over_budget}; // evicted since, so it needs another job
    const PageKind kind = page_kind_of(key, task.is_coverage);
    if (!could_hold(task.picture.size(), kind, task.order.when)) return {Fetched::too_large};
    const Place place = find_place(key, task.picture.size(), kind, task.order.when);
    if (!place) return no_room(key);
    return commit(key, task.plan.rect, task.picture, place, task.is_coverage);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
