// From a request to a cached picture: the path that every kind of drawing shares.
#pragma once

#include "../raster/colouring.hpp"
#include "fetched.hpp"
#include "planner.hpp"
#include "room.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A miss is three steps: plan finds the picture's box and a place, paint makes its pixels, and commit puts them in
/// the page. Calls that take the registry can reach a Source, so they need a Visit.
class Store {
public:
    explicit Store(const Allocator& allocator)
        : room_(allocator), looks_(allocator), planner_(allocator), painter_(allocator), coverage_(allocator) {}

    // Before fetching.

    /// Catches up with fonts that were replaced or unloaded. Call it before any other use.
    void follow(Registry& fonts) {
        if (GLYPHCACHE_UNLIKELY(fonts.revision() != fonts_revision_)) retire_stale_faces(fonts);
    }

    [[nodiscard]] Result<void> require_page() const {
        if (page_count() != 0) return {};
        return Error(Errc::no_page, "the cache has no page to draw into: call add_page first");
    }

    /// follow() and require_page(), for a call that hands out glyphs.
    Result<void> begin_drawing(Registry& fonts) {
        follow(fonts);
        handed_out_ |= page_count() != 0;
        return require_page();
    }

    /// The user holds quads of this frame, so until it ends the scale stays and no page doubles.
    void note_handed_out() { handed_out_ = true; }

    [[nodiscard]] const Target& target() const { return target_; }

    /// Changes when all ready-made quads may be wrong: with the scale, the mode, the pages or the fonts. After
    /// follow(), it is not that of any other cache.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    // Pictures.

    /// Finds or makes the picture, and marks it as used. It counts only what it paints; see count().
    Fetched fetch(Registry& fonts, const Request& request) { return fetch(fonts, request, When::now); }

    /// The same for prewarming: there is no budget, and pages may double.
    Fetched fetch_ahead(Registry& fonts, const Request& request) { return fetch(fonts, request, When::ahead); }

    void count(Fetched fetched) {
        counts_.hits += fetched.outcome == Fetched::hit;
        counts_.misses += fetched.outcome != Fetched::hit && fetched.outcome != Fetched::blank;
        counts_.dropped += fetched.outcome == Fetched::atlas_full || fetched.outcome == Fetched::too_large;
    }
    void count_hits(std::size_t hits) { counts_.hits += hits; }

    /// Where the picture would lie, in device pixels from the pen, without caching or touching it.
    GLYPHCACHE_NOINLINE Rect rect_of(Registry& fonts, const Request& request) {
        const EntryId entry = find(request);
        return entry != 0 ? picture_rect(entry) : planner_.plan(fonts, request, Planner::Remember::yes).rect;
    }

    // Entries.

    /// In device pixels from the pen.
    [[nodiscard]] Rect picture_rect(EntryId id) const { return room_.entries[id].rect(); }
    [[nodiscard]] Rect texture_rect(EntryId id) const {
        return room_.atlas.texture_rect(room_.entries[id].place(), room_.entries[id].size());
    }
    [[nodiscard]] PageId page_of(EntryId id) const { return room_.entries[id].page; }

    /// For a pen at (0, 0), with its box in device pixels times `box_scale`.
    [[nodiscard]] Quad quad_of(EntryId id, const Request& request, float box_scale = 1) const {
        const PageValues& values = page(page_of(id));
        return {page_of(id),
                values.format,
                values.size,
                scaled(to_box(picture_rect(id)), box_scale),
                to_uv(to_box(texture_rect(id)), values.size),
                request.quad_colour(room_.entries[id].key.get(Key::own_colours) != 0, values.format)};
    }

    void touch(EntryId id) { room_.touch(id); }
    /// `last_used()[id] = frame()` is touch() for a tight loop. Entry 0 is a dummy. The pointer lasts until a fetch.
    [[nodiscard]] std::uint32_t* last_used() { return room_.entries.last_used(); }
    [[nodiscard]] std::uint32_t frame() const { return room_.clock().frame; }
    /// Every id is below this.
    [[nodiscard]] EntryId entry_end() const { return room_.entries.end_id(); }

    /// The entries that a fetch, follow() or end_frame() has removed or moved since forget_changed().
    [[nodiscard]] View<const EntryId> changed() const { return room_.changed(); }
    void forget_changed() { room_.forget_changed(); }

    // Pages.

    GLYPHCACHE_COLD Result<PageId> add_page(const PageValues& values) {
        Result<PageId> added = room_.atlas.add(values);
        if (added) retarget();
        return added;
    }
    [[nodiscard]] std::size_t page_count() const { return room_.atlas.size(); }
    [[nodiscard]] const PageValues& page(PageId id) const { return room_.atlas[id].values; }
    [[nodiscard]] PageContents contents(PageId id) const {
        const AtlasPage& state = room_.atlas[id];
        return {state.copy.view(), state.values.region, state.values.size, state.generation};
    }

    FlushReport flush(const FlushValues& options, bool (*send)(void* context, const Upload&), void* context) {
        const FlushReport report = room_.atlas.flush(options, send, context);
        counts_.uploads += report.uploads;
        counts_.uploaded_bytes += report.bytes;
        return report;
    }
    void invalidate() { room_.atlas.invalidate(); }

    // Frames and settings, as Cache describes them.

    void end_frame(Registry& fonts) {
        follow(fonts);
        room_.end_frame();
        handed_out_ = false;
        spent_ = 0;
        apply_scale();
    }
    void gpu_finished() { room_.gpu_finished(); }

    Result<void> set_frames_in_flight(int frames) {
        GLYPHCACHE_TRY(validate_count("frames_in_flight", frames, 0, limits::frames_in_flight));
        room_.set_frames_in_flight(static_cast<std::uint32_t>(frames));
        return {};
    }
    Result<void> set_scale(float scale) {
        GLYPHCACHE_TRY(validate_scale(scale));
        next_scale_ = scale;
        if (!handed_out_) apply_scale();
        return {};
    }
    void set_colour_mode(ColourMode mode) {
        if (std::exchange(target_.mode, mode) != mode) retarget();
    }
    void set_budget(std::size_t glyphs) { budget_ = glyphs; }

    [[nodiscard]] Statistics statistics() const {
        Statistics now = counts_;
        now.evicted = room_.removed() - removed_before_;
        now.glyphs = room_.entries.count();
        now.pages = page_count();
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

    /// For tests that look at how the pages are used.
    [[nodiscard]] const Room& room() const { return room_; }

private:
    enum class When : bool { now, ahead };

    [[nodiscard]] EntryId find(const Request& request) const {
        Key key = request.key();
        if (!request.look().is_plain()) {
            key.set(Key::look, looks_.find(request.look()));
            if (key.get(Key::look) == 0) return 0;
        }
        return room_.entries.find(key);
    }

    GLYPHCACHE_NOINLINE Fetched fetch(Registry& fonts, const Request& request, When when) {
        Key key = request.key();
        if (!request.look().is_plain()) key.set(Key::look, intern(request.look()));
        const EntryId other = room_.entries.find_any_colour(key);
        if (other == 0) return fetch_missing(fonts, request, key, when);
        if (const EntryId entry = room_.entries[other].key == key ? other : room_.entries.find(key)) return use(entry);
        return room_.entries[other].is_coverage != 0 ? recolour(other, key, when)
                                                     : fetch_missing(fonts, request, key, when);
    }

    Fetched use(EntryId entry) {
        touch(entry);
        return {Fetched::hit, false, false, false, entry};
    }

    LookId intern(const Look& look) {
        if (const LookId id = looks_.find(look)) return id;
        if (looks_.is_worth_sweeping(entry_end())) sweep_looks();
        return looks_.add(look);
    }

    /// Without this, an animated blur would add a look in every frame for ever.
    GLYPHCACHE_COLD void sweep_looks() {
        for (EntryId id = 1; id < entry_end(); ++id) {
            if (room_.entries[id].used()) looks_.keep(room_.entries[id].key.get(Key::look));
        }
        looks_.sweep();
        room_.forget_answers(); // it remembers keys, whose looks may now get other meanings
    }

    /// A colour glyph or a damaged one is cached under another key than the request's, so it is found only here.
    Fetched fetch_missing(Registry& fonts, const Request& request, const Key& key, When when) {
        // A glyph that fails to load becomes the missing glyph, which may fail too, and is then blank.
        for (int attempt = 0; attempt < 3; ++attempt) {
            Plan plan = planner_.plan(fonts, request, Planner::Remember::no);
            if (plan.rect.empty()) return {Fetched::blank, plan.damaged};
            plan.key.set(Key::look, key.get(Key::look));
            const EntryId entry = plan.key == key ? 0 : room_.entries.find(plan.key);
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
        const auto wanted = static_cast<PageKind>(key.get(Key::page_kind));
        const bool near_pen = intersection(plan.rect, {-32767, -32767, 65534, 65534}) == plan.rect;
        // A picture may turn out to have colours, so a colour page may be its own until it is loaded.
        if (!near_pen || !(could_hold(size, wanted, when) || could_hold(size, PageKind::colour, when)))
            return {Fetched::too_large};
        if (room_.was_dropped(key)) return {Fetched::atlas_full};
        if (when == When::now && budget_ != 0 && spent_ >= budget_) return {Fetched::over_budget};

        PaintInput input;
        if (!planner_.load(fonts, request, key, input)) return {};
        const bool is_coverage = Planner::is_coverage(input);
        const PageKind kind = is_coverage ? wanted : PageKind::colour;
        if (!could_hold(size, kind, when)) return {Fetched::too_large};
        const Place place = find_place(key, size, kind, when);
        if (!place) return {Fetched::atlas_full};

        const Result<ImageView> picture = paint(painter_, key, input);
        if (!picture) {
            planner_.mark_unpaintable(fonts, key, picture.error());
            room_.atlas.release(place);
            return {};
        }
        ++counts_.rasterised;
        spent_ += when == When::now;
        return commit(key, plan.rect, *picture, place, is_coverage && is_mask(picture->format));
    }

    /// The coverage is copied out first, since making room may evict the entry that it comes from.
    Fetched recolour(EntryId other, const Key& key, When when) {
        if (room_.was_dropped(key)) return {Fetched::atlas_full};
        const Rect rect = picture_rect(other);
        static_cast<void>(coverage_.reset(rect.size(), PixelFormat::a8)); // no larger than a page
        extract_coverage(room_.atlas.read(page_of(other), texture_rect(other)), coverage_.view());
        const Place place = find_place(key, rect.size(), PageKind::colour, when);
        return place ? commit(key, rect, coverage_.view(), place, true) : Fetched{Fetched::atlas_full};
    }

    [[nodiscard]] bool may_double(When when) const { return when == When::ahead && !handed_out_; }
    [[nodiscard]] bool could_hold(Size size, PageKind kind, When when) const {
        return room_.atlas.could_hold(size, kind, may_double(when));
    }

    Place find_place(const Key& key, Size size, PageKind kind, When when) {
        while (may_double(when)) {
            if (const Place place = room_.atlas.allocate(size, kind)) return place;
            if (!room_.atlas.double_page(size, kind)) break;
            retarget();
        }
        return room_.find_place(key, size, kind);
    }

    GLYPHCACHE_NOINLINE Fetched commit(const Key& key, Rect rect, ImageView picture, Place place, bool is_coverage) {
        Entry entry;
        entry.key = key;
        entry.slot = place.slot;
        entry.left = static_cast<std::int16_t>(rect.x);
        entry.top = static_cast<std::int16_t>(rect.y);
        entry.width = static_cast<std::uint16_t>(rect.width);
        entry.height = static_cast<std::uint16_t>(rect.height);
        entry.page = place.page & 0x3FFFU;
        entry.is_coverage = is_coverage;
        const EntryId id = room_.add(entry);
        const Colour tint = key.get(Key::own_colours) != 0 ? Colour() : Colour::rgb(key.get(Key::colour));
        store_picture(picture, tint, room_.atlas.write(place, rect.size()), page(place.page).gutter,
                      key.shows(Subject::tile));
        return {Fetched::made, false, false, false, id};
    }

    /// Something has changed that makes other quads of the same text.
    GLYPHCACHE_COLD void retarget() {
        target_.has_mask_page = room_.atlas.has_kind(PageKind::mask);
        target_.has_colour_page = room_.atlas.has_kind(PageKind::colour);
        room_.forget_answers();
        ++revision_;
    }

    void apply_scale() {
        if (std::exchange(target_.scale, next_scale_) != next_scale_) retarget();
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void retire_stale_faces(Registry& fonts) {
        const bool same_registry = std::exchange(fonts_identity_, fonts.identity()) == fonts.identity();
        const std::uint64_t followed = std::exchange(fonts_revision_, fonts.revision());
        // The product puts consecutive serials far apart, so that two caches that count on from theirs never meet.
        if (!same_registry) revision_ = fonts.next_serial() * 0x9E3779B97F4A7C15ULL;
        retarget();
        for (EntryId id = 1; id < entry_end(); ++id) {
            const Key key = room_.entries[id].key;
            if (!room_.entries[id].used() || key.shows(Subject::bar)) continue;
            if (!same_registry || fonts.face_dropped_since(key.get(Key::face), followed)) room_.retire(id);
        }
    }

    Room room_;
    Looks looks_;
    Planner planner_;
    Painter painter_;
    Image coverage_; // of a picture that is being recoloured

    Target target_;
    std::uint64_t revision_ = 0;
    float next_scale_ = 1;
    bool handed_out_ = false; // since end_frame
    std::size_t budget_ = 0;  // 0 is none
    std::size_t spent_ = 0;

    std::uint64_t fonts_identity_ = 0;
    std::uint64_t fonts_revision_ = 0;
    Statistics counts_;
    std::uint64_t removed_before_ = 0; // when the statistics were reset
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
