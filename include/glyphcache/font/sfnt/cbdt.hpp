// Colour glyphs that are bitmaps: `CBLC` finds them, and `CBDT` holds them.
#pragma once

#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

struct ColourBitmap {
    Reader data;         ///< empty if the glyph has no bitmap
    bool is_png = false; ///< otherwise premultiplied BGRA
    ImagePlacement placement;
};

class ColourBitmaps {
public:
    GLYPHCACHE_COLD Result<void> open(Reader cblc, Reader cbdt, float units_per_em) {
        cblc_ = cblc;
        cbdt_ = cbdt;
        units_per_em_ = units_per_em;
        if (cblc.empty()) return damaged_table("CBLC", "is missing");
        strikes_ = cblc.part(8, std::uint64_t{strike_bytes} * cblc.u32(4));
        if (strikes_.empty()) return damaged_table("CBLC", "lists no sizes, or is cut short");
        return {};
    }
    [[nodiscard]] bool is_open() const { return !strikes_.empty(); }
    [[nodiscard]] bool has_several_sizes() const { return strikes_.size() > strike_bytes; }

    /// Among the sizes that have the glyph, takes the smallest that needs no enlarging, or else the largest.
    GLYPHCACHE_COLD Fault find(GlyphId glyph, float size_px, Budget budget, ColourBitmap& bitmap) const {
        Location best;
        Reader best_strike;
        for (std::size_t at = 0; at < strikes_.size(); at += strike_bytes) {
            if (!budget.spend_steps(strike_bytes)) return Budget::no_steps;
            const Reader strike = strikes_.part(at, strike_bytes);
            const auto size = static_cast<float>(strike.u8(45));
            const auto best_size = static_cast<float>(best_strike.u8(45));
            const bool is_better =
                best_strike.empty() || (best_size < size_px ? size > best_size : size >= size_px && size < best_size);
            if (!is_better) continue;
            Location location;
            if (const Fault fault = locate(glyph, strike, budget, location)) return fault;
            if (location.data.empty()) continue;
            best = location;
            best_strike = strike;
        }
        return best_strike.empty() ? nullptr : read(best, best_strike, bitmap);
    }

private:
    static constexpr std::size_t strike_bytes = 48;

    struct Location {
        Reader data;
        Reader shared_metrics; ///< where all the glyphs of a subtable have the same
        std::uint32_t image_format = 0;
    };

    GLYPHCACHE_COLD Fault locate(GlyphId glyph, Reader strike, Budget& budget, Location& location) const {
        const Reader list = cblc_.from(strike.u32(0));
        const std::uint64_t list_bytes = 8 * std::uint64_t{strike.u32(8)};
        if (!list.has(0, list_bytes)) return "its size's list in 'CBLC' is cut short";
        for (std::uint64_t at = 0; at < list_bytes; at += 8) {
            if (!budget.spend_steps(1)) return Budget::no_steps;
            if (glyph >= list.u16(at) && glyph <= list.u16(at + 2))
                return locate_in_subtable(glyph, glyph - list.u16(at), list.from(list.u32(at + 4)), location);
        }
        return nullptr;
    }

    GLYPHCACHE_COLD Fault locate_in_subtable(GlyphId glyph, std::uint64_t index, Reader subtable,
                                             Location& location) const {
        constexpr Fault malformed = "its entry in 'CBLC' is malformed or cut short";
        const std::uint32_t format = subtable.u16(0);
        if (format == 4 || format == 5) { // these list their glyphs
            const Reader glyphs = subtable.from(format == 4 ? 12 : 24);
            const Reader record = record_of(glyph, glyphs, subtable.u32(format == 4 ? 8 : 20), format == 4 ? 4 : 2);
            if (record.empty()) return nullptr;
            index = static_cast<std::size_t>(record.bytes().data() - glyphs.bytes().data()) / record.size();
        }
        std::uint64_t start = 0;
        std::uint64_t end = 0;
        if (format == 1 && subtable.has(8 + 4 * index, 8)) {
            start = subtable.u32(8 + 4 * index);
            end = subtable.u32(12 + 4 * index);
        } else if (format == 3 && subtable.has(8 + 2 * index, 4)) {
            start = subtable.u16(8 + 2 * index);
            end = subtable.u16(10 + 2 * index);
        } else if (format == 4 && subtable.has(12 + 4 * index, 8)) {
            start = subtable.u16(14 + 4 * index);
            end = subtable.u16(18 + 4 * index);
        } else if ((format == 2 || format == 5) && subtable.has(0, 20)) {
            start = index * subtable.u32(8);
            end = start + subtable.u32(8);
            location.shared_metrics = subtable.part(12, 8);
        } else {
            return malformed;
        }
        location.image_format = subtable.u16(2);
        location.data = cbdt_.part(subtable.u32(4) + start, end - start);
        return location.data.empty() && start != end ? "its bitmap lies outside 'CBDT'" : nullptr;
    }

    GLYPHCACHE_COLD Fault read(const Location& location, Reader strike, ColourBitmap& bitmap) const {
        const std::uint32_t format = location.image_format;
        const bool has_small_metrics = format == 1 || format == 2 || format == 17;
        const bool has_big_metrics = format == 6 || format == 7 || format == 18;
        const std::size_t metrics_bytes = has_small_metrics ? 5 : has_big_metrics ? 8 : 0;
        bitmap.is_png = format >= 17;
        if ((metrics_bytes == 0 && format != 5 && format != 19) || (!bitmap.is_png && strike.u8(46) != 32))
            return "its bitmap in 'CBDT' is neither a PNG nor plain BGRA";
        // Both kinds begin with the height, the width and the two bearings.
        const Reader metrics = metrics_bytes == 0 ? location.shared_metrics : location.data.part(0, metrics_bytes);
        if (metrics.empty() || strike.u8(44) == 0 || strike.u8(45) == 0) return "its bitmap has no metrics";
        const std::uint32_t height = metrics.u8(0);
        const std::uint32_t width = metrics.u8(1);
        if (width == 0 || height == 0) return nullptr;

        const Reader rest = location.data.from(metrics_bytes);
        bitmap.data = bitmap.is_png ? rest.part(4, rest.u32(0)) : rest.part(0, std::uint64_t{4} * width * height);
        if (bitmap.data.empty()) return "its bitmap in 'CBDT' is cut short";
        // This keeps any other kind of file, and any large picture, away from the decoder.
        const Reader& png = bitmap.data;
        if (bitmap.is_png && (png.u32(0) != make_tag("\x89PNG") || png.u32(12) != make_tag("IHDR") ||
                              png.u32(16) != width || png.u32(20) != height)) {
            return "its bitmap is not a PNG of the size that its metrics give";
        }
        const float unit_x = units_per_em_ / static_cast<float>(strike.u8(44));
        const float unit_y = units_per_em_ / static_cast<float>(strike.u8(45));
        const Size size{static_cast<int>(width), static_cast<int>(height)};
        const Box box = to_box({metrics.i8(2), -metrics.i8(3), size.width, size.height});
        bitmap.placement.box = {box.left * unit_x, box.top * unit_y, box.right * unit_x, box.bottom * unit_y};
        bitmap.placement.size = size;
        bitmap.placement.own_colours = true;
        return nullptr;
    }

    Reader cblc_;
    Reader cbdt_;
    Reader strikes_;
    float units_per_em_ = 0;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
