// Makes a glyph bolder or slanted, for a font that has no such face. The amounts are FreeType's.
#pragma once

#include "../api/artwork.hpp"
#include "../api/image.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline constexpr float synthetic_bold_ems = 1.0F / 24;
inline constexpr float synthetic_slant = 0.2126F; ///< the tangent of 12 degrees

template <class ContourFn> void for_each_contour(Path& path, ContourFn visit) {
    std::size_t begin = 0;
    std::size_t end = 0;
    for (const Path::Verb verb : path.verbs()) {
        if (verb == Path::Verb::move && end != begin) {
            visit(path.points().slice(begin, end - begin));
            begin = end;
        }
        end += verb == Path::Verb::cubic ? 3 : verb == Path::Verb::quadratic ? 2 : 1;
    }
    if (end != begin) visit(path.points().slice(begin, end - begin));
}

/// How a corner moves when both its edges move out by `distance`. `side` is the sign of the outline's area.
inline Point mitre(Point before, Point corner, Point after, float distance, float side) {
    Point in{corner.x - before.x, corner.y - before.y};
    Point out{after.x - corner.x, after.y - corner.y};
    const float in_length = std::hypot(in.x, in.y);
    const float out_length = std::hypot(out.x, out.y);
    if (!(in_length > 0 && out_length > 0)) return {};
    in = {in.x / in_length, in.y / in_length};
    out = {out.x / out_length, out.y / out_length};
    const float openness = 1 + in.x * out.x + in.y * out.y;
    if (openness <= 1.0F / 16) return {}; // a spike, whose mitre would be endless
    // An inner corner slides along its edges, and must stop at the end of the shorter one.
    const float inwards = side * (in.y * out.x - in.x * out.y);
    const float shorter = lesser(in_length, out_length);
    const float reach = side * (distance * inwards <= shorter * openness ? distance / openness : shorter / inwards);
    return {(in.y + out.y) * reach, -(in.x + out.x) * reach};
}

/// Points that coincide move as one.
inline void offset_contour(View<Point> points, float distance, float side) {
    const std::size_t count = points.size();
    std::size_t start = 0;
    while (start < count && points[start] == points[count - 1]) ++start;
    if (start == count) return;
    const auto at = [&](std::size_t step) -> Point& { return points[(start + step) % count]; };
    const Point first = at(0);
    Point before = at(count - 1);
    for (std::size_t step = 0; step < count;) {
        const Point corner = at(step);
        std::size_t next = step + 1;
        while (next < count && at(next) == corner) ++next;
        const Point by = mitre(before, corner, next < count ? at(next) : first, distance, side);
        for (; step < next; ++step) at(step) = {corner.x + by.x, corner.y + by.y};
        before = corner;
    }
}

/// Positive if the outer contours run clockwise on the screen.
inline double twice_the_area(Path& path) {
    double area = 0;
    for_each_contour(path, [&](View<Point> points) {
        Point before = points[points.size() - 1];
        for (const Point point : points) {
            area += double{before.x} * double{point.y} - double{point.x} * double{before.y};
            before = point;
        }
    });
    return area;
}

/// Makes every stroke thicker by `strength`. The glyph keeps its left and bottom edges.
inline void embolden(Path& path, float strength) {
    const float side = twice_the_area(path) < 0 ? -1.0F : 1.0F;
    const float half = strength / 2;
    for_each_contour(path, [&](View<Point> points) { offset_contour(points, half, side); });
    for (Point& point : path.points()) point = {point.x + half, point.y - half};
}

/// Leans it about the baseline.
inline void slant(Path& path) {
    for (Point& point : path.points()) point.x -= point.y * synthetic_slant;
}

/// The same two for a glyph that is a picture: it is struck again further right, and its rows slide.
class PictureSynthesis {
public:
    /// `strength` is in font units, and may be 0. The placement is not empty.
    PictureSynthesis(const ImagePlacement& placement, float strength, bool slants)
        : placement_(placement), pixel_width_(placement.box.width() / static_cast<float>(placement.size.width)),
          slants_(slants) {
        if (strength > 0) smear_ = greater(round_to_int(lesser(strength / pixel_width_, most_pixels)), 1);
        left_ = floor_to_int(slide_of(placement.size.height - 1));
        added_ = ceil_to_int(slide_of(0)) - left_ + smear_;
    }

    [[nodiscard]] ImagePlacement placement() const {
        ImagePlacement wider = placement_;
        wider.size.width += added_;
        wider.box.left += static_cast<float>(left_) * pixel_width_;
        wider.box.right += static_cast<float>(left_ + added_) * pixel_width_;
        return wider;
    }

    /// `from` has the size that the first placement gave.
    Result<void> paint(ImageView from, Image& to) const {
        GLYPHCACHE_TRY(to.reset(placement().size, from.format));
        const MutableImageView out = to.view();
        for (int y = 0; y < from.height; ++y) {
            const float slide = slide_of(y);
            const int whole = floor_to_int(slide);
            std::memcpy(out.at(whole - left_, y), from.row(y), from.row_bytes());
            for (int done = 0; done < smear_; done = 2 * done + 1)
                strike_again(out, y, lesser(done + 1, smear_ - done));
            if (slide > static_cast<float>(whole)) slide_by_part(out, y, slide - static_cast<float>(whole));
        }
        return {};
    }

private:
    static constexpr float most_pixels = limits::image_side;

    /// In the picture's pixels. It never grows from one row to the next.
    [[nodiscard]] float slide_of(int row) const {
        if (!slants_) return 0;
        const Box& box = placement_.box;
        const float y =
            box.top + box.height() * (static_cast<float>(row) + 0.5F) / static_cast<float>(placement_.size.height);
        const float slide = clamped(-y * synthetic_slant / pixel_width_, -most_pixels, most_pixels);
        return placement_.pixel_art ? static_cast<float>(round_to_int(slide)) : slide;
    }

    /// The more opaque pixel wins, and then the brighter, so that a letter's dark outline does not cover its fill.
    /// Pixel art keeps a gap of one pixel, without which an m is a block.
    void strike_again(MutableImageView image, int y, int distance) const {
        const auto bytes = static_cast<std::size_t>(bytes_per_pixel(image.format));
        const auto rank = [&](const std::uint8_t* pixel) {
            return bytes == 1 ? int{pixel[0]} : 1024 * pixel[3] + pixel[0] + pixel[1] + pixel[2];
        };
        const bool keeps_gaps = placement_.pixel_art && smear_ == 1;
        for (int x = image.width - 1, to_the_right = 0; x >= distance; --x) {
            const std::uint8_t* struck = image.at(x - distance, y);
            const int own = rank(image.at(x, y));
            const bool is_gap = std::exchange(to_the_right, own) > own && keeps_gaps;
            if (rank(struck) > own && !is_gap) std::memcpy(image.at(x, y), struck, bytes);
        }
    }

    void slide_by_part(MutableImageView image, int y, float part) const {
        const bool is_straight = !is_premultiplied(image.format) && !(placement_.field_range > 0);
        static constexpr std::uint8_t clear[4] = {};
        const int alpha = bytes_per_pixel(image.format) - 1;
        for (int x = image.width - 1; x >= 0; --x) {
            std::uint8_t* pixel = image.at(x, y);
            const std::uint8_t* left = x > 0 ? image.at(x - 1, y) : clear;
            // A straight colour counts by its share of the alpha.
            const float from_left = part * static_cast<float>(left[alpha]);
            const float total = from_left + (1 - part) * static_cast<float>(pixel[alpha]);
            const float of_colour = is_straight && total > 0 ? from_left / total : part;
            for (int i = 0; i <= alpha; ++i) {
                const float change = static_cast<float>(left[i] - pixel[i]) * (i == alpha ? part : of_colour);
                pixel[i] = static_cast<std::uint8_t>(pixel[i] + round_to_int(change));
            }
        }
    }

    ImagePlacement placement_;
    float pixel_width_; // in font units
    bool slants_;
    int smear_ = 0; // these three are in pixels
    int left_ = 0;
    int added_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
