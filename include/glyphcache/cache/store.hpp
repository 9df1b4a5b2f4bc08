// From a request to a cached picture: the path that every kind of drawing shares.
#pragma once

#include "../raster/colouring.hpp"
#include "pictures.hpp"
#include "room.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Fetched {
    enum Outcome : std::uint8_t { hit, made, blank, atlas_full, too_large, over_budget };
    Outcome outcome = blank;
    bool damaged = false;
    EntryId entry = 0; ///< for `hit` and `made`
};

GLYPHCACHE_COLD inline Error left_out(Fetched::Outcome why, std::size_t glyphs) {
    const bool full = why == Fetched::atlas_full;
    const bool too_large = why == Fetched::too_large;
    return {full        ? Errc::atlas_full
            : too_large ? Errc::glyph_too_large
                        : Errc::over_budget,
            "%zu %s left out: %s", glyphs, glyphs == 1 ? "glyph is" : "glyphs are",
            full        ? "the atlas is full of glyphs that this frame or one in flight needs"
            : too_large ? "larger, with effect and gutter, than any page"
                        : "this frame has rasterised all that its budget allows"};
}

class Store {
public:
    explicit Store(const Allocator& allocator) : room(allocator), coverage_(allocator) {}

    /// Call it before any use, with a Visit held: it catches up with fonts that were replaced or unloaded.
    void follow(Registry& fonts) {
        if (GLYPHCACHE_UNLIKELY(fonts.revision() != fonts_revision_)) retire_stale_faces(fonts);
    }

    [[nodiscard]] Result<void> require_page() const {
        if (room.atlas.size() != 0) return {};
        return Error(Errc::no_page, "the cache has no page to draw into: call add_page first");
    }

    /// follow(), for a call that hands out glyphs.
    Result<void> begin_drawing(Registry& fonts) {
        follow(fonts);
        handed_out |= room.atlas.size() != 0;
        return require_page();
    }

    /// Counts nothing but what it rasterises; see count().
    Fetched fetch(Registry& fonts, const Request& request) {
        const EntryId entry = room.entries.find(request.key);
        if (entry == 0) return fetch_missing(fonts, request);
        room.touch(entry);
        return {Fetched::hit, false, entry};
    }

    void count(Fetched fetched) {
        counts.hits += fetched.outcome == Fetched::hit;
        counts.misses += fetched.outcome != Fetched::hit && fetched.outcome != Fetched::blank;
        counts.dropped += fetched.outcome == Fetched::atlas_full || fetched.outcome == Fetched::too_large;
    }

    /// Where the picture would lie, in device pixels from the pen, without caching or touching it.
    Rect rect_of(Registry& fonts, const Request& request) {
        const EntryId entry = room.entries.find(request.key);
        return entry != 0 ? room.entries[entry].rect() : Pictures::of(fonts).plan(fonts, request, true).rect;
    }

    [[nodiscard]] Rect texture_rect(EntryId id) const {
        return room.atlas.texture_rect(room.entries[id].place(), room.entries[id].size());
    }

    /// For a pen at (0, 0), with its box in device pixels times `box_scale`.
    [[nodiscard]] GLYPHCACHE_INLINE Quad quad_of(EntryId id, const Request& request, float box_scale = 1) const {
        const Entry& entry = room.entries[id];
        const PageValues& page = room.atlas[entry.page].values;
        return {entry.page,
                page.format,
                page.size,
                scaled(to_box(entry.rect()), box_scale),
                to_uv(to_box(texture_rect(id)), page.size),
                request.quad_colour(entry.key.get(Key::own_colours) != 0, page.format)};
    }

    /// Something has changed that makes other quads of the same text: the scale, the mode, or the pages.
    GLYPHCACHE_COLD void retarget() {
        target.has_mask_page = room.atlas.has_kind(PageKind::mask);
        target.has_colour_page = room.atlas.has_kind(PageKind::colour);
        room.forget_answers();
        ++target_revision;
    }

    void end_frame(Registry& fonts) {
        follow(fonts);
        room.end_frame();
        handed_out = false;
        spent_ = 0;
        apply_scale();
    }

    void apply_scale() {
        if (std::exchange(target.scale, next_scale) != next_scale) retarget();
    }

    [[nodiscard]] Statistics statistics() const {
        Statistics now = counts;
        now.evicted = room.removed() - removed_before_;
        now.glyphs = room.entries.count();
        now.pages = room.atlas.size();
        double texels = 0;
        for (std::size_t page = 0; page < now.pages; ++page) {
            const ImageView copy = room.atlas[page].copy.view();
            texels += static_cast<double>(area(copy.size()));
            now.atlas_bytes += copy.pitch * static_cast<std::size_t>(copy.height);
        }
        if (texels > 0) now.occupancy = static_cast<float>(static_cast<double>(room.used_texels()) / texels);
        return now;
    }

    void reset_statistics() {
        counts = {};
        removed_before_ = room.removed();
    }

    Room room;

    Target target;
    std::uint64_t target_revision = 0;
    float next_scale = 1;
    std::size_t budget = 0; ///< 0 is none
    Statistics counts;
    std::uint64_t made_ahead = 0; ///< misses of a fast path that gave up, which the general path will meet as hits
    bool handed_out = false;      ///< since end_frame
    bool prewarming = false;      ///< then there is no budget, and pages may double
    Attachment drawing_memory;

private:
    GLYPHCACHE_NOINLINE Fetched fetch_missing(Registry& fonts, const Request& request) {
        if (const EntryId other = room.entries.find_any_colour(request.key);
            other != 0 && room.entries[other].is_coverage != 0)
            return recolour(other, request.key);
        Pictures& pictures = Pictures::of(fonts);
        // A glyph that fails to load becomes the missing glyph, which may fail too, and is then blank.
        for (int attempt = 0; attempt < 3; ++attempt) {
            const Plan plan = pictures.plan(fonts, request, false);
            if (plan.rect.empty()) return {Fetched::blank, plan.damaged, 0};
            if (const EntryId entry = plan.key == request.key ? 0 : room.entries.find(plan.key)) {
                room.touch(entry);
                return {Fetched::hit, plan.damaged, entry};
            }
            Fetched fetched = make(fonts, plan);
            fetched.damaged = plan.damaged;
            if (fetched.entry == 0) pictures.plan(fonts, request, true);
            if (fetched.outcome != Fetched::blank) return fetched;
        }
        return {Fetched::blank, true, 0};
    }

    /// `blank` means that the glyph turned out damaged.
    Fetched make(Registry& fonts, const Plan& plan) {
        Pictures& pictures = Pictures::of(fonts);
        const Key& key = plan.key;
        const Size size = plan.rect.size();

        const bool near_pen = intersection(plan.rect, {-32767, -32767, 65534, 65534}) == plan.rect;
        // A picture may turn out to have colours, so either kind of page may be its own until it is loaded.
        const bool may_fit = room.atlas.could_hold(size, PageKind::colour, may_double()) ||
                             (key.get(Key::mask) != 0 && room.atlas.could_hold(size, PageKind::mask, may_double()));
        if (!near_pen || !may_fit) return {Fetched::too_large};
        if (room.was_dropped(key)) return {Fetched::atlas_full};
        if (budget != 0 && spent_ >= budget && !prewarming) return {Fetched::over_budget};
        if (!pictures.load(fonts, key)) return {};

        const bool is_coverage = pictures.is_coverage(key);
        const PageKind kind = key.get(Key::mask) != 0 && is_coverage ? PageKind::mask : PageKind::colour;
        if (!room.atlas.could_hold(size, kind, may_double())) return {Fetched::too_large};
        const Place place = find_place(key, size, kind);
        if (!place) return {Fetched::atlas_full};

        const ImageView picture = pictures.paint(fonts, key);
        if (picture.size() != size) {
            room.atlas.release(place);
            return {};
        }
        ++counts.rasterised;
        spent_ += !prewarming;
        return keep(key, plan.rect, picture, place, is_coverage && is_mask(picture.format));
    }

    /// The coverage is copied out first, since making room may evict the entry that it comes from.
    Fetched recolour(EntryId other, const Key& key) {
        if (room.was_dropped(key)) return {Fetched::atlas_full};
        const Entry entry = room.entries[other];
        static_cast<void>(coverage_.reset(entry.size(), PixelFormat::a8)); // no larger than a page
        extract_coverage(room.atlas.read(entry.page, texture_rect(other)), coverage_.view());
        const Place place = find_place(key, entry.size(), PageKind::colour);
        return place ? keep(key, entry.rect(), coverage_.view(), place, true) : Fetched{Fetched::atlas_full};
    }

    [[nodiscard]] bool may_double() const { return prewarming && !handed_out; }

    Place find_place(const Key& key, Size size, PageKind kind) {
        while (may_double()) {
            if (const Place place = room.atlas.allocate(size, kind)) return place;
            if (!room.atlas.double_page(size, kind)) break;
            retarget();
        }
        return room.find_place(key, size, kind);
    }

    GLYPHCACHE_NOINLINE Fetched keep(const Key& key, Rect rect, ImageView picture, Place place, bool is_coverage) {
        Entry entry;
        entry.key = key;
        entry.slot = place.slot;
        entry.left = static_cast<std::int16_t>(rect.x);
        entry.top = static_cast<std::int16_t>(rect.y);
        entry.width = static_cast<std::uint16_t>(rect.width);
        entry.height = static_cast<std::uint16_t>(rect.height);
        entry.page = place.page & 0x3FFFU;
        entry.is_coverage = is_coverage;
        const EntryId id = room.add(entry);
        store_picture(picture, Pictures::tint(key), room.atlas.write(place, rect.size()),
                      room.atlas[place.page].values.gutter, key.get(Key::tile) != 0);
        return {Fetched::made, false, id};
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void retire_stale_faces(Registry& fonts) {
        const bool same_registry = std::exchange(fonts_identity_, fonts.identity()) == fonts.identity();
        const std::uint64_t followed = std::exchange(fonts_revision_, fonts.revision());
        // A text that another cache drew with these fonts must not take that cache's revisions for ours.
        if (!same_registry) target_revision = fonts.next_serial() << 32;
        room.forget_answers();
        for (EntryId id = 1; id < room.entries.end_id(); ++id) {
            const std::uint32_t face = room.entries[id].key.get(Key::face);
            if (!room.entries[id].used() || face == bar_face) continue;
            if (!same_registry || fonts.face_dropped_since(face, followed)) room.retire(id);
        }
    }

    Image coverage_;

    std::uint64_t fonts_identity_ = 0;
    std::uint64_t fonts_revision_ = 0;
    std::uint64_t removed_before_ = 0; // the statistics were reset
    std::size_t spent_ = 0;            // of the budget
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
