// The pages: their room, their CPU copies, and what awaits upload.
#pragma once

#include "../api/page.hpp"
#include "../core/validate.hpp"
#include "dirty_rects.hpp"
#include "packer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What a page holds. A picture goes only to a page of its own kind.
enum class PageKind : std::uint8_t { mask, colour, sdf, mtsdf };
inline constexpr std::size_t page_kinds = 4;

constexpr std::size_t index_of(PageKind kind) { return static_cast<std::size_t>(kind); }
constexpr bool is_field(PageKind kind) { return kind >= PageKind::sdf; }
inline PageKind kind_of(const PageValues& page) {
    return static_cast<PageKind>((page.holds_fields ? 2 : 0) + (is_mask(page.format) ? 0 : 1));
}

/// Rectangles in `packer`, `copy`, `dirty` and `written` count from the region's corner.
struct AtlasPage {
    AtlasPage(const PageValues& page, const Allocator& allocator)
        : values(page), packer(page.region.size(), allocator), copy(allocator) {}

    [[nodiscard]] Size with_gutter(Size size) const {
        return {size.width + 2 * values.gutter, size.height + 2 * values.gutter};
    }

    PageValues values;
    Packer packer;
    Image copy;
    DirtyRects dirty;
    Rect written;
    std::uint32_t generation = 1;
};

/// The owner of a slot that has been handed out, until it is given another. Nothing overwrites or moves it.
inline constexpr std::uint32_t held_slot = ~std::uint32_t{0};

/// As a `like` argument, it accepts a page of any format and gutter; see Atlas::are_alike.
inline constexpr PageId any_page = ~PageId{0};

constexpr std::size_t aligned_pitch(std::size_t row_bytes, std::size_t alignment) {
    return (row_bytes + alignment - 1) / alignment * alignment;
}

/// A slot of one page.
struct Place {
    PageId page = 0;
    Slot slot = no_slot;

    explicit operator bool() const { return slot != no_slot; }
};

/// Sizes given here are without the gutter.
class Atlas {
public:
    explicit Atlas(const Allocator& allocator) : pages_(allocator), staging_(allocator) {}

    [[nodiscard]] std::size_t size() const { return pages_.size(); }
    AtlasPage& operator[](std::size_t page) { return pages_[page]; }
    const AtlasPage& operator[](std::size_t page) const { return pages_[page]; }
    [[nodiscard]] PageKind kind(std::size_t page) const { return kind_of(pages_[page].values); }
    [[nodiscard]] bool has_kind(PageKind kind) const { return has_kind_[index_of(kind)]; }

    GLYPHCACHE_COLD Result<PageId> add(const PageValues& page) {
        GLYPHCACHE_TRY(validate(page));
        if (pages_.size() == limits::pages)
            return Error(Errc::limit_exceeded, "the cache has %zu pages already", limits::pages);
        return append(page);
    }

    /// Whether an empty page could hold it.
    [[nodiscard]] bool could_hold(Size size, PageKind kind, bool doubled) const {
        for (const AtlasPage& page : pages_) {
            const Size room = doubled && may_double(page) ? page.values.largest : page.values.region.size();
            if (kind_of(page.values) == kind && fits(page.with_gutter(size), room)) return true;
        }
        return false;
    }

    /// Whether texels can be copied from the one to the other as they are, gutters included.
    [[nodiscard]] bool are_alike(PageId a, PageId b) const {
        return b == any_page || (pages_[a].values.format == pages_[b].values.format &&
                                 pages_[a].values.gutter == pages_[b].values.gutter);
    }

    /// A held slot in free room, if there is any.
    Place allocate(Size size, PageKind kind, PageId like = any_page) {
        for (PageId id = 0; id < pages_.size(); ++id) {
            AtlasPage& page = pages_[id];
            if (kind_of(page.values) != kind || !are_alike(id, like)) continue;
            const Rect rect = page.packer.find_free(page.with_gutter(size));
            if (!rect.empty()) return {id, page.packer.grid().add(rect, held_slot)};
        }
        return {};
    }
    GLYPHCACHE_NOINLINE void release(Place place) {
        pages_[place.page].packer.note_freed(rect(place).size());
        pages_[place.page].packer.grid().remove(place.slot);
    }

    /// With its gutter, from the region's corner.
    [[nodiscard]] Rect rect(Place place) const { return pages_[place.page].packer.grid().rect(place.slot); }
    [[nodiscard]] std::uint32_t owner(Place place) const { return pages_[place.page].packer.grid().owner(place.slot); }
    void set_owner(Place place, std::uint32_t owner) { pages_[place.page].packer.grid().set_owner(place.slot, owner); }

    /// Adds a page like one that allows it and is large enough.
    bool add_further_page(Size size, PageKind kind) {
        for (PageId id = 0; id < pages_.size() && pages_.size() < limits::pages; ++id) {
            AtlasPage& page = pages_[id];
            if (kind_of(page.values) != kind || page.values.most_pages <= 1 ||
                !fits(page.with_gutter(size), page.values.region.size()))
                continue;
            PageValues further = page.values;
            further.most_pages = 1;
            --page.values.most_pages;
            append(further);
            return true;
        }
        return false;
    }

    /// Doubles the shorter side of a page that allows it, or the side that `size` overflows.
    GLYPHCACHE_COLD bool double_page(Size size, PageKind kind) {
        for (AtlasPage& page : pages_) {
            PageValues& values = page.values;
            const Size needed = page.with_gutter(size);
            if (kind_of(values) != kind || !may_double(page) || !fits(needed, values.largest)) continue;
            Size doubled = values.size;
            const bool prefers_width =
                fits(needed, doubled) ? doubled.width <= doubled.height : needed.width > doubled.width;
            if (doubled.height == values.largest.height || (prefers_width && doubled.width < values.largest.width))
                doubled.width = lesser(2 * doubled.width, values.largest.width);
            else
                doubled.height = lesser(2 * doubled.height, values.largest.height);
            Image copy(pages_.allocator());
            static_cast<void>(copy.reset(doubled, values.format)); // validate() has passed the largest size
            copy_pixels(page.copy.view(), copy.view().part(values.region));
            page.copy = std::move(copy);
            page.packer.enlarge(doubled);
            values.size = doubled;
            values.region = {0, 0, doubled.width, doubled.height};
            invalidate(page);
            return true;
        }
        return false;
    }

    /// The texels of a picture and its gutter, to be filled by the caller. They are queued for upload.
    MutableImageView write(Place place, Size size) {
        AtlasPage& page = pages_[place.page];
        const Rect slot = page.packer.grid().rect(place.slot);
        const Size outer = page.with_gutter(size);
        const Rect rect{slot.x, slot.y, outer.width, outer.height};
        page.dirty.add(rect);
        page.written = enclosing(page.written, rect);
        return page.copy.view().part(rect);
    }

    /// Where a picture lies in the whole texture.
    [[nodiscard]] Rect texture_rect(Place place, Size size) const {
        const AtlasPage& page = pages_[place.page];
        const Rect slot = page.packer.grid().rect(place.slot);
        return {page.values.region.x + slot.x + page.values.gutter, page.values.region.y + slot.y + page.values.gutter,
                size.width, size.height};
    }

    [[nodiscard]] ImageView read(PageId page, Rect in_texture) const {
        const Rect region = pages_[page].values.region;
        return pages_[page].copy.view().part(
            {in_texture.x - region.x, in_texture.y - region.y, in_texture.width, in_texture.height});
    }

    [[nodiscard]] ImageView read_with_gutter(Place place) const {
        return pages_[place.page].copy.view().part(rect(place));
    }

    void invalidate() {
        for (AtlasPage& page : pages_) invalidate(page);
    }

    /// A rectangle leaves the queue only after `send` has taken it, so an exception from `send` loses nothing.
    FlushReport flush(const FlushValues& options, bool (*send)(void* context, const Upload&), void* context) {
        FlushReport report;
        if (options.row_alignment < 1 || options.row_alignment > limits::row_alignment)
            return {0, 0, 0, Errc::invalid_value};
        for (PageId id = 0; id < pages_.size(); ++id) {
            AtlasPage& page = pages_[id];
            if (options.whole_region && page.dirty.size() != 0) {
                page.dirty.clear();
                page.dirty.add({0, 0, page.values.region.width, page.values.region.height});
            }
            for (std::size_t index = page.dirty.size(); index-- > 0;) {
                const Upload upload = stage(id, page.dirty[index], static_cast<std::size_t>(options.row_alignment));
                if (!send(context, upload)) {
                    ++report.failed;
                    report.reason = Errc::backend_failed;
                    continue;
                }
                page.dirty.remove(index);
                ++report.uploads;
                report.bytes += upload.pitch * static_cast<std::size_t>(upload.rect.height);
            }
        }
        return report;
    }

    /// `rect` is in the region. The pixels last until the next call.
    Upload stage(PageId id, Rect rect, std::size_t alignment) {
        const AtlasPage& page = pages_[id];
        const ImageView texels = page.copy.view().part(rect);
        const std::size_t pitch = aligned_pitch(texels.row_bytes(), alignment);
        const std::uint8_t* pixels = texels.pixels;
        if (pitch != texels.pitch || pitch != texels.row_bytes()) {
            staging_.clear();
            staging_.resize_unwritten(pitch * static_cast<std::size_t>(rect.height));
            if (pitch != texels.row_bytes()) std::memset(staging_.data(), 0, staging_.size());
            copy_pixels(texels, {staging_.data(), rect.width, rect.height, pitch, texels.format});
            pixels = staging_.data();
        }
        const Rect in_texture{page.values.region.x + rect.x, page.values.region.y + rect.y, rect.width, rect.height};
        return {
            id, in_texture, pixels, pitch, texels.format, page.values.size, page.generation, page.values.holds_fields};
    }

private:
    static bool may_double(const AtlasPage& page) { return page.values.largest != page.values.size; }

    GLYPHCACHE_COLD static Result<void> validate(const PageValues& page) {
        const Size size = page.size;
        const Rect region = page.region;
        if (size.width < 1 || size.height < 1)
            return Error(Errc::invalid_value, "a page cannot be %dx%d texels", size.width, size.height);
        if (!fits(size, page.largest)) return Error(Errc::invalid_value, "a page's max_size is less than its size");
        if (!fits(page.largest, {limits::page_side, limits::page_side})) {
            return Error(Errc::limit_exceeded, "a page of %dx%d texels is past the limit of %d a side",
                         page.largest.width, page.largest.height, limits::page_side);
        }
        if (region.empty() || region.x < 0 || region.y < 0 ||
            !fits(region.size(), {size.width - region.x, size.height - region.y})) {
            return Error(Errc::invalid_value, "a region of %dx%d at (%d, %d) is empty, or leaves its %dx%d page",
                         region.width, region.height, region.x, region.y, size.width, size.height);
        }
        if (page.largest != size && region.size() != size)
            return Error(Errc::invalid_value, "a page with a region cannot have a max_size");
        if (page.format > PixelFormat::bgra8_premultiplied)
            return Error(Errc::invalid_value, "a page's format is none of PixelFormat's");
        GLYPHCACHE_TRY(validate_count("a page's gutter", page.gutter, 0, limits::gutter));
        GLYPHCACHE_TRY(validate_count("max_pages", page.most_pages, 1, static_cast<int>(limits::pages)));
        return validate_image_size(page.largest != size ? page.largest : region.size());
    }

    GLYPHCACHE_COLD PageId append(const PageValues& values) {
        AtlasPage& page = pages_.push_back(AtlasPage(values, pages_.allocator()));
        static_cast<void>(page.copy.reset(values.region.size(), values.format)); // validate() has passed the size
        has_kind_[index_of(kind_of(values))] = true;
        return static_cast<PageId>(pages_.size() - 1);
    }

    static void invalidate(AtlasPage& page) {
        if (++page.generation == 0) page.generation = 1;
        page.dirty.clear();
        if (!page.written.empty()) page.dirty.add(page.written);
    }

    Vector<AtlasPage> pages_;
    Vector<std::uint8_t> staging_;
    bool has_kind_[page_kinds] = {};
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
