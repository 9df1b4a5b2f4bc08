// The points of TrueType's simple glyphs, which stb_truetype unpacks once they are checked.
#pragma once

#include "../../api/source.hpp"
#include "stb.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Keeps the latest glyphs' points, since unpacking is slow, and accented letters are made of the same few glyphs.
class PointUnpacker {
public:
    explicit PointUnpacker(const Allocator& allocator) : decoder_(allocator), kept_(allocator), on_curve_(allocator) {}

    /// Writes `count` points, and 1 or 0 for each. False if `packed`, the glyph's flags and coordinates, is cut short.
    bool unpack(GlyphId glyph, Bytes packed, std::uint32_t count, Point* points, std::uint8_t* on_curve) {
        Place& place = places_[glyph % place_count];
        const bool is_kept = place.glyph == glyph && place.end >= count && place.end <= kept_.size();
        if (!is_kept) {
            if (!keep(packed, count)) return false;
            place = {glyph, static_cast<std::uint32_t>(kept_.size())};
        }
        std::memcpy(points, kept_.data() + (place.end - count), count * sizeof(Point));
        std::memcpy(on_curve, on_curve_.data() + (place.end - count), count);
        return true;
    }

private:
    static constexpr std::size_t place_count = 256;
    static constexpr std::size_t enough_points = 3072; // room for so many is not grown

    struct Place {
        GlyphId glyph = 0;
        std::uint32_t end = 0; ///< of its points in kept_
    };

    bool keep(Bytes packed, std::uint32_t count) {
        if (kept_.size() + count > greater(kept_.capacity(), enough_points)) {
            kept_.clear();
            for (Place& place : places_) place = {};
        }
        const std::size_t first = kept_.size();
        on_curve_.resize_unwritten(first + count);
        if (!copy_for_stb(packed, count, on_curve_.data() + first)) return false;
        const stb::Vertex* const vertices = decoder_.unpack_points(count);
        kept_.resize_unwritten(first + count);
        Point* const kept = kept_.data() + first;
        for (std::size_t i = 0; i < count; ++i)
            kept[i] = {static_cast<float>(vertices[i].x), static_cast<float>(vertices[i].y)};
        return true;
    }

    /// False unless `packed` holds all that its flags call for.
    bool copy_for_stb(Bytes packed, std::size_t count, std::uint8_t* on_curve) {
        constexpr unsigned is_on_curve = 0x01;
        constexpr unsigned repeats = 0x08;
        // An axis takes one byte if its flag "short" is set, or else two unless its flag "same" is.
        // So, by the flags' bits 1, 2, 4 and 5, a point takes:
        static constexpr std::uint8_t point_bytes[] = {4, 3, 3, 2, 0, 0, 0, 0, 2, 3, 1, 2, 0, 0,
                                                       0, 0, 2, 1, 3, 2, 0, 0, 0, 0, 0, 1, 1, 2};
        std::uint8_t* copy = decoder_.input(5 * count);
        const std::uint8_t* next = packed.begin();
        std::size_t coordinate_bytes = 0;
        unsigned flags = 0;
        unsigned repeats_left = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (repeats_left != 0) {
                --repeats_left;
            } else {
                if (next == packed.end()) return false;
                flags = *next++;
                if (flags & repeats) {
                    if (next == packed.end()) return false;
                    repeats_left = *next++;
                }
            }
            on_curve[i] = static_cast<std::uint8_t>(flags & is_on_curve);
            copy[i] = static_cast<std::uint8_t>((flags & ~repeats) | is_on_curve);
            coordinate_bytes += point_bytes[flags >> 1 & 0x1BU];
        }
        if (coordinate_bytes > static_cast<std::size_t>(packed.end() - next)) return false;
        std::memcpy(copy + count, next, coordinate_bytes);
        return true;
    }

    stb::Decoder decoder_;
    Vector<Point> kept_;
    Vector<std::uint8_t> on_curve_;
    Place places_[place_count];
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
