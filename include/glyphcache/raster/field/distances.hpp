// The distance from each texel to the nearest edge, and whether the texel is inside.
#pragma once

#include "edges.hpp"
#include "lanes.hpp"
#include "texels.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A level of 127.5 is the outline, higher is inside, and 255 levels span the range.
struct FieldLevels {
    explicit FieldLevels(float range) : per_texel(255 / range) {}

    /// To be truncated.
    template <class F> [[nodiscard]] F of(F distance) const {
        return (distance * F::all(per_texel) + F::all(128)).at_least(F::all(0)).at_most(F::all(255));
    }
    [[nodiscard]] std::uint8_t of(float distance) const {
        return static_cast<std::uint8_t>(clamped(distance * per_texel + 128, 0.0F, 255.0F));
    }

    float per_texel;
};

/// Each edge visits the texels within its reach, four at a time, and leaves its squared distance where that is the
/// least so far. An MTSDF has three planes of these, and the low bits of each say which edge it was.
/// `F` is Floats or its plain twin.
class Distances {
public:
    static constexpr std::size_t most_tagged_edges = std::size_t{1} << 15;

    struct Texel {
        int x;
        int y;
    };

    explicit Distances(const Allocator& allocator) : values_(allocator), near_two_(allocator) {
        near_two_.reserve(usual_field_edges);
    }

    /// The texels that measure() would visit.
    static float cost(View<const FieldEdge> edges, float reach) {
        float texels = 0;
        for (const FieldEdge& edge : edges)
            texels += (edge.box().width() + 2 * reach + 4) * (edge.box().height() + 2 * reach);
        return texels;
    }

    /// `boundary` gives the distances, and the whole `outline` the signs.
    template <class F, int Planes>
    void measure(View<const FieldEdge> boundary, View<const FieldEdge> outline, Size size, float reach) {
        size_ = size;
        stride_ = (static_cast<std::size_t>(size.width) + 3) / 4 * 4;
        plane_ = stride_ * static_cast<std::size_t>(size.height + 1);
        values_.clear();
        values_.resize_unwritten((Planes + 1) * plane_);
        std::memset(values_.data(), 0, plane_ * sizeof(float));
        std::memset(values_.data() + plane_, 0x4F, Planes * plane_ * sizeof(float)); // each is then over a billion
        for (tag_mask_ = 0; Planes > 1 && tag_mask_ < boundary.size();) tag_mask_ = 2 * tag_mask_ + 1;
        for (std::uint32_t index = 0; index < boundary.size(); ++index)
            visit<F, (Planes > 1)>(boundary[index], index, reach);
        for (const FieldEdge& edge : outline) count_crossings(edge);
    }

    /// Writes the true distance to every byte of each texel. The rows are tight, with a vector to spare after them.
    template <class F, int Planes, int Bytes> void write(FieldLevels levels, MutableImageView out) {
        near_two_.clear();
        const std::size_t stride = stride_;
        const std::size_t plane = plane_;
        for (int y = 0; y < size_.height; ++y) {
            float* const winding = values_.data() + static_cast<std::size_t>(y) * stride;
            std::uint8_t* const row = out.row(y);
            for (std::size_t x = 0; x < stride; x += 4) {
                const F turns = F::load(winding + x);
                (turns + F::load(winding + x + stride)).store(winding + x + stride);
                F least = F::load(winding + x + plane);
                if constexpr (Planes > 1) {
                    const F b = F::load(winding + x + 2 * plane);
                    const F c = F::load(winding + x + 3 * plane);
                    const F second = median_of(least, b, c);
                    least = least.at_most(b).at_most(c);
                    const unsigned found = lanes_below(second, F::all(second_reach * second_reach)) &
                                           lanes_below(least, F::all(first_reach * first_reach));
                    if (found != 0) note_near_two(found, static_cast<int>(x), y);
                }
                store_levels<Bytes>(levels.of(least.root() * inside_sign(turns)), row + x * Bytes);
            }
        }
    }

    /// After write(): the texels beside the outline that are near edges of two planes, row by row.
    [[nodiscard]] View<const Texel> near_two() const { return near_two_; }

    [[nodiscard]] float squared(Texel texel, std::size_t plane) const {
        return values_[(plane + 1) * plane_ + static_cast<std::size_t>(texel.y) * stride_ +
                       static_cast<std::size_t>(texel.x)];
    }
    [[nodiscard]] std::uint32_t edge_of(float squared) const { return bit_cast<std::uint32_t>(squared) & tag_mask_; }
    /// Squared distances in a ratio under this may be the same but for their tags and rounding.
    [[nodiscard]] float tie_ratio() const { return 1.001F + static_cast<float>(tag_mask_) / (1 << 22); }

    /// A texel further than this from the outline is in no cell that the outline enters.
    static constexpr float first_reach = 1.42F;
    /// An edge further than this from a texel has next to no say in the cells around it.
    static constexpr float second_reach = 2.1F;

private:
    template <class F, bool Tags> void visit(const FieldEdge& edge, std::uint32_t index, float reach) {
        const Box box = edge.box();
        const int left = static_cast<int>(greater(box.left - reach + 0.5F, 0.0F)) & ~3;
        const int top = static_cast<int>(greater(box.top - reach + 0.5F, 0.0F));
        const int right = lesser(round_to_int(box.right + reach), size_.width);
        const int bottom = lesser(round_to_int(box.bottom + reach), size_.height);
        const Point centre{static_cast<float>(left) + 0.5F, static_cast<float>(top) + 0.5F};
        const F along_x = F::all(edge.along.x);
        const F along_y = F::all(edge.along.y);
        const F half = F::all(edge.length / 2);
        F top_ahead = F::all(edge.ahead(centre)) - half + F::of(0, 1, 2, 3) * along_x; // from the edge's middle
        F top_across = F::all(edge.across(centre)) - F::of(0, 1, 2, 3) * along_y;
        const std::size_t stride = stride_;
        const std::uint32_t mask = tag_mask_;
        float* const first_row =
            values_.data() + (Tags ? edge.plane + 1U : 1) * plane_ + static_cast<std::size_t>(top) * stride;
        for (int x = left; x < right; x += 4) {
            F ahead = top_ahead;
            F across = top_across;
            float* at = first_row + x;
            for (int y = top; y < bottom; ++y, at += stride) {
                // Never 0, since a tag alone is a denormal number, which a game may have the processor flush.
                const F beyond = (ahead.magnitude() - half).at_least(F::all(1e-6F));
                F squared = beyond * beyond + across * across;
                if constexpr (Tags) squared = tagged(squared, mask, index);
                squared.at_most(F::load(at)).store(at);
                ahead = ahead + along_y;
                across = across + along_x;
            }
            top_ahead = top_ahead + F::all(4) * along_x;
            top_across = top_across - F::all(4) * along_y;
        }
    }

    /// Notes the edge in the first texel below it of each column. Sums down the columns are the winding numbers.
    void count_crossings(const FieldEdge& edge) {
        const int from = round_to_int(edge.from.x);
        const int to = round_to_int(edge.to.x);
        if (from == to) return;
        const float slope = (edge.to.y - edge.from.y) / (edge.to.x - edge.from.x);
        const float way = from < to ? 1.0F : -1.0F;
        const Box box = edge.box();
        float* const winding = values_.data();
        for (int x = lesser(from, to), end = greater(from, to); x < end; ++x) {
            const float y = edge.from.y + (static_cast<float>(x) + 0.5F - edge.from.x) * slope;
            const int row = round_to_int(clamped(y, box.top, box.bottom));
            winding[static_cast<std::size_t>(row) * stride_ + static_cast<std::size_t>(x)] += way;
        }
    }

    /// The outermost texels stay plain, so that the others all have eight neighbours.
    void note_near_two(unsigned lanes, int first_x, int y) {
        for (; lanes != 0; lanes &= lanes - 1) {
            const int x = first_x + static_cast<int>(lowest_bit(lanes));
            if (x > 0 && y > 0 && x + 1 < size_.width && y + 1 < size_.height) near_two_.push_back({x, y});
        }
    }

    Vector<float> values_; // the windings, and then the planes
    Vector<Texel> near_two_;
    Size size_;
    std::size_t stride_ = 0;
    std::size_t plane_ = 0;
    std::uint32_t tag_mask_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
