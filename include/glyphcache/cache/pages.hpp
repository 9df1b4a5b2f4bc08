// The pages as drawing sees them: where each cached picture lies, and when its texels are sent.
#pragma once

#include "../raster/colouring.hpp"
#include "../raster/field/texels.hpp"
#include "fetched.hpp"
#include "flush_budget.hpp"
#include "request.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The half of a Store that needs no font. It keeps the quads that a frame has handed out good until that frame ends.
class Pages {
public:
    /// The user holds quads of this frame, so until it ends the scale stays and no page doubles.
    void note_handed_out() { handed_out_ = true; }

    [[nodiscard]] const Target& target() const { return target_; }

    /// Changes when all ready-made quads may be wrong: with the scale, the mode, the pages or the fonts. After
    /// Store::follow, it is not that of any other cache.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

    // Pages.

    GLYPHCACHE_COLD Result<PageId> add_page(const PageValues& values) {
        Result<PageId> added = room_.atlas().add(values);
        if (added) retarget();
        return added;
    }
    [[nodiscard]] bool has_page(PageKind kind) const { return room_.atlas().has_kind(kind); }
    [[nodiscard]] std::size_t page_count() const { return room_.atlas().size(); }
    [[nodiscard]] bool has_colour_page() const { return room_.atlas().has_kind(PageKind::colour); }
    [[nodiscard]] const PageValues& page(PageId id) const { return room_.atlas()[id].values; }
    [[nodiscard]] PageContents contents(PageId id) const {
        const AtlasPage& state = room_.atlas()[id];
        return {state.copy.view(), state.values.region, state.values.size, state.generation};
    }
    [[nodiscard]] Result<void> require_page() const {
        if (page_count() != 0) return {};
        return Error(Errc::no_page, "the cache has no page to draw into: call add_page first");
    }

    // Entries.

    /// In device pixels from the pen.
    [[nodiscard]] Rect picture_rect(EntryId id) const { return room_.entries()[id].rect(); }
    [[nodiscard]] Rect texture_rect(EntryId id) const {
        return room_.atlas().texture_rect(room_.entries()[id].place(), room_.entries()[id].size());
    }
    [[nodiscard]] PageId page_of(EntryId id) const { return room_.entries()[id].page; }

    /// For a pen at (0, 0), with its box in device pixels times `box_scale`.
    [[nodiscard]] Quad quad_of(EntryId id, const Request& request, float box_scale = 1) const {
        const PageValues& values = page(page_of(id));
        return {page_of(id),
                values.format,
                values.size,
                scaled(to_box(picture_rect(id)), box_scale),
                to_uv(to_box(texture_rect(id)), values.size),
                request.quad_colour(room_.entries()[id].key.get(Key::own_colours) != 0, values.format)};
    }

    void touch(EntryId id) { room_.touch(id); }
    /// `last_used()[id] = frame()` is touch() for a tight loop. Entry 0 is a dummy. The pointer lasts until a fetch.
    [[nodiscard]] std::uint32_t* last_used() { return room_.last_used(); }
    [[nodiscard]] std::uint32_t frame() const { return room_.clock().frame; }
    /// Every id is below this.
    [[nodiscard]] EntryId entry_end() const { return room_.entries().end_id(); }

    /// The entries that were removed or moved since forget_changed().
    [[nodiscard]] View<const EntryId> changed() const { return room_.changed(); }
    void forget_changed() { room_.forget_changed(); }

    [[nodiscard]] PrewarmSets& prewarm_sets() { return room_.sets(); }
    [[nodiscard]] const Room& room() const { return room_; }

    // Settings, as Cache describes them.

    void invalidate() {
        room_.atlas().invalidate();
        ration_uploads();
    }
    void gpu_finished() { room_.gpu_finished(); }

    Result<void> set_frames_in_flight(int frames) {
        GLYPHCACHE_TRY(validate_count("frames_in_flight", frames, 0, limits::frames_in_flight));
        frames_in_flight_ = static_cast<std::uint32_t>(frames);
        protect_recent_frames();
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
    Result<void> set_flush_budget(std::size_t bytes, int row_alignment) {
        GLYPHCACHE_TRY(validate_count("row_alignment", row_alignment, 1, limits::row_alignment));
        if (bytes == 0) {
            if (flush_budget_) flush_budget_->hand_back(room_);
            flush_budget_ = {};
            protect_recent_frames();
            return {};
        }
        const bool is_new = !flush_budget_;
        if (is_new) flush_budget_ = make_owned<FlushBudget>(allocator_, allocator_);
        flush_budget_->set(bytes, static_cast<std::size_t>(row_alignment));
        if (is_new) ration_uploads();
        protect_recent_frames();
        return {};
    }

protected:
    explicit Pages(const Allocator& allocator) : allocator_(allocator), room_(allocator) {}

    Fetched use(EntryId entry) {
        touch(entry);
        return {Fetched::hit, false, false, false, entry};
    }

    [[nodiscard]] bool could_hold(Size size, PageKind kind, When when) const {
        return room_.atlas().could_hold(size, kind, may_double(when));
    }

    Place find_place(const Key& key, Size size, PageKind kind, When when) {
        while (may_double(when)) {
            if (const Place place = room_.atlas().allocate(size, kind)) return place;
            if (!room_.atlas().double_page(size, kind)) break;
            retarget();
            ration_uploads();
        }
        return room_.find_place(key, size, kind, when != When::ahead);
    }

    /// Writes the picture into its place, and gives it an entry.
    GLYPHCACHE_NOINLINE Fetched commit(const Key& key, Rect rect, ImageView picture, Place place, bool is_coverage) {
        Entry entry;
        entry.key = key;
        entry.set_place(place);
        entry.left = static_cast<std::int16_t>(rect.x);
        entry.top = static_cast<std::int16_t>(rect.y);
        entry.width = static_cast<std::uint16_t>(rect.width);
        entry.height = static_cast<std::uint16_t>(rect.height);
        entry.is_coverage = is_coverage;
        const EntryId id = room_.add(entry);
        const Colour tint = key.get(Key::own_colours) != 0 ? Colour() : Colour::rgb(key.get(Key::colour));
        const MutableImageView slot = room_.atlas().write(place, rect.size());
        if (GLYPHCACHE_UNLIKELY(page(place.page).holds_fields))
            store_field(picture, slot, page(place.page).gutter);
        else
            store_picture(picture, tint, slot, page(place.page).gutter, key.shows(Subject::tile));
        return written(id);
    }

    /// Under a flush budget, new texels are held back until they are booked into a flush.
    Fetched written(EntryId id) {
        if (flush_budget_) flush_budget_->hold(id);
        return {Fetched::made, false, false, false, id};
    }

    [[nodiscard]] bool has_flush_budget() const { return static_cast<bool>(flush_budget_); }
    /// Under a flush budget: whether the entry's texels have been sent, or will be by the next flush.
    bool will_be_sent(EntryId entry, When when) {
        return when == When::if_ready ? !flush_budget_->is_held(entry) : flush_budget_->book(room_, entry);
    }

    FlushReport send_uploads(const FlushValues& options, bool (*send)(void* context, const Upload&), void* context) {
        return flush_budget_ ? flush_budget_->flush(room_, options, send, context)
                             : room_.atlas().flush(options, send, context);
    }

    void end_frame_of_pages() {
        flush_budget_ ? flush_budget_->end_frame(room_) : room_.end_frame();
        handed_out_ = false;
        apply_scale();
    }

    /// Something has changed that makes other quads of the same text.
    GLYPHCACHE_COLD void retarget() {
        target_.has_mask_page = room_.atlas().has_kind(PageKind::mask);
        target_.has_colour_page = room_.atlas().has_kind(PageKind::colour);
        target_.has_only_field_pages = page_count() != 0 && !target_.has_mask_page && !target_.has_colour_page;
        room_.forget_answers();
        ++revision_;
    }

    void restart_revision(std::uint64_t from) { revision_ = from; }

    Allocator allocator_;
    Room room_;

private:
    [[nodiscard]] bool may_double(When when) const { return when == When::ahead && !handed_out_; }

    /// Under a flush budget the last frame counts as in flight too. Otherwise a glyph that is on the screen could be
    /// evicted before this frame draws it, and would then vanish while it waits to be sent again.
    void protect_recent_frames() { room_.set_frames_in_flight(greater(frames_in_flight_, flush_budget_ ? 1U : 0U)); }

    /// The pages have queued uploads of pictures that may have ready-made quads.
    GLYPHCACHE_COLD void ration_uploads() {
        if (!flush_budget_) return;
        flush_budget_->take_over(room_, handed_out_);
        ++revision_;
    }

    void apply_scale() {
        if (std::exchange(target_.scale, next_scale_) != next_scale_) retarget();
    }

    Owned<FlushBudget> flush_budget_; // null until it is asked for
    Target target_;
    std::uint64_t revision_ = 0;
    float next_scale_ = 1;
    std::uint32_t frames_in_flight_ = 0;
    bool handed_out_ = false; // since the last frame ended
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
