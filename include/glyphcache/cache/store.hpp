// From a request to a cached picture: the path that every kind of drawing shares.
#pragma once

#include "../api/paint_job.hpp"
#include "../core/spike_watch.hpp"
#include "../raster/colouring.hpp"
#include "baked_colours.hpp"
#include "budget.hpp"
#include "job_queue.hpp"
#include "pages.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A miss is three steps: plan finds the picture's box and a place, paint makes its pixels, and commit puts them in
/// the page. Calls that take the registry can reach a Source, so they need a Visit.
class Store : public Pages {
public:
    explicit Store(const Allocator& allocator)
        : Pages(allocator), looks_(allocator), planner_(allocator), coverage_(allocator), baked_colours_(allocator) {}

    // Before fetching.

    /// Catches up with fonts that were replaced or unloaded. Call it before any other use.
    void follow(Registry& fonts) {
        if (GLYPHCACHE_UNLIKELY(!has_followed(fonts))) retire_stale_faces(fonts);
    }
    [[nodiscard]] bool has_followed(const Registry& fonts) const { return fonts.revision() == fonts_revision_; }

    /// follow() and require_page(), for a call that hands out glyphs.
    Result<void> begin_drawing(Registry& fonts) {
        follow(fonts);
        if (page_count() != 0) note_handed_out();
        return require_page();
    }

    // Pictures.

    /// Finds or makes the picture, and marks it as used. Hits and misses are for the caller to count().
    GLYPHCACHE_NOINLINE Fetched fetch(Registry& fonts, const Request& request, When when = When::now) {
        const Fetched fetched = find_or_make(fonts, request, when);
        if (GLYPHCACHE_LIKELY(!has_flush_budget()) || when == When::ahead) return fetched;
        return will_be_sent(fetched.entry, when) ? fetched : Fetched{Fetched::over_budget, fetched.damaged};
    }

    /// The same for prewarming: there is no budget, and pages may double. The picture joins the sets once it is cached.
    Fetched fetch_ahead(Registry& fonts, const Request& request, Sets sets) {
        const Fetched fetched = fetch(fonts, request, When::ahead);
        if (fetched.entry != 0) room_.sets().add(fetched.entry, sets);
        if (fetched.outcome == Fetched::over_budget) jobs_->join_sets(fonts, request, sets);
        return fetched;
    }

    /// Whether a budget or jobs can put a picture off.
    [[nodiscard]] bool may_defer() const { return budget_.is_capped() || has_flush_budget() || uses_jobs_; }

    struct Letter {
        bool is_whole = false; ///< otherwise it is put off, and none of its layers should be drawn
        std::size_t made = 0;
    };

    /// Fetches the layers of one letter, if the budget admits all that are missing.
    Letter fetch_letter(Registry& fonts, View<const Request> layers) {
        PaintCost cost;
        for (const Request& layer : layers) cost += cost_of(fonts, layer);
        if (!budget_.admit(cost)) return {};
        Letter letter{true, 0};
        for (const Request& layer : layers) {
            const Fetched::Outcome outcome = fetch(fonts, layer, When::admitted).outcome;
            letter.is_whole &= outcome != Fetched::over_budget;
            letter.made += outcome == Fetched::made;
        }
        return letter;
    }

    void count(Fetched fetched) {
        counts_.hits += fetched.outcome == Fetched::hit;
        counts_.misses += fetched.outcome != Fetched::hit && fetched.outcome != Fetched::blank;
        counts_.dropped += fetched.outcome == Fetched::atlas_full || fetched.outcome == Fetched::too_large;
    }
    void count_hits(std::size_t hits) { counts_.hits += hits; }

    /// For a caller that fetches a picture twice, and must count it once.
    struct RequestCounts {
        std::uint64_t hits;
        std::uint64_t misses;
        std::uint64_t dropped;
    };
    [[nodiscard]] RequestCounts request_counts() const { return {counts_.hits, counts_.misses, counts_.dropped}; }
    void set_request_counts(RequestCounts counts) {
        counts_.hits = counts.hits;
        counts_.misses = counts.misses;
        counts_.dropped = counts.dropped;
    }

    /// Where the picture would lie, in device pixels from the pen, without caching or touching it.
    GLYPHCACHE_NOINLINE Rect rect_of(Registry& fonts, const Request& request) {
        const EntryId entry = find(request.key(), request.look());
        return entry != 0 ? picture_rect(entry) : planner_.plan(fonts, request, Planner::Remember::yes).rect;
    }

    /// Null if the glyph is damaged. It lasts until the next call.
    const Artwork* artwork_of(Registry& fonts, const Request& request) {
        return planner_.artwork_of(fonts, request.key());
    }

    // Giving pictures up.

    void unpin(int set) {
        room_.unpin(set);
        if (jobs_) jobs_->leave_sets(bit_of_set(set));
    }
    GLYPHCACHE_COLD void clear() {
        room_.clear();
        if (jobs_) jobs_->cancel();
    }

    // Frames and settings, as Cache describes them.

    FlushReport flush(const FlushValues& options, bool (*send)(void* context, const Upload&), void* context) {
        const FlushReport report = send_uploads(options, send, context);
        counts_.uploads += report.uploads;
        counts_.uploaded_bytes += report.bytes;
        return report;
    }
    void end_frame(Registry& fonts) {
        follow(fonts);
        end_frame_of_pages();
        budget_.end_frame();
        if (jobs_) jobs_->end_frame();
        if (spikes_.should_release_after_frame(working_memory_)) release_working_memory();
    }
    void set_budget(std::size_t glyphs) { budget_.cap_pictures(glyphs); }
    void set_texel_budget(std::size_t texels) { budget_.cap_texels(texels); }

    // Paint jobs, as Cache describes them. They are defined in store_jobs.hpp.

    void use_jobs(bool on);
    [[nodiscard]] bool uses_jobs() const { return uses_jobs_; }
    PaintJob take_job(Registry& fonts, std::size_t pictures);
    /// Calls `tally(Fetched)` for each of the job's pictures, and empties the job. Returns the sets that they joined.
    template <class TallyFn> Result<Sets> finish_job(Registry& fonts, PaintJob& job, TallyFn tally);

    [[nodiscard]] Statistics statistics() const {
        Statistics now = counts_;
        now.evicted = room_.removed() - removed_before_;
        now.glyphs = room_.entries().count();
        now.pages = page_count();
        now.pending = jobs_ ? jobs_->pending() : 0;
        double texels = 0;
        for (PageId id = 0; id < now.pages; ++id) {
            const ImageView copy = contents(id).pixels;
            texels += static_cast<double>(area(copy.size()));
            now.atlas_bytes += copy.pitch * static_cast<std::size_t>(copy.height);
        }
        if (texels > 0) now.occupancy = static_cast<float>(static_cast<double>(room_.used_texels()) / texels);
        return now;
    }
    void reset_statistics() {
        counts_ = {};
        removed_before_ = room_.removed();
    }

private:
    void add_task(Registry& fonts, const Order& order, JobWork& work);
    Fetched commit_task(const JobWork::Task& task);

    /// Gives no look an id.
    [[nodiscard]] EntryId find(Key key, const Look& look) const {
        if (!look.is_plain()) {
            key.set(Key::look, looks_.find(look));
            if (key.get(Key::look) == 0) return 0;
        }
        return room_.entries().find(key);
    }

    Fetched find_or_make(Registry& fonts, const Request& request, When when) {
        const Key key = with_look(request.key(), request.look());
        if (const EntryId other = room_.entries().find_any_colour(key)) {
            const EntryId entry = room_.entries()[other].key == key ? other : room_.entries().find(key);
            if (entry != 0) return use(entry);
            if (room_.entries()[other].is_coverage != 0) return recolour(other, key, when);
        }
        return fetch_missing(fonts, request, key, when);
    }

    Key with_look(Key key, const Look& look) {
        if (!look.is_plain()) key.set(Key::look, intern(look));
        return key;
    }

    GLYPHCACHE_NOINLINE LookId intern(const Look& look) {
        if (const LookId id = looks_.find(look)) return id;
        if (looks_.is_worth_sweeping(entry_end())) sweep_looks();
        return looks_.add(look);
    }

    /// Without this, an animated blur would add a look in every frame for ever.
    GLYPHCACHE_COLD void sweep_looks() {
        for (EntryId id = 1; id < entry_end(); ++id) {
            if (room_.entries()[id].used()) looks_.keep(room_.entries()[id].key.get(Key::look));
        }
        looks_.sweep();
        room_.forget_answers(); // it remembers keys, whose looks may now get other meanings
    }

    /// A colour glyph or a damaged one is cached under another key than the request's, so it is found only here.
    Fetched fetch_missing(Registry& fonts, const Request& request, const Key& key, When when) {
        if (const EntryId entry = restore(key, when)) return written(entry);
        if (room_.was_dropped(key)) return no_room(key);
        // Reading a glyph is a fifth of a miss, so one that is sure to be put off is not even read.
        if ((uses_jobs_ || budget_.has_refused()) && !Planner::remembers(fonts, key)) {
            const bool is_put_off = uses_jobs_ ? when == When::if_ready || leave_to_job(fonts, request, when)
                                               : when != When::ahead && when != When::admitted;
            if (is_put_off) return {Fetched::over_budget};
        }
        for (int attempt = 0; attempt < Planner::most_attempts; ++attempt) {
            Plan plan = planner_.plan(fonts, request, Planner::Remember::no);
            if (plan.rect.empty()) return {Fetched::blank, plan.damaged};
            plan.key.set(Key::look, key.get(Key::look));
            const EntryId entry = plan.key == key ? 0 : room_.entries().find(plan.key);
            Fetched fetched = entry != 0 ? use(entry) : make(fonts, request, plan, when);
            fetched.damaged = plan.damaged;
            fetched.own_colours = plan.key.get(Key::own_colours) != 0;
            fetched.takes_text_colour = plan.takes_text_colour;
            if (fetched.entry == 0) planner_.plan(fonts, request, Planner::Remember::yes);
            if (fetched.outcome != Fetched::blank) return fetched;
        }
        return {Fetched::blank, true};
    }

    /// `blank` means that the glyph turned out damaged.
    Fetched make(Registry& fonts, const Request& request, const Plan& plan, When when) {
        const Key& key = plan.key;
        const Size size = plan.rect.size();
        if (!may_fit(plan, when)) return {Fetched::too_large};
        if (const EntryId entry = restore(key, when)) return written(entry);
        if (room_.was_dropped(key)) return no_room(key);
        if (when == When::if_ready) return {Fetched::over_budget};
        if (uses_jobs_ && leave_to_job(fonts, request, when)) return {Fetched::over_budget};
        const PaintCost cost{1, static_cast<std::uint64_t>(area(size))};
        if (when == When::now && !budget_.admit(cost)) return {Fetched::over_budget};

        PaintInput input;
        if (!planner_.load(fonts, request, key, input)) return {};
        const bool is_coverage = Planner::is_coverage(input);
        const PageKind kind = page_kind_of(key, is_coverage);
        if (!could_hold(size, kind, when)) return {Fetched::too_large};
        const Place place = find_place(key, size, kind, when);
        if (!place) return no_room(key);

        const Result<ImageView> picture = paint(painter_for(input, size), key, input);
        if (!picture) {
            planner_.mark_unpaintable(fonts, key, picture.error());
            room_.atlas().release(place);
            return {};
        }
        ++counts_.rasterised;
        if (when != When::ahead) budget_.spend(cost);
        return commit(key, plan.rect, *picture, place, is_coverage && is_mask(picture->format));
    }

    EntryId restore(const Key& key, When when) { return when == When::if_ready ? 0 : room_.restore(key); }

    Painter& painter_for(const PaintInput& input, Size size) {
        const std::size_t needed = working_memory(input, size);
        spikes_.note_need(needed);
        working_memory_ = greater(working_memory_, needed);
        if (GLYPHCACHE_UNLIKELY(!painter_)) painter_ = make_owned<Painter>(allocator_, allocator_);
        return *painter_;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void release_working_memory() {
        planner_ = Planner(allocator_);
        painter_ = {};
        coverage_ = Image(allocator_);
        working_memory_ = 0;
    }

    /// The coverage is copied out first, since making room may evict the entry that it comes from.
    Fetched recolour(EntryId other, const Key& key, When when) {
        if (room_.was_dropped(key)) return no_room(key);
        if (when == When::if_ready) return {Fetched::over_budget};
        const Rect rect = picture_rect(other);
        static_cast<void>(coverage_.reset(rect.size(), PixelFormat::a8)); // no larger than a page
        extract_coverage(room_.atlas().read(page_of(other), texture_rect(other)), coverage_.view());
        const Place place = find_place(key, rect.size(), PageKind::colour, when);
        return place ? commit(key, rect, coverage_.view(), place, true) : no_room(key);
    }

    /// A tile is only copied, so a job would save nothing.
    bool leave_to_job(const Registry& fonts, const Request& request, When when) {
        return !request.key().shows(Subject::tile) && jobs_->order(fonts, request, when);
    }

    /// What fetching it would paint on this thread.
    PaintCost cost_of(Registry& fonts, const Request& request) {
        if (!budget_.is_capped() || uses_jobs_) return {};
        const Key key = with_look(request.key(), request.look());
        const EntryId other = room_.entries().find_any_colour(key);
        if (other != 0 && (room_.entries()[other].is_coverage != 0 || room_.entries().find(key) != 0)) return {};
        if (budget_.has_refused() && !Planner::remembers(fonts, key)) return {1, 0};
        Plan plan = planner_.plan(fonts, request, Planner::Remember::yes);
        plan.key.set(Key::look, key.get(Key::look));
        if (plan.rect.empty() || room_.entries().find(plan.key) != 0 || !may_fit(plan, When::now) ||
            room_.was_dropped(plan.key))
            return {};
        return {1, static_cast<std::uint64_t>(area(plan.rect.size()))};
    }

    GLYPHCACHE_COLD Fetched no_room(const Key& key) {
        Fetched fetched{Fetched::atlas_full};
        fetched.full_of_colours = baked_colours_.are_to_blame(room_, key);
        return fetched;
    }

    static PageKind page_kind_of(const Key& key, bool is_coverage) {
        const auto kind = static_cast<PageKind>(key.get(Key::page_kind));
        return is_coverage || is_field(kind) ? kind : PageKind::colour;
    }

    /// A picture may turn out to have colours, so until it is loaded a colour page may be its own too.
    [[nodiscard]] bool may_fit(const Plan& plan, When when) const {
        const bool near_pen = intersection(plan.rect, {-32767, -32767, 65534, 65534}) == plan.rect;
        return near_pen && (could_hold(plan.rect.size(), page_kind_of(plan.key, true), when) ||
                            could_hold(plan.rect.size(), PageKind::colour, when));
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void retire_stale_faces(Registry& fonts) {
        const bool same_registry = std::exchange(fonts_identity_, fonts.identity()) == fonts.identity();
        const std::uint64_t followed = std::exchange(fonts_revision_, fonts.revision());
        // The product puts consecutive serials far apart, so that two caches that count on from theirs never meet.
        if (!same_registry) restart_revision(fonts.next_serial() * 0x9E3779B97F4A7C15ULL);
        retarget();
        for (EntryId id = 1; id < entry_end(); ++id) {
            const Key key = room_.entries()[id].key;
            if (!room_.entries()[id].used() || key.shows(Subject::bar)) continue;
            if (!same_registry || fonts.face_dropped_since(key.get(Key::face), followed)) room_.retire(id);
        }
    }

    Looks looks_;
    Planner planner_;
    Owned<Painter> painter_;
    Image coverage_;                 // of a picture that is being recoloured
    std::size_t working_memory_ = 0; // roughly what those three hold
    SpikeWatch spikes_;
    BakedColours baked_colours_;
    Budget budget_;
    Owned<JobQueue> jobs_; // null until it is asked for
    bool uses_jobs_ = false;

    std::uint64_t fonts_identity_ = 0;
    std::uint64_t fonts_revision_ = 0;
    Statistics counts_;
    std::uint64_t removed_before_ = 0; // when the statistics were reset
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
