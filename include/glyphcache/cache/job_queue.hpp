// The pictures that wait for a paint job, and those that are out in one.
#pragma once

#include "job_work.hpp"
#include "prewarm_sets.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What is being drawn goes before what is being prewarmed, and is forgotten once a frame passes without it.
///
/// The members that every Store calls are virtual, so that only a program that makes a queue compiles them.
class JobQueue {
public:
    explicit JobQueue(const Allocator& allocator)
        : lines_{Line(allocator), Line(allocator)}, states_(allocator, no_cap), out_(allocator) {}
    JobQueue(const JobQueue&) = delete;
    JobQueue& operator=(const JobQueue&) = delete;
    GLYPHCACHE_OPT_IN virtual ~JobQueue() {
        for (JobWork* const work : out_) JobWork::let_go(work);
    }

    /// The pictures that wait or are out.
    [[nodiscard]] std::size_t pending() const { return pending_; }

    /// Orders a picture unless it is on order. False if a job has painted it in vain, for lack of room: the caller
    /// should then look for room first and paint it itself, or else jobs would paint it again in every frame.
    GLYPHCACHE_OPT_IN virtual bool order(const Registry& fonts, const Request& request, When when) {
        const std::uint64_t identity = identity_of(fonts, request);
        State* const known = states_.find(identity);
        State& state = known ? *known : states_.insert(identity, {});
        if (state.flags == found_no_room && frame_ - state.asked_in > 1) state.flags = 0;
        if (when != When::ahead) state.asked_in = frame_;
        if (state.flags == found_no_room) return false;
        if ((state.flags & is_out) == 0)
            enqueue({request, identity, fonts.identity(), fonts.revision(), when});
        else if (when == When::ahead)
            state.flags |= prewarmed_while_out;
        return true;
    }

    /// The picture, which must be on order, will join these prewarmed sets when its job comes back.
    GLYPHCACHE_OPT_IN virtual void join_sets(const Registry& fonts, const Request& request, Sets sets) {
        states_.find(identity_of(fonts, request))->sets |= sets;
    }

    GLYPHCACHE_OPT_IN virtual void leave_sets(Sets sets) {
        for_each_order([&](const Order& order) { state_of(order).sets &= ~sets; });
    }

    /// Forgets all that waits. What is out will still come back, but in no set.
    GLYPHCACHE_OPT_IN virtual void cancel() {
        for_each_order([&](const Order& order) {
            State& state = state_of(order);
            set_flags(state, state.flags & is_out);
            state.sets = 0;
        });
    }

    GLYPHCACHE_OPT_IN virtual void end_frame() {
        const Line& drawn = line(When::now);
        for (std::size_t at = drawn.first; at < drawn.orders.size(); ++at) {
            State& state = state_of(drawn.orders[at]);
            if (state.asked_in != frame_) set_flags(state, state.flags & ~waits(When::now));
        }
        ++frame_;
        tidy();
    }

    [[nodiscard]] bool has_waiting() {
        if (skip_to_waiting()) return true;
        tidy(); // a dropped job may give orders back
        return skip_to_waiting();
    }

    /// The next order, after has_waiting(). One that waits in both lines counts as prewarmed.
    [[nodiscard]] Order front() {
        const Line& each = lines_[lines_[0].first < lines_[0].orders.size() ? 0 : 1];
        Order order = each.orders[each.first];
        if ((state_of(order).flags & waits(When::ahead)) != 0) order.when = When::ahead;
        return order;
    }

    void note_taken(const Order& order) { set_flags(state_of(order), is_out); }

    JobWork& begin_job() { return *out_.push_back(JobWork::make(this, out_.allocator())); }

    /// For an order whose job has come back: returns its sets. With `over_budget` it waits for another job.
    Sets settle(const Order& order, Fetched::Outcome outcome) {
        State& state = state_of(order);
        const Sets sets = state.sets;
        state.asked_in = frame_;
        if (outcome == Fetched::over_budget)
            order_again(order);
        else
            set_flags(state, outcome == Fetched::atlas_full || outcome == Fetched::too_large ? found_no_room : 0);
        return sets;
    }

private:
    static constexpr std::size_t no_cap = ~std::size_t{0};

    // A picture either waits, in one line or both, or is out, or has found no room.
    static constexpr unsigned waits(When when) { return when == When::ahead ? 1 : 2; }
    static constexpr unsigned is_out = 4;
    static constexpr unsigned prewarmed_while_out = 8; // so it is wanted even if that job is dropped
    static constexpr unsigned found_no_room = 16;

    struct State {
        unsigned flags = 0;
        std::uint32_t asked_in = 0; // the last frame that drew it
        Sets sets = 0;              // that it is to join
    };

    /// It may hold orders that no longer wait: the state decides.
    struct Line {
        explicit Line(const Allocator& allocator) : orders(allocator) {}
        Vector<Order> orders;
        std::size_t first = 0;
    };

    static std::uint64_t identity_of(const Registry& fonts, const Request& request) {
        const std::uint64_t face = request.is_bar() ? 0 : fonts.face_at(request.face())->id();
        return (request.hash() + face * 0x9E3779B97F4A7C15ULL) >> 1;
    }

    Line& line(When when) { return lines_[when == When::ahead ? 1 : 0]; }
    State& state_of(const Order& order) { return *states_.find(order.identity); }
    bool is_waiting(const Order& order) { return (state_of(order).flags & waits(order.when)) != 0; }

    void set_flags(State& state, unsigned flags) {
        pending_ -= (state.flags & ~found_no_room) != 0;
        pending_ += (flags & ~found_no_room) != 0;
        state.flags = flags;
        if ((flags & ~found_no_room) == 0) state.sets = 0;
    }

    void enqueue(const Order& order) {
        State& state = state_of(order);
        if ((state.flags & waits(order.when)) != 0) return;
        line(order.when).orders.push_back(order);
        set_flags(state, state.flags | waits(order.when));
    }

    /// Takes an order back from a job that has not painted it.
    void order_again(Order order) {
        State& state = state_of(order);
        if ((state.flags & prewarmed_while_out) != 0) order.when = When::ahead;
        line(order.when).orders.push_back(order);
        set_flags(state, waits(order.when));
    }

    bool skip_to_waiting() {
        for (Line& each : lines_) {
            for (; each.first < each.orders.size(); ++each.first) {
                if (is_waiting(each.orders[each.first])) return true;
            }
        }
        return false;
    }

    /// Visits every pending picture at least once.
    template <class VisitFn> void for_each_order(VisitFn visit) {
        for (const Line& each : lines_) {
            for (std::size_t at = each.first; at < each.orders.size(); ++at) visit(each.orders[at]);
        }
        for (const JobWork* const work : out_) {
            for (const JobWork::Task& task : work->tasks()) visit(task.order);
        }
    }

    /// Forgets jobs that were finished or dropped, and orders that no longer wait.
    void tidy() {
        std::size_t kept = 0;
        for (JobWork* const work : out_) {
            if (work->has_both_owners()) {
                out_[kept++] = work;
                continue;
            }
            for (const JobWork::Task& task : work->tasks()) {
                if ((state_of(task.order).flags & prewarmed_while_out) != 0)
                    order_again(task.order);
                else
                    set_flags(state_of(task.order), 0);
            }
            JobWork::let_go(work);
        }
        out_.truncate(kept);

        const bool is_sparse = states_.size() > 2 * pending_ + 256;
        close_up(line(When::now));
        if (Line& ahead = line(When::ahead); is_sparse || 2 * ahead.first > ahead.orders.size()) close_up(ahead);
        if (is_sparse) shrink();
    }

    void close_up(Line& each) {
        std::size_t kept = 0;
        for (std::size_t at = std::exchange(each.first, 0U); at < each.orders.size(); ++at) {
            if (is_waiting(each.orders[at])) each.orders[kept++] = each.orders[at];
        }
        each.orders.truncate(kept);
    }

    /// Gives back the memory of pictures that are no longer pending.
    void shrink() {
        Memo<State> states(out_.allocator(), no_cap);
        for_each_order([&](const Order& order) {
            if (!states.find(order.identity)) states.insert(order.identity, state_of(order));
        });
        for (Line& each : lines_) {
            Vector<Order> orders(out_.allocator());
            orders.assign(each.orders);
            each.orders.swap(orders);
        }
        states_ = std::move(states);
    }

    Line lines_[2];
    Memo<State> states_; // by an order's identity
    Vector<JobWork*> out_;
    std::size_t pending_ = 0;
    std::uint32_t frame_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
