// Closed contours of straight edges in fixed point, kept inside a picture and within the limits on work.
#pragma once

#include "../core/geometry.hpp"
#include "../core/limits.hpp"
#include "../core/result.hpp"
#include "../core/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Positions count 4096ths of a pixel. Sums of whole numbers are exact, so a closed contour leaves nothing behind.
inline constexpr int subpixel_bits = 12;
inline constexpr int subpixels = 1 << subpixel_bits;

struct Corner {
    int x = 0;
    int y = 0;
};

struct Edge {
    Corner from;
    Corner to;
};

class Polygon {
public:
    struct Measures {
        std::int64_t width_travelled = 0;
        std::int64_t height_travelled = 0;
        std::int64_t doubled_area = 0; ///< positive if clockwise on the screen; in subpixels times 64ths of a pixel

        [[nodiscard]] std::int64_t length() const { return width_travelled + height_travelled; }
    };

    explicit Polygon(const Allocator& allocator) : edges_(allocator) {}

    /// Begins anew, in a picture of this size.
    void reset(Size size) {
        edges_.clear();
        size_ = size;
        corner_ = {static_cast<float>(size.width * subpixels), static_cast<float>(size.height * subpixels)};
        start_ = pen_ = {};
    }

    /// Points are in subpixels and finite. One outside the picture is moved to its border.
    void move_to(Point to) {
        close();
        start_ = pen_ = confined(to);
    }
    GLYPHCACHE_INLINE void line_to(Point to) { add(confined(to)); }

    /// Whoever adds edges stops at this, and finish() then refuses.
    [[nodiscard]] bool overflowed() const { return edges_.size() > limits::outline_edges; }

    /// Closes the last contour, and measures them all.
    GLYPHCACHE_NOINLINE Result<void> finish() {
        close();
        Measures sum;
        for (const Edge& edge : edges_) {
            const int across = edge.to.x - edge.from.x;
            const int down = edge.to.y - edge.from.y;
            sum.width_travelled += greater(across, -across);
            sum.height_travelled += greater(down, -down);
            sum.doubled_area += std::int64_t{(edge.from.x + edge.to.x) >> (subpixel_bits - 6)} * down;
        }
        measures_ = sum;
        if (overflowed() || sum.length() > std::int64_t{limits::outline_length} * subpixels) {
            return Error(Errc::limit_exceeded,
                         "a glyph's outline is past the limit of %zu edges or %zu pixels of length",
                         limits::outline_edges, limits::outline_length);
        }
        return {};
    }

    /// A contour ends with the first edge that returns to its start.
    [[nodiscard]] View<const Edge> edges() const { return edges_; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Point corner() const { return corner_; }
    [[nodiscard]] const Measures& measures() const { return measures_; }

private:
    [[nodiscard]] Corner confined(Point point) const {
        return {static_cast<int>(clamped(point.x, 0.0F, corner_.x)),
                static_cast<int>(clamped(point.y, 0.0F, corner_.y))};
    }
    GLYPHCACHE_INLINE void add(Corner to) {
        edges_.push_back({pen_, to});
        pen_ = to;
    }
    GLYPHCACHE_NOINLINE void close() {
        if (pen_.x != start_.x || pen_.y != start_.y) add(start_);
    }

    Vector<Edge> edges_;
    Size size_;
    Point corner_;
    Corner start_;
    Corner pen_;
    Measures measures_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
