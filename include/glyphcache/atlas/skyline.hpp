// Where the next rectangle goes, as an area fills from the top down.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/geometry.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The skyline method (Jylänki, "A Thousand Ways to Pack the Bin", 2010), with a depth for each column. A search goes
/// on to the right from where the last one ended, and takes the first position that is no deeper than a level. Each
/// width of rectangle has its own level, which sinks when a search finds nothing.
class Skyline {
public:
    explicit Skyline(const Allocator& allocator) : depths_(allocator), levels_(allocator) {}

    /// Starts again at the top of an area of this size.
    GLYPHCACHE_NOINLINE void reset(Size size) {
        depths_.clear();
        enlarge(size);
    }

    /// Adds room to the right and below.
    void enlarge(Size size) {
        depths_.resize(static_cast<std::size_t>(size.width));
        levels_.assign(depths_.size() + 1, {});
        size_ = size;
        next_x_ = 0;
    }

    void assign(const Skyline& other) {
        depths_.assign(other.depths_);
        levels_.assign(other.levels_);
        size_ = other.size_;
        next_x_ = other.next_x_;
    }

    [[nodiscard]] Size size() const { return size_; }
    /// The first row of this column that has not been passed.
    [[nodiscard]] int depth(int x) const { return depths_[static_cast<std::size_t>(x)]; }

    /// The highest rectangle that rests against the skyline, or an empty one if none fits above the bottom edge.
    GLYPHCACHE_NOINLINE Rect find_highest(Size size) {
        if (!fits(size, size_)) return {};
        Level* level = levels_.data() + size.width;
        level->exact = greater(level->exact, level[-1].exact);
        return search(size, level->exact, 0, size_.width);
    }

    /// The same, but only nearly the highest of those close by, so that it costs no more on a wide page than on a
    /// narrow one. That wastes about a thirtieth of the area.
    GLYPHCACHE_NOINLINE Rect find_nearby(Size size) {
        if (!fits(size, size_)) return {};
        Level* level = levels_.data() + size.width;
        level->nearby = greater(level->nearby, level[-1].nearby);
        const Rect found = search(size, level->nearby, size.height / 4, 40 * size.width);
        return found.empty() ? find_highest(size) : found;
    }

    /// Moves the rectangle's columns down to its bottom edge, unless they are past it already.
    void pass(Rect rect) {
        std::uint16_t* columns = depths_.data() + rect.x;
        const auto bottom = static_cast<std::uint16_t>(rect.bottom());
        for (int x = 0; x < rect.width; ++x) columns[x] = greater(columns[x], bottom);
    }

private:
    struct Level {
        std::uint16_t exact = 0; // no position so wide is above this row
        std::uint16_t nearby = 0;
    };

    /// Looks at the next `reach` positions, going on from the left edge when it comes to the right one.
    GLYPHCACHE_INLINE Rect search(Size size, std::uint16_t& level, int slack, int reach) {
        const int last_x = size_.width - size.width;
        const int start = next_x_ <= last_x ? next_x_ : 0;
        while (level + slack + size.height <= size_.height) {
            int obstacle = size_.height;
            Rect found = first_between(start, lesser(start + reach, last_x), size, level + slack, obstacle);
            if (found.empty())
                found = first_between(0, lesser(start + reach - last_x, start) - 1, size, level + slack, obstacle);
            if (!found.empty()) {
                next_x_ = found.right();
                return found;
            }
            level = static_cast<std::uint16_t>(obstacle);
        }
        return {};
    }

    /// The first position from `x` to `last_x` that is no deeper than `level`. Each is read from its right end, so a
    /// column that is too deep rules out all positions that hold it. `obstacle` gets the least depth of those columns.
    Rect first_between(int x, int last_x, Size size, int level, int& obstacle) const {
        const std::uint16_t* columns = depths_.data();
        while (x <= last_x) {
            int y = 0;
            int column = x + size.width - 1;
            for (; column >= x && columns[column] <= level; --column) y = greater<int>(y, columns[column]);
            if (column < x) return {x, y, size.width, size.height};
            obstacle = lesser<int>(obstacle, columns[column]);
            x = column + 1;
        }
        return {};
    }

    Vector<std::uint16_t> depths_;
    Vector<Level> levels_; // by width
    Size size_;
    int next_x_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
