// What a retained text remembers of how its batch was made.
#pragma once

#include "emitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What a whole batch was made from, so that it can be told whether it is still right.
class BatchRecord {
public:
    explicit BatchRecord(const Allocator& allocator) : entries_(allocator), occluders_(allocator) {}

    void forget() { is_whole_ = false; }

    /// Forgets, and gives the list for the emitter to fill.
    Vector<EntryId>& begin() {
        forget();
        entries_.clear();
        return entries_;
    }

    void finish(const Easel& easel, Point origin, const DrawValues& options, const DrawReport& report) {
        is_whole_ = report.complete() && !options.stops_when_full;
        has_motion_ = options.motion_code != nullptr;
        if (has_motion_) motion_ = options.motion().values;
        has_repeats_ = true;
        store_revision_ = easel.store.revision();
        changes_ = easel.tables.changes();
        origin_ = origin;
        clipped_ = options.clipped;
        clip_ = options.clip;
        reveal_ = options.reveal;
        occluders_.assign(options.occluders);
        report_ = report;
    }

    /// Marks the batch's pictures as used. False if it must be made again. `seen` is working memory, all false.
    bool keep(const Easel& easel, Point origin, const DrawValues& options, Vector<bool>& seen) {
        if (!is_whole_ || easel.store.revision() != store_revision_ || !is_placed(origin, options)) return false;
        if (std::exchange(has_repeats_, false)) drop_repeats(seen);
        for (std::size_t i = 0; changes_ != easel.tables.changes() && i < entries_.size(); ++i) {
            if (easel.tables.changed_since(entries_[i], changes_)) return false;
        }
        changes_ = easel.tables.changes();
        std::uint32_t* const last_used = easel.store.last_used();
        const std::uint32_t frame = easel.store.frame();
        for (const EntryId entry : entries_) last_used[entry] = frame;
        if (report_.quads != 0) easel.store.note_handed_out();
        return true;
    }

    /// Whether drawing the same layout again must give other quads: all are shown, and move by over a pixel.
    [[nodiscard]] bool surely_moves(Point origin, const DrawValues& options, float scale) const {
        const float distance = greater(magnitude(origin.x - origin_.x), magnitude(origin.y - origin_.y)) * scale;
        return is_whole_ && report_.quads != 0 && !clipped_ && occluders_.empty() && !options.culls() && !has_motion_ &&
               !options.motion_code && within(distance, 1.01F, 1e6F) &&
               within(magnitude(origin.x) + magnitude(origin.y), 0, 1e5F);
    }

    [[nodiscard]] const DrawReport& report() const { return report_; }
    [[nodiscard]] std::size_t memory() const { return entries_.memory() + occluders_.memory(); }

private:
    [[nodiscard]] bool is_placed(Point origin, const DrawValues& options) const {
        bool same = origin == origin_ && options.clipped == clipped_ && options.clip == clip_ &&
                    options.reveal == reveal_ && !options.stops_when_full &&
                    options.occluders.size() == occluders_.size();
        for (std::size_t i = 0; same && i < occluders_.size(); ++i) same = options.occluders[i] == occluders_[i];
        if (!options.motion_code) return same && !has_motion_;
        return same && has_motion_ && !motion_.has_hook &&
               same_bytes(&motion_, &options.motion().values, sizeof motion_);
    }

    /// This waits until the text stands still, so that one that moves in every frame never pays for it.
    void drop_repeats(Vector<bool>& seen) {
        std::size_t kept = 0;
        for (const EntryId entry : entries_) {
            if (!std::exchange(seen[entry], true)) entries_[kept++] = entry;
        }
        entries_.truncate(kept);
        for (const EntryId entry : entries_) seen[entry] = false;
    }

    Vector<EntryId> entries_;
    Vector<Box> occluders_;
    DrawReport report_;
    std::uint64_t store_revision_ = 0;
    std::uint64_t changes_ = 0;
    std::size_t reveal_ = 0;
    Point origin_;
    Box clip_;
    MotionValues motion_;
    bool has_motion_ = false;
    bool clipped_ = false;
    bool is_whole_ = false;
    bool has_repeats_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
