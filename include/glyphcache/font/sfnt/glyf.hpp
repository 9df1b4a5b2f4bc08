// TrueType outlines. Joining the points is ours: stb_truetype scales a component twice, cannot match points, ignores
// the side bearing, rounds implied points down, and reads past a contour of one point.
#pragma once

#include "glyf_points.hpp"
#include "metrics.hpp"
#include "variator.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class TrueTypeOutlines {
public:
    explicit TrueTypeOutlines(const Allocator& allocator)
        : unpacker_(allocator), points_(allocator), on_curve_(allocator), contour_ends_(allocator) {}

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

    /// `variator` must outlive this.
    void vary(Variator* variator) { variator_ = variator; }

    Fault find_pens(GlyphId glyph, Pens& pens, Budget& budget) {
        points_.clear();
        on_curve_.clear();
        contour_ends_.clear();
        return gather(glyph, 0, pens, budget);
    }

    /// `data` is a composite glyph's.
    static std::size_t count_components(Reader data) {
        std::size_t count = 1;
        for (std::size_t at = header_bytes; (data.u16(at) & Component::has_successor) != 0; ++count)
            at += Component(data.from(at), {}).bytes;
        return count;
    }

    Fault append(GlyphId glyph, Path& path, Budget& budget) {
        Pens pens;
        if (const Fault fault = find_pens(glyph, pens, budget)) return fault;
        const float origin = pens.origin;
        for (Point& point : points_) point = {point.x - origin, -point.y};
        PathWriter writer(path, points_.size() + contour_ends_.size(), 2 * points_.size() + contour_ends_.size());
        std::size_t first = 0;
        for (const std::size_t end : contour_ends_) {
            // Fewer points enclose nothing: they are anchors, or stand in for a bitmap's bounds.
            if (end - first >= 3) append_contour(points_.data() + first, on_curve_.data() + first, end - first, writer);
            first = end;
        }
        return nullptr;
    }

private:
    static constexpr Fault cut_short = "its data in 'glyf' is cut short";
    static constexpr std::size_t header_bytes = 10;

    /// Adds the glyph's points, with y up.
    GLYPHCACHE_NOINLINE Fault gather(std::uint64_t glyph, int depth, Pens& pens, Budget& budget) {
        if (glyph >= glyph_count_) return "it is made of a glyph that the font lacks";
        const std::size_t start = long_offsets_ ? loca_.u32(4 * glyph) : 2 * loca_.u16(2 * glyph);
        const std::size_t end = long_offsets_ ? loca_.u32(4 * glyph + 4) : 2 * loca_.u16(2 * glyph + 2);
        pens.origin = -static_cast<float>(metrics_.left_bearing(glyph));
        const auto id = static_cast<GlyphId>(glyph);
        if (start == end || start == glyf_.size()) return vary_points(id, {}, {}, pens, budget);
        // As in FreeType, a glyph whose end makes no sense may run to the end of the table.
        const Reader data = start < end && end <= glyf_.size() ? glyf_.part(start, end - start) : glyf_.from(start);
        if (data.size() < header_bytes) return data.empty() ? "'loca' puts it outside 'glyf'" : cut_short;
        pens.origin += static_cast<float>(data.i16(2));
        const std::int32_t contours = data.i16(0);
        if (contours < 0) return gather_components(id, data, depth, pens, budget);
        const std::size_t first = points_.size();
        const auto count = static_cast<std::size_t>(contours);
        if (const Fault fault = count == 0 ? nullptr : gather_simple(id, data, count, budget)) return fault;
        const Reader contour_ends({data.bytes().data() + header_bytes, 2 * count});
        return vary_points(id, {points_.data() + first, points_.size() - first}, contour_ends, pens, budget);
    }

    Fault vary_points(GlyphId glyph, View<Point> points, Reader contour_ends, Pens& pens, Budget& budget) {
        return variator_ ? variator_->move_points(glyph, points, contour_ends, pens, budget) : nullptr;
    }

    Fault gather_simple(GlyphId glyph, Reader data, std::size_t contours, Budget& budget) {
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
        return unpacker_.unpack(glyph, packed, count, points_.data() + first, on_curve_.data() + first) ? nullptr
                                                                                                        : cut_short;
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

        GLYPHCACHE_COLD Component(Reader record, Point delta) : flags(record.u16(0)), glyph(record.u16(2)) {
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
            moves = (flags & (has_scale | has_two_scales | has_matrix)) != 0 || parent_point != 0 || own_point != 0 ||
                    delta != Point();
            if (!(flags & arguments_are_offsets)) return;
            matrix.dx = static_cast<float>(words ? record.i16(4) : record.i8(4)) + delta.x;
            matrix.dy = static_cast<float>(words ? record.i16(6) : record.i8(5)) + delta.y;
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
        bool moves = false; ///< whether `matrix` need be applied; for the letter under an accent it seldom does
        std::size_t bytes = 0;
    };

    GLYPHCACHE_COLD Fault gather_components(GlyphId glyph, Reader data, int depth, Pens& pens, Budget& budget) {
        constexpr std::size_t steps_per_component = 32;
        if (depth == limits::glyph_nesting)
            return "its components nest deeper than limits::glyph_nesting, or in a circle";
        const std::size_t first = points_.size();
        const Point* delta = nullptr;
        if (const Fault fault =
                variator_ ? variator_->move_components(glyph, data, depth, delta, pens, budget) : nullptr)
            return fault;
        for (std::size_t at = header_bytes;;) {
            const Component component(data.from(at), delta ? *delta++ : Point());
            if (!data.has(at, component.bytes)) return cut_short;
            at += component.bytes;
            if (!budget.spend_steps(steps_per_component)) return Budget::no_steps;

            const std::size_t own_first = points_.size();
            Pens own_pens;
            if (const Fault fault = gather(component.glyph, depth + 1, own_pens, budget)) return fault;
            if (component.flags & Component::lends_metrics) pens = own_pens;
            const View<Point> own(points_.data() + own_first, points_.size() - own_first);
            if (!budget.spend_steps(own.size() / 2)) return Budget::no_steps;
            if (component.moves && !component.matrix.apply(own)) return Matrix::too_far;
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

    /// Between two points off the curve, one on it is implied halfway. Which points are on it follows no pattern that a
    /// branch predictor could learn, so arithmetic does the choosing.
    static void append_contour(const Point* points, const std::uint8_t* on_curve, std::size_t count, PathWriter& path) {
        const auto curve_end = [&](std::size_t control, std::size_t next) {
            const Point from = points[control + (next - control) * on_curve[next]];
            return Point{(from.x + points[next].x) / 2, (from.y + points[next].y) / 2};
        };
        Path::Verb* verb = path.verb;
        Point* point = path.point;
        *verb++ = Path::Verb::move;
        *point++ = on_curve[0] ? points[0] : curve_end(0, count - 1);
        std::size_t follows_curve = 1; // then a point on the curve has been written already
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t is_control = on_curve[i] ^ 1U;
            const std::size_t verbs = is_control | (follows_curve ^ 1U);
            const Point end = curve_end(i, i + 1 == count ? 0 : i + 1);
            point[0] = points[i];
            point[1] = end;
            *verb = static_cast<Path::Verb>(static_cast<std::size_t>(Path::Verb::line) + is_control);
            point += verbs + is_control;
            verb += verbs;
            follows_curve = is_control;
        }
        path.verb = verb;
        path.point = point;
    }

    Reader glyf_;
    Reader loca_;
    HorizontalMetrics metrics_;
    std::uint32_t glyph_count_ = 0;
    bool long_offsets_ = false;
    Variator* variator_ = nullptr;
    PointUnpacker unpacker_;
    Vector<Point> points_;
    Vector<std::uint8_t> on_curve_;
    Vector<std::size_t> contour_ends_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
