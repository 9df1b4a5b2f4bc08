// Takes an upright quad to the screen: the gradient, the letter's pose, the clip, and the text's transform, in turn.
#pragma once

#include "brush.hpp"
#include "corners.hpp"
#include "culling.hpp"
#include "edges.hpp"
#include "pose.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A quad where the layout has it.
struct Unplaced {
    Quad quad;
    Box ink;                  ///< of the whole glyph or bar, for a gradient across each letter
    bool own_colours = false; ///< a gradient only fades it
    FieldShading shading = {};
};

/// The colour that a text's options multiply all its quads by.
GLYPHCACHE_INLINE Colour tint_of(const MotionValues& motion) {
    return faded(motion.tint, clamped(motion.opacity, 0.0F, 1.0F));
}

class Stage {
public:
    /// The options are valid and have motion. `text_box` is for a gradient across the text.
    Stage(QuadBuffer& out, const DrawValues& options, Culling& culling, Point origin, Box text_box, float scale)
        : out_(out), options_(options), motion_(options.motion().values),
          culling_(culling), text_{motion_.transform, origin}, text_box_(text_box), tint_(tint_of(motion_)),
          scale_(double{scale}) {}

    /// For the quads that follow. If they snap, they are only shifted, and that by whole device pixels.
    void set(const Pose& pose, bool is_fill, bool snaps) {
        letter_ = pose.placement;
        text_.transform.shift = motion_.transform.shift;
        if (snaps) {
            snap(letter_.transform.shift);
            snap(text_.transform.shift);
        }
        colour_ = faded(tint_, pose.opacity);
        is_graded_ = is_fill && motion_.has_gradient;
    }

    /// Whether the clip and the occluders leave nothing of a box.
    bool hides(Box box) {
        if (!options_.culls()) return false;
        Corners corners = corners_of(box, {});
        place(corners, letter_);
        return culling_.hides(corners.box());
    }

    /// False if it needs four corners, and the batch has no room for them.
    [[nodiscard]] bool add(const Unplaced& unplaced) {
        Box box = unplaced.quad.box;
        Box uv = unplaced.quad.uv;
        Box graded = motion_.across == Across::text ? text_box_ : unplaced.ink;
        const bool is_upright = letter_.is_upright();
        if (is_upright) {
            box = letter_(box);
            graded = letter_(graded);
            unmirror(box, uv);
            if (options_.clipped && !trim_to(options_.clip, box, uv)) return true;
        }
        Corners corners = corners_of(box, uv);
        paint(corners, unplaced, graded);
        if (!is_upright) {
            place(corners, letter_);
            if (options_.clipped) corners.cut_to(options_.clip);
        }
        place(corners, text_);
        if (is_upright && text_.is_upright()) unmirror(corners);
        for (int i = 2; i < corners.count; i += 2) {
            const CornerQuad quad{
                unplaced.quad.page,
                unplaced.quad.format,
                unplaced.quad.texture_size,
                {corners.at[0], corners.at[i - 1], corners.at[i], corners.at[lesser(i + 1, corners.count - 1)]}};
            if (!out_.add(quad, unplaced.shading)) return false;
        }
        return true;
    }

private:
    void snap(Point& shift) const {
        if (shift == Point()) return;
        for (float* value : {&shift.x, &shift.y})
            *value = static_cast<float>(static_cast<double>(snapped(double{*value} * scale_)) / scale_);
    }

    static Corners corners_of(Box box, Box uv) {
        Corners corners;
        write_quad(Form::indexed, reinterpret_cast<std::uint8_t*>(corners.at), box, uv, {});
        return corners;
    }

    static void place(Corners& corners, const Placement& placement) {
        for (int i = 0; i < corners.count; ++i) corners.at[i].position = placement(corners.at[i].position);
    }

    /// A mirrored box becomes an ordinary one with its texels flipped, which every sink takes.
    static void unmirror(Box& box, Box& uv) {
        if (box.left > box.right) {
            std::swap(box.left, box.right);
            std::swap(uv.left, uv.right);
        }
        if (box.top > box.bottom) {
            std::swap(box.top, box.bottom);
            std::swap(uv.top, uv.bottom);
        }
    }
    static void unmirror(Corners& corners) {
        Vertex* const at = corners.at;
        if (at[0].position.x > at[2].position.x) {
            std::swap(at[0], at[1]);
            std::swap(at[3], at[2]);
        }
        if (at[0].position.y > at[2].position.y) {
            std::swap(at[0], at[3]);
            std::swap(at[1], at[2]);
        }
    }

    void paint(Corners& corners, const Unplaced& unplaced, Box graded) const {
        const PixelFormat format = unplaced.quad.format;
        const Colour colour = tinted(unplaced.quad.colour, colour_, format);
        for (int i = 0; i < corners.count; ++i) {
            Vertex& corner = corners.at[i];
            corner.colour = colour;
            if (!is_graded_) continue;
            const Colour shade = colour_at(motion_.gradient, graded, corner.position);
            corner.colour = tinted(colour, unplaced.own_colours ? Colour().with_alpha(shade.a) : shade, format);
        }
    }

    QuadBuffer& out_;
    const DrawValues& options_;
    const MotionValues& motion_;
    Culling& culling_;
    Placement text_;
    Box text_box_;
    Colour tint_;
    double scale_;
    Placement letter_; // these three are of the pose
    Colour colour_;
    bool is_graded_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
