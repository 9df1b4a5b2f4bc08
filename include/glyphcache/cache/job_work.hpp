// What a paint job holds: its own copy of all that it reads, and room for all that it writes.
#pragma once

#include "fetched.hpp"
#include "planner.hpp"

#include <atomic>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A request that is to be painted by a job.
struct Order {
    Request request;
    std::uint64_t identity = 0;       ///< tells the picture from all others, also from those of a replaced font
    std::uint64_t fonts_identity = 0; ///< the registry as it was, to tell whether the face has gone since
    std::uint64_t fonts_revision = 0;
    When when = When::now;

    [[nodiscard]] bool is_stale(const Registry& fonts) const {
        return fonts.identity() != fonts_identity ||
               (!request.is_bar() && fonts.face_dropped_since(request.face(), fonts_revision));
    }
};

/// Has two owners, the PaintJob and the queue that it came from, and the last to let go destroys it. While both live
/// that is the queue, so only the cache's thread calls the cache's allocator.
class JobWork {
public:
    struct Task {
        Order order;
        Plan plan;
        /// `made` if it is to be painted. Otherwise there was no need or no way, and this says which.
        Fetched::Outcome outcome = Fetched::blank;
        bool is_coverage = false;
        bool failed = false;
        MutableImageView picture;
    };

    JobWork(const void* queue, const Allocator& allocator)
        : queue_(queue), tasks_(allocator), paintings_(allocator), originals_(allocator) {}

    static JobWork* make(const void* queue, const Allocator& allocator) {
        return new (allocator.allocate(sizeof(JobWork))) JobWork(queue, allocator);
    }
    GLYPHCACHE_NOINLINE static void let_go(JobWork* work) {
        if (work->owners_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
        const Allocator allocator = work->tasks_.allocator();
        work->~JobWork();
        allocator.release(work);
    }
    [[nodiscard]] bool has_both_owners() const { return owners_.load(std::memory_order_acquire) == 2; }
    /// The address alone would not do: the job's queue may be gone, and a new one lie in its place.
    [[nodiscard]] bool belongs_to(const void* queue) const { return queue == queue_ && has_both_owners(); }

    [[nodiscard]] View<const Task> tasks() const { return tasks_; }
    /// Why the last task that failed did so.
    [[nodiscard]] const Error& failure() const { return failure_.error(); }

    /// The layers of a letter are never parted. A job of large pictures ends early, which bounds its memory.
    [[nodiscard]] bool has_room_for(const Order& order, std::size_t most_tasks) const {
        if (tasks_.empty() || is_same_glyph(tasks_.back().order.request.key(), order.request.key())) return true;
        return tasks_.size() < most_tasks && bytes_ < std::size_t{1} << 20;
    }

    void add_unpainted(const Order& order, const Plan& plan, Fetched::Outcome outcome) {
        tasks_.push_back({order, plan, outcome, false, false, {}});
    }

    /// False if the glyph turns out damaged. The layers of a letter share one copy of its artwork.
    bool add(Registry& fonts, Planner& planner, const Order& order, const Plan& plan) {
        PaintInput input;
        if (!paintings_.empty() && is_same_glyph(tasks_[paintings_.back().task].plan.key, plan.key)) {
            input = paintings_.back().input;
            input.recipe = Planner::recipe(fonts, plan.key, order.request.look());
            input.code = order.request.code();
        } else {
            if (!planner.load(fonts, order.request, plan.key, input)) return false;
            const Allocator& allocator = tasks_.allocator();
            Original& original = *originals_.push_back(make_owned<Original>(allocator, allocator));
            planner.hand_over(original.artwork);
            // A picture past the limits is left empty, and painting then reports it.
            if (!input.image.empty()) static_cast<void>(original.image.assign(input.image));
            input.artwork = &original.artwork;
            input.image = original.image.view();
            bytes_ += input.image.pitch * static_cast<std::size_t>(input.image.height);
        }
        const bool is_coverage = Planner::is_coverage(input);
        Canvas& canvas = paintings_.push_back({tasks_.size(), input, Canvas(tasks_.allocator())}).canvas;
        const MutableImageView picture =
            canvas.reset(plan.rect.size(), is_coverage ? PixelFormat::a8 : PixelFormat::rgba8);
        tasks_.push_back({order, plan, Fetched::made, is_coverage, false, picture});
        bytes_ += picture.pitch * static_cast<std::size_t>(picture.height);
        return true;
    }

    /// The only call that may run on another thread than the cache's.
    void paint(const Allocator& scratch) {
        if (std::exchange(painted_, true)) return;
        Painter painter(scratch);
        for (const Painting& painting : paintings_) {
            Task& task = tasks_[painting.task];
            const Result<ImageView> picture = painter.paint(painting.input);
            task.failed = !picture;
            if (task.failed) {
                failure_ = picture.error();
                continue;
            }
            GLYPHCACHE_ASSERT(picture->size() == task.picture.size() && picture->row_bytes() == task.picture.pitch);
            task.picture.format = picture->format;
            copy_pixels(*picture, task.picture);
        }
    }

    /// Call it once its pictures are in the atlas.
    void clear() {
        tasks_.clear();
        paintings_.clear();
        originals_.clear();
    }

private:
    struct Original {
        explicit Original(const Allocator& allocator) : artwork(allocator), image(allocator) {}
        Artwork artwork;
        Image image;
    };
    struct Painting {
        std::size_t task;
        PaintInput input;
        Canvas canvas;
    };

    static bool is_same_glyph(const Key& a, const Key& b) {
        return a.get(Key::glyph) == b.get(Key::glyph) && a.get(Key::face) == b.get(Key::face) &&
               a.get(Key::size) == b.get(Key::size) && a.get(Key::subject) == b.get(Key::subject);
    }

    std::atomic<int> owners_{2};
    const void* queue_;
    Vector<Task> tasks_;
    Vector<Painting> paintings_;
    Vector<Owned<Original>> originals_;
    std::size_t bytes_ = 0; // of all its pixels
    Result<void> failure_;
    bool painted_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
