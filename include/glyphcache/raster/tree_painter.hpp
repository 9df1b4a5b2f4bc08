// Paints a PaintTree. Each node touches only the pixels of its own ink.
#pragma once

#include "../api/artwork.hpp"
#include "blend.hpp"
#include "rasteriser.hpp"
#include "shader.hpp"
#include "trimmer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Lives for one picture. The first error ends the painting.
class TreePainter {
public:
    /// The working memory that is kept from one picture to the next.
    struct Memory {
        GLYPHCACHE_COLD GLYPHCACHE_NOINLINE explicit Memory(const Allocator& allocator)
            : shader(allocator), trimmer(allocator), mask(allocator), groups(allocator) {}
        GLYPHCACHE_COLD GLYPHCACHE_NOINLINE ~Memory() = default;
        Memory(Memory&&) = default;
        Memory& operator=(Memory&&) = default;

        Shader shader;
        Trimmer trimmer;
        Canvas mask;
        Vector<Canvas> groups; ///< by how many others are in use
    };

    /// `outline` is the whole path, of which the tree's clips are the parts.
    TreePainter(const PaintTree& tree, const PlacedOutline& outline, const Recipe& recipe, PaintBudget& budget,
                Rasteriser& rasteriser, Memory& memory)
        : tree_(tree), outline_(outline), recipe_(recipe), budget_(budget), rasteriser_(rasteriser), memory_(memory),
          pixels_left_(budget.layer_pixels()) {}

    /// Writes all of `target`, which is premultiplied RGBA with tight rows.
    GLYPHCACHE_COLD Result<void> paint(const MutableImageView& target) {
        std::memset(target.pixels, 0, target.pitch * static_cast<std::size_t>(target.height));
        paint_nodes(0, tree_.nodes.size(), {target, {0, 0, target.width, target.height}});
        if (is_too_long_) return PaintBudget::too_long();
        if (pixels_left_ >= 0) return {};
        return Error(Errc::limit_exceeded,
                     "a glyph's paints are past limits::layer_square_ems, layer_pixels or group_pixels");
    }

private:
    /// What a pixel costs, where one of a solid layer costs 1.
    static constexpr int group_cost = 2;
    static constexpr int gradient_cost = 8;
    static constexpr int blend_cost = 16;

    /// Pixels, and which of the picture's they are.
    struct Surface {
        MutableImageView pixels;
        Rect rect;
    };

    GLYPHCACHE_NOINLINE bool spend(Rect rect, int cost) {
        pixels_left_ -= static_cast<float>(area(rect.size()) * cost);
        return pixels_left_ >= 0 && !is_too_long_;
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Box in_pixels(Box units) const {
        return moved(scaled(units, outline_.scale), outline_.offset);
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void paint_nodes(std::size_t first, std::size_t end, const Surface& target) {
        for (std::size_t at = first; at < end; at = tree_.nodes[at].end) {
            const Paint& node = tree_.nodes[at];
            const Box box = intersection(in_pixels(node.ink), to_box(target.rect));
            const Rect rect = box.empty() ? Rect{} : intersection(touched_pixels(box), target.rect);
            if (rect.empty() || !spend(rect, 1)) continue;
            const Surface part{
                target.pixels.part({rect.x - target.rect.x, rect.y - target.rect.y, rect.width, rect.height}), rect};
            if (node.kind == Paint::layers)
                paint_nodes(at + 1, node.end, part);
            else if (node.kind == Paint::clip)
                paint_clip(at, part);
            else if (node.kind == Paint::composite)
                paint_composite(at, part);
            else
                fill(node, nullptr, part);
        }
    }

    /// Paints nodes on a transparent surface, which lasts until drop_group. Null if that is past a limit.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE std::uint8_t* paint_group(std::size_t first, std::size_t end, Rect rect) {
        if (groups_in_use_ == memory_.groups.size()) memory_.groups.push_back(Canvas(memory_.groups.allocator()));
        Canvas& canvas = memory_.groups[groups_in_use_++];
        // No group is larger than the one that it lies in.
        if (groups_in_use_ * static_cast<std::uint64_t>(area(rect.size())) > limits::group_pixels) pixels_left_ = -1;
        if (!spend(rect, group_cost)) return nullptr;
        const MutableImageView pixels = canvas.reset(rect.size(), PixelFormat::rgba8_premultiplied);
        std::memset(pixels.pixels, 0, pixels.pitch * static_cast<std::size_t>(pixels.height));
        paint_nodes(first, end, {pixels, rect});
        return pixels.pixels;
    }
    void drop_group() { --groups_in_use_; }

    /// Several paints are joined before they are clipped, so that the edge is smoothed once.
    GLYPHCACHE_COLD void paint_clip(std::size_t at, const Surface& target) {
        const Paint& clip = tree_.nodes[at];
        const Paint& inner = tree_.nodes[at + 1];
        if (inner.is_fill() && inner.end == clip.end) {
            if (make_mask(clip, target.rect)) fill(inner, memory_.mask.view().pixels, target);
            return;
        }
        const std::uint8_t* const group = paint_group(at + 1, clip.end, target.rect);
        if (group && make_mask(clip, target.rect)) lay_over(group, memory_.mask.view().pixels, target);
        drop_group();
    }

    GLYPHCACHE_COLD void paint_composite(std::size_t at, const Surface& target) {
        const Paint& node = tree_.nodes[at];
        std::uint8_t* const backdrop = paint_group(at + 1, node.first_source, target.rect);
        const std::uint8_t* const source = paint_group(node.first_source, node.end, target.rect);
        if (spend(target.rect, node.mode >= CompositeMode::plus ? blend_cost : group_cost)) {
            combine(node.mode, source, backdrop, static_cast<std::size_t>(area(target.rect.size())));
            lay_over(backdrop, nullptr, target);
        }
        drop_group();
        drop_group();
    }

    GLYPHCACHE_NOINLINE bool make_mask(const Paint& clip, Rect rect) {
        const Box whole = to_box(rect);
        PlacedOutline part{outline_.verbs.slice(clip.verbs.first, clip.verbs.end - clip.verbs.first),
                           outline_.points.slice(clip.points.first, clip.points.end - clip.points.first),
                           outline_.scale,
                           {outline_.offset.x - whole.left, outline_.offset.y - whole.top}};
        const Box box = in_pixels(clip.outline_bounds);
        const float excess = greater(greater(whole.left - box.left, box.right - whole.right),
                                     greater(whole.top - box.top, box.bottom - whole.bottom));
        if (excess > 2 * pixel_tolerance) {
            const auto most_pieces = static_cast<std::size_t>(greater(budget_.length_px(), 0.0F));
            budget_.spend_length(static_cast<float>(memory_.trimmer.trim(part, rect.size(), most_pieces)));
        }
        // Resolving a shape's overlaps would take half as long again in some fonts, to mend a few texels of its edges.
        is_too_long_ |= budget_.length_px() < 0 ||
                        !(recipe_.unsmoothed ? rasteriser_.fill(part, rect.size(), true, budget_, memory_.mask).ok()
                                             : rasteriser_.fill_quickly(part, rect.size(), budget_, memory_.mask));
        return !is_too_long_;
    }

    /// `mask` is null, or has a level for each pixel of the target.
    GLYPHCACHE_NOINLINE void fill(const Paint& paint, const std::uint8_t* mask, const Surface& target) {
        if (paint.kind == Paint::solid && mask) {
            const Colour colour = Shader::colour_of(tree_.stops[paint.stops.first], recipe_.text_colour);
            return blend_mask(target.pixels, memory_.mask.view(), colour);
        }
        if (!spend(target.rect, paint.kind == Paint::sweep ? 2 * gradient_cost : gradient_cost)) return;
        memory_.shader.prepare(paint, tree_, outline_.scale, outline_.offset, recipe_.text_colour);
        lay_over(nullptr, mask, target);
    }

    /// The texels are those of `group`, or if that is null the shader's.
    GLYPHCACHE_NOINLINE void lay_over(const std::uint8_t* group, const std::uint8_t* mask,
                                      const Surface& target) const {
        const Rect rect = target.rect;
        const auto width = static_cast<std::size_t>(rect.width);
        for (int y = 0; y < rect.height; ++y) {
            const std::size_t first = width * static_cast<std::size_t>(y);
            const std::uint8_t* const levels = mask ? mask + first : nullptr;
            const std::uint8_t* const from =
                group ? group + 4 * first : memory_.shader.row(rect.x, rect.y + y, rect.width, levels);
            std::uint8_t* const to = target.pixels.row(y);
            for (std::size_t x = 0; x < width; ++x) {
                const unsigned level = levels ? levels[x] : 255;
                if (level == 0) continue;
                PackedTexel texel = load(from + 4 * x);
                if (level != 255) texel = faded(texel, level);
                if (alpha_of(texel) != 255) texel = source_over(texel, load(to + 4 * x));
                std::memcpy(to + 4 * x, &texel, sizeof texel);
            }
        }
    }

    GLYPHCACHE_NOINLINE static void combine(CompositeMode mode, const std::uint8_t* source, std::uint8_t* backdrop,
                                            std::size_t count) {
        for (std::size_t at = 0; at < 4 * count; at += 4) {
            const PackedTexel texel = combine_texels(mode, load(source + at), load(backdrop + at));
            std::memcpy(backdrop + at, &texel, sizeof texel);
        }
    }

    static PackedTexel load(const std::uint8_t* from) {
        PackedTexel texel = 0;
        std::memcpy(&texel, from, sizeof texel);
        return texel;
    }

    const PaintTree& tree_;
    const PlacedOutline& outline_;
    const Recipe& recipe_;
    PaintBudget& budget_;
    Rasteriser& rasteriser_;
    Memory& memory_;
    float pixels_left_;
    std::size_t groups_in_use_ = 0;
    bool is_too_long_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
