// Closed contours of straight edges, in fixed point and inside a picture.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/geometry.hpp"
#include "../api/limits.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Positions count 4096ths of a pixel. Sums of whole numbers are exact, so a closed contour leaves nothing behind.
inline constexpr int subpixel_bits = 12;
inline constexpr int subpixels = 1 << subpixel_bits;

/// Clamps to between 0 and `high` by the bits, which catches NaN even under -ffast-math.
inline float confine(float value, float high) {
    return bit_cast<float>(clamped(bit_cast<std::int32_t>(value), 0, bit_cast<std::int32_t>(high)));
}

struct FixedPoint {
    int x = 0;
    int y = 0;
};

/// Which winding numbers are inside, as seen on the screen. Each way round is counted by itself.
enum class Encloses : std::uint8_t { clockwise = 1, anticlockwise = 2, either_way = 3 };

/// Edge `i` runs from vertex `i` to the next. The coordinates lie in two arrays, for kernels that take four at a time.
class Polygon {
public:
    static constexpr std::size_t closing_vertices = 4;

    /// Its edges. Vertex `end` is the first again, and so are the three after it.
    struct Contour {
        std::size_t first = 0;
        std::size_t end = 0;
        Encloses encloses = Encloses::either_way;
    };

    explicit Polygon(const Allocator& allocator) : xs_(allocator), ys_(allocator), contours_(allocator) {}

    /// Begins anew, in a picture of this size.
    void reset(Size size) {
        contours_.clear();
        size_ = size;
        first_ = count_ = 0;
    }

    /// Makes room for `count` vertices in all and a few to spare, for the caller to write. False past the limit.
    [[nodiscard]] bool reserve(std::uint64_t count) {
        return GLYPHCACHE_LIKELY(count + closing_vertices <= xs_.size()) || grow(count);
    }
    /// The same for `count` more, which then belong to the open contour.
    [[nodiscard]] bool extend(std::size_t count) { return reserve(count_ += count); }

    void close_contour(Encloses encloses = Encloses::either_way) {
        if (count_ != first_) close_contour_at(count_, encloses);
    }
    /// Closes a contour whose vertices were written up to `end`. Returns where the next begins.
    std::size_t close_contour_at(std::size_t end, Encloses encloses = Encloses::either_way) {
        const FixedPoint start = vertex(first_);
        for (std::size_t i = 0; i < closing_vertices; ++i) xs()[end + i] = start.x;
        for (std::size_t i = 0; i < closing_vertices; ++i) ys()[end + i] = start.y;
        contours_.push_back({first_, end, encloses});
        return first_ = count_ = end + closing_vertices;
    }

    [[nodiscard]] Size size() const { return size_; }
    /// The picture's bottom right.
    [[nodiscard]] Point corner() const {
        return {static_cast<float>(size_.width * subpixels), static_cast<float>(size_.height * subpixels)};
    }
    [[nodiscard]] View<const Contour> contours() const { return contours_; }
    [[nodiscard]] std::size_t vertex_count() const { return count_; }
    [[nodiscard]] FixedPoint vertex(std::size_t index) const { return {xs()[index], ys()[index]}; }
    [[nodiscard]] int* xs() { return xs_.data(); }
    [[nodiscard]] int* ys() { return ys_.data(); }
    [[nodiscard]] const int* xs() const { return xs_.data(); }
    [[nodiscard]] const int* ys() const { return ys_.data(); }

private:
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool grow(std::uint64_t count) {
        if (count > limits::outline_length) return false;
        xs_.resize_unwritten(
            lesser(static_cast<std::size_t>(count + count / 8 + 256), limits::outline_length + closing_vertices));
        ys_.resize_unwritten(xs_.size());
        return true;
    }

    Vector<int> xs_;
    Vector<int> ys_;
    Vector<Contour> contours_;
    Size size_;
    std::size_t first_ = 0; // of the open contour
    std::size_t count_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
