// An outline as straight edges in the texels of a field.
#pragma once

#include "../flatten.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct FieldEdge {
    Point from;
    Point to;
    Point along; ///< of length 1
    float length;
    std::uint8_t plane; ///< in an MTSDF, the one channel that it does not write
    bool closes;        ///< it is the last of its contour

    /// From its line. On a boundary, the inside is positive.
    [[nodiscard]] float across(Point p) const { return along.x * (p.y - from.y) - along.y * (p.x - from.x); }
    [[nodiscard]] float ahead(Point p) const { return along.x * (p.x - from.x) + along.y * (p.y - from.y); }
    /// The inverse of ahead() and across().
    [[nodiscard]] Point at(float ahead_by, float across_by = 0) const {
        return {from.x + along.x * ahead_by - along.y * across_by, from.y + along.y * ahead_by + along.x * across_by};
    }
    /// The cosine of the angle by which `next` turns away.
    [[nodiscard]] float agreement(const FieldEdge& next) const {
        return along.x * next.along.x + along.y * next.along.y;
    }
    [[nodiscard]] Box box() const {
        return {lesser(from.x, to.x), lesser(from.y, to.y), greater(from.x, to.x), greater(from.y, to.y)};
    }
};

/// Points that are closer than this, in texels, count as one.
inline constexpr float field_epsilon = 1.0F / 1024;

/// Room for this many is made at once, which saves growing to it.
inline constexpr std::size_t usual_field_edges = 256;

class FieldOutline {
public:
    explicit FieldOutline(const Allocator& allocator) : edges_(allocator) { edges_.reserve(usual_field_edges); }

    /// For a picture of `size` that holds all the points. False if the outline is longer than `most_px`, or has more
    /// edges than the limit.
    [[nodiscard]] bool flatten(const PlacedOutline& outline, Size size, float most_px) {
        edges_.clear();
        corner_ = {static_cast<float>(size.width), static_cast<float>(size.height)};
        length_px_ = 0;
        first_ = 0;
        pen_ = start_ = {};
        const Point* point = outline.points.data();
        Point curve[4] = {};
        for (const Path::Verb verb : outline.verbs) {
            const int degree = greater(static_cast<int>(verb), 1);
            for (int i = 1; i <= degree; ++i, ++point)
                curve[i] = confined(
                    {point->x * outline.scale + outline.offset.x, point->y * outline.scale + outline.offset.y});
            if (verb == Path::Verb::move) {
                close_contour();
                pen_ = start_ = curve[1];
            } else {
                if (degree > 1) add_inner_vertices(curve, degree);
                line_to(curve[degree]);
            }
            curve[0] = curve[degree];
            if (length_px_ > most_px || edges_.size() > limits::field_edges) return false;
        }
        close_contour();
        return length_px_ <= most_px;
    }

    [[nodiscard]] View<const FieldEdge> edges() const { return edges_; }

private:
    /// How far a chord may be from its curve. The edges are then moved, and stray by two thirds of it at most.
    static constexpr float tolerance = 0.015F;

    [[nodiscard]] Point confined(Point p) const { return {confine(p.x, corner_.x), confine(p.y, corner_.y)}; }

    void add_inner_vertices(const Point* p, int degree) {
        const auto bend_at = [&](int i) {
            return Point{p[i].x - 2 * p[i + 1].x + p[i + 2].x, p[i].y - 2 * p[i + 1].y + p[i + 2].y};
        };
        const auto n = static_cast<float>(degree);
        const Point first = bend_at(0);
        const Point last = bend_at(degree - 2);
        const float half_pairs = n * (n - 1) / 2;
        const Point linear{n * (p[1].x - p[0].x), n * (p[1].y - p[0].y)};
        const Point square{half_pairs * first.x, half_pairs * first.y};
        const Point cube{last.x - first.x, last.y - first.y};
        // Wang's formula.
        const float bend = std::sqrt(greater(first.x * first.x + first.y * first.y, last.x * last.x + last.y * last.y));
        const int count = 1 + static_cast<int>(std::sqrt(bend * half_pairs * (0.25F / tolerance)));
        const float step = 1 / static_cast<float>(count);
        // Chords would all lie on the inner side. Moving each vertex out by a twelfth of the second difference
        // leaves as much area on one side of the curve as on the other.
        const float out = step * step / 6;
        for (int i = 1; i < count; ++i) {
            const float t = static_cast<float>(i) * step;
            const float of_square = t * t - out;
            const float of_cube = t * (t * t - 3 * out);
            line_to(confined({p[0].x + linear.x * t + square.x * of_square + cube.x * of_cube,
                              p[0].y + linear.y * t + square.y * of_square + cube.y * of_cube}));
        }
    }

    void line_to(Point to) {
        const Point step{to.x - pen_.x, to.y - pen_.y};
        const float length = std::sqrt(step.x * step.x + step.y * step.y);
        if (length < 2 * field_epsilon) return;
        edges_.push_back({pen_, to, {step.x / length, step.y / length}, length, 0, false});
        length_px_ += length;
        pen_ = to;
    }

    void close_contour() {
        line_to(start_);
        if (edges_.size() == first_) return;
        edges_.back().to = start_;
        edges_.back().closes = true;
        first_ = edges_.size();
    }

    Vector<FieldEdge> edges_;
    Point corner_;
    Point start_; // of the open contour
    Point pen_;
    std::size_t first_ = 0;
    float length_px_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
