// Which texture each page has, whose it is, and when it must be made again.
#pragma once

#include "array.hpp"

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// A longer run takes several calls, which keeps every count within an int.
inline constexpr std::size_t quads_in_a_call = std::size_t{1} << 20;

/// Calls `piece(first, count)` for each part of a run, until one returns false.
template <class PieceFn> bool for_each_piece(const Run& run, std::size_t most, PieceFn&& piece) {
    for (std::size_t done = 0; done < run.count; done += most) {
        if (!piece(run.first + done, run.count - done < most ? run.count - done : most)) return false;
    }
    return true;
}

/// Whether an adopted texture's handle is the host's own, or holds something of the back end's that must be destroyed.
enum class Adopted : std::uint8_t { borrowed, wrapped };

/// `Handle{}` is no texture. A `destroy(Handle)` is never given a borrowed one.
template <class Handle, Adopted adopted_are = Adopted::borrowed> class PageTextures {
public:
    struct Slot {
        Handle texture{};
        Size size;
        std::uint32_t generation = 0;
        bool adopted = false;
        PixelFormat format = PixelFormat::rgba8; // unless adopted
        bool holds_fields = false;
    };

    explicit PageTextures(const Allocator& allocator) : slots_(allocator) {}

    Slot operator[](PageId page) const { return page < slots_.size() ? slots_[page] : Slot(); }

    /// For a Handle that has a `filter`. Distances are always read between texels.
    [[nodiscard]] Filter filter_of(PageId page) const {
        return slots_[page].holds_fields ? Filter::linear : slots_[page].texture.filter;
    }

    template <class UploadFn> FlushReport flush(Cache& cache, const FlushOptions& options, UploadFn&& upload) {
        if (std::exchange(lacks_old_uploads_, false)) cache.invalidate();
        last_error_ = {};
        return cache.flush(upload, options);
    }

    /// The texture that is to take an upload, from `Result<Handle> make()` if the page has a new generation.
    template <class MakeFn, class DestroyFn>
    Result<Handle> texture_for(const Upload& region, MakeFn&& make, DestroyFn&& destroy) {
        GLYPHCACHE_TRY(validate_id(region.page));
        Slot& slot = slots_.grow(region.page + 1)[region.page];
        if (slot.adopted && slot.size != region.texture_size) {
            return Error(Errc::invalid_value, "page %u is %dx%d texels, but the texture adopted for it is %dx%d",
                         static_cast<unsigned>(region.page), region.texture_size.width, region.texture_size.height,
                         slot.size.width, slot.size.height);
        }
        const bool fits = slot.size == region.texture_size && slot.format == region.format;
        slot.holds_fields = region.holds_fields;
        if (slot.adopted || (fits && slot.generation == region.generation)) return slot.texture;
        drop(slot, destroy);
        Result<Handle> made = make();
        if (made) slot = {*made, region.texture_size, region.generation, false, region.format, region.holds_fields};
        return made;
    }

    template <class DestroyFn> Result<void> adopt(PageId page, Handle texture, Size size, DestroyFn&& destroy) {
        GLYPHCACHE_TRY(validate_id(page));
        Slot& slot = slots_.grow(page + 1)[page];
        if (slot.texture != texture) drop(slot, destroy);
        slot = {texture, size, 0, true};
        lacks_old_uploads_ = true;
        return {};
    }

    template <class DestroyFn> void clear(DestroyFn&& destroy) {
        for (Slot& slot : slots_) drop(slot, destroy);
        lacks_old_uploads_ = true;
    }

    template <class BatchType> Result<void> validate(const BatchType& batch) const {
        for (const Run& run : batch.runs()) {
            if ((*this)[run.page].texture != Handle{}) continue;
            return Error(Errc::no_page, "page %u has no texture: flush after drawing, and see that it is complete",
                         static_cast<unsigned>(run.page));
        }
        return {};
    }

    /// Keeps the cause of a refused upload, since the cache's callback can only say no.
    bool note(const Result<void>& uploaded) {
        if (!uploaded) last_error_ = uploaded;
        return uploaded.ok();
    }
    [[nodiscard]] const Result<void>& last_error() const { return last_error_; }

private:
    static Result<void> validate_id(PageId page) {
        if (page < limits::pages) return {};
        return Error(Errc::limit_exceeded, "page %u is past the limit of %zu pages", static_cast<unsigned>(page),
                     limits::pages);
    }

    template <class DestroyFn> static void drop(Slot& slot, DestroyFn& destroy) {
        if (slot.texture != Handle{} && (!slot.adopted || adopted_are == Adopted::wrapped)) destroy(slot.texture);
        slot = {};
    }

    Array<Slot> slots_;
    Result<void> last_error_;
    bool lacks_old_uploads_ = true; // the cache may have had another back end before this one
};

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache
