// TrueType outlines. stb_truetype unpacks the points of each simple glyph once they are checked. Joining them is ours:
// stb scales a component twice, cannot match points, ignores the side bearing, rounds implied points down, and reads
// past a contour of one point.
#pragma once

#include "metrics.hpp"
#include "stb.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class TrueTypeOutlines {
public:
    explicit TrueTypeOutlines(const Allocator& allocator)
        : decoder_(allocator), points_(allocator), on_curve_(allocator), contour_ends_(allocator) {}

    GLYPHCACHE_COLD Result<void> open(const Directory& directory, const HorizontalMetrics& metrics,
                                      std::uint32_t glyph_count) {
        glyf_ = directory.table("glyf");
        loca_ = directory.table("loca");
        metrics_ = metrics;
        glyph_count_ = glyph_count;
        long_offsets_ = directory.table("head").u16(50) != 0;
        if (loca_.size() / (long_offsets_ ? 4 : 2) < glyph_count)
            return damaged_table("loca", loca_.empty() ? "is missing" : "has fewer glyphs than 'maxp' says");
        return {};
    }
    [[nodiscard]] bool is_open() const { return !loca_.empty(); }

    Fault append(GlyphId glyph, Path& path, Budget& budget) {
        points_.clear();
        on_curve_.clear();
        contour_ends_.clear();
        float origin = 0;
        if (const Fault fault = gather(glyph, 0, origin, budget)) return fault;
        for (Point& point : points_) point = {point.x - origin, -point.y};
        std::size_t first = 0;
        for (const std::size_t end : contour_ends_) {
            // Fewer points enclose nothing: they are anchors, or stand in for a bitmap's bounds.
            if (end - first >= 3) append_contour(points_.data() + first, on_curve_.data() + first, end - first, path);
            first = end;
        }
        return nullptr;
    }

private:
    static constexpr Fault cut_short = "its data in 'glyf' is cut short";
    static constexpr std::size_t header_bytes = 10;

    /// Adds the glyph's points, with y up. `origin` is the x at which the pen stands among them.
    GLYPHCACHE_NOINLINE Fault gather(std::uint64_t glyph, int depth, float& origin, Budget& budget) {
        if (glyph >= glyph_count_) return "it is made of a glyph that the font lacks";
        const std::size_t start = long_offsets_ ? loca_.u32(4 * glyph) : 2 * loca_.u16(2 * glyph);
        const std::size_t end = long_offsets_ ? loca_.u32(4 * glyph + 4) : 2 * loca_.u16(2 * glyph + 2);
        origin = -static_cast<float>(metrics_.left_bearing(glyph));
        if (start == end || start == glyf_.size()) return nullptr;
        // As in FreeType, a glyph whose end makes no sense may run to the end of the table.
        const Reader data = start < end && end <= glyf_.size() ? glyf_.part(start, end - start) : glyf_.from(start);
        if (data.size() < header_bytes) return data.empty() ? "'loca' puts it outside 'glyf'" : cut_short;
        origin += static_cast<float>(data.i16(2));
        const std::int32_t contours = data.i16(0);
        if (contours < 0) return gather_components(data, depth, origin, budget);
        return contours == 0 ? nullptr : gather_simple(data, static_cast<std::size_t>(contours), budget);
    }

    Fault gather_simple(Reader data, std::size_t contours, Budget& budget) {
        const std::size_t first = points_.size();
        const std::size_t instructions_at = header_bytes + 2 * contours;
        const Bytes packed = data.from(instructions_at + 2 + data.u16(instructions_at)).bytes();
        if (packed.empty()) return cut_short;
        std::uint32_t count = 0;
        for (std::size_t at = header_bytes; at < instructions_at; at += 2) {
            const std::uint32_t end = data.u16(at) + 1;
            if (end <= count) return "its contours in 'glyf' are out of order";
            count = end;
            contour_ends_.push_back(first + end);
        }
        if (!budget.spend_points(count)) return Budget::no_points;
        points_.resize_unwritten(first + count);
        on_curve_.resize_unwritten(first + count);
        if (!copy_for_stb(packed, count, on_curve_.data() + first)) return cut_short;
        const stb::Vertex* vertices = decoder_.unpack_points(count);
        Point* points = points_.data() + first;
        for (std::size_t i = 0; i < count; ++i)
            points[i] = {static_cast<float>(vertices[i].x), static_cast<float>(vertices[i].y)};
        return nullptr;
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

    /// One record of a composite glyph.
    struct Component {
        enum : std::uint32_t {
            has_word_arguments = 0x1,
            arguments_are_offsets = 0x2,
            has_scale = 0x8,
            has_successor = 0x20,
            has_two_scales = 0x40,
            has_matrix = 0x80,
            lends_metrics = 0x200,
            scales_offset = 0x800,
        };

        GLYPHCACHE_COLD explicit Component(Reader record) : flags(record.u16(0)), glyph(record.u16(2)) {
            const bool words = (flags & has_word_arguments) != 0;
            parent_point = words ? record.u16(4) : record.u8(4);
            own_point = words ? record.u16(6) : record.u8(5);
            bytes = words ? 8 : 6;
            const auto next_scale = [&] { return static_cast<float>(record.i16((bytes += 2) - 2)) / 16384; };
            if (flags & has_scale) {
                matrix.xx = matrix.yy = next_scale();
            } else if (flags & has_two_scales) {
                matrix.xx = next_scale();
                matrix.yy = next_scale();
            } else if (flags & has_matrix) {
                matrix = {next_scale(), next_scale(), next_scale(), next_scale()};
            }
            if (!(flags & arguments_are_offsets)) return;
            matrix.dx = static_cast<float>(words ? record.i16(4) : record.i8(4));
            matrix.dy = static_cast<float>(words ? record.i16(6) : record.i8(5));
            if (flags & scales_offset) {
                matrix.dx *= std::sqrt(matrix.xx * matrix.xx + matrix.xy * matrix.xy);
                matrix.dy *= std::sqrt(matrix.yy * matrix.yy + matrix.yx * matrix.yx);
            }
        }

        std::uint32_t flags;
        GlyphId glyph;
        std::size_t parent_point = 0; ///< these two meet, unless the arguments are offsets
        std::size_t own_point = 0;
        Matrix matrix;
        std::size_t bytes = 0;
    };

    GLYPHCACHE_COLD Fault gather_components(Reader data, int depth, float& origin, Budget& budget) {
        constexpr std::size_t steps_per_component = 32;
        if (depth == limits::glyph_nesting)
            return "its components nest deeper than limits::glyph_nesting, or in a circle";
        const std::size_t first = points_.size();
        for (std::size_t at = header_bytes;;) {
            const Component component(data.from(at));
            if (!data.has(at, component.bytes)) return cut_short;
            at += component.bytes;
            if (!budget.spend_steps(steps_per_component)) return Budget::no_steps;

            const std::size_t own_first = points_.size();
            float own_origin = 0;
            if (const Fault fault = gather(component.glyph, depth + 1, own_origin, budget)) return fault;
            if (component.flags & Component::lends_metrics) origin = own_origin;
            const View<Point> own(points_.data() + own_first, points_.size() - own_first);
            if (!component.matrix.apply(own)) return Matrix::too_far;
            if (!(component.flags & Component::arguments_are_offsets) && !own.empty()) {
                if (component.parent_point >= own_first - first || component.own_point >= own.size())
                    return "a component is attached by a point that is not there";
                const Point to = points_[first + component.parent_point];
                const Point from = own[component.own_point];
                if (!Matrix{1, 0, 0, 1, to.x - from.x, to.y - from.y}.apply(own)) return Matrix::too_far;
            }
            if (!(component.flags & Component::has_successor)) return nullptr;
        }
    }

    /// Between two points off the curve, one on it is implied halfway.
    static void append_contour(const Point* points, const std::uint8_t* on_curve, std::size_t count, Path& path) {
        const auto curve_end = [&](std::size_t control, std::size_t next) {
            const Point to = points[next];
            return on_curve[next] ? to : Point{(points[control].x + to.x) / 2, (points[control].y + to.y) / 2};
        };
        const std::size_t last = count - 1;
        path.move_to(on_curve[0] ? points[0] : curve_end(0, last));
        for (std::size_t i = 0; i < count; ++i) {
            if (!on_curve[i])
                path.quadratic_to(points[i], curve_end(i, i == last ? 0 : i + 1));
            else if (i != 0 && on_curve[i - 1])
                path.line_to(points[i]);
        }
    }

    Reader glyf_;
    Reader loca_;
    HorizontalMetrics metrics_;
    std::uint32_t glyph_count_ = 0;
    bool long_offsets_ = false;
    stb::Decoder decoder_;
    Vector<Point> points_;
    Vector<std::uint8_t> on_curve_;
    Vector<std::size_t> contour_ends_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
