// Mends the places where the channels of neighbouring texels, once interpolated, give a shape that isn't there.
#pragma once

#include "../budget.hpp"
#include "distances.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A *cell* is the square between the centres of four texels. It is sampled four times each way and compared with the
/// outline itself. A texel gives up its distinct channels if that makes its four cells truer.
class ClashMender {
public:
    explicit ClashMender(const Allocator& allocator) : lines_(allocator), crossings_(allocator), errors_(allocator) {}

    /// False if the budget runs out.
    template <class F>
    [[nodiscard]] bool mend(View<const Distances::Texel> texels, View<const FieldEdge> outline, FieldLevels levels,
                            MutableImageView field, PaintBudget& budget) {
        if (texels.empty()) return true;
        field_ = field;
        per_texel_ = levels.per_texel;
        errors_.clear();
        errors_.resize_unwritten(static_cast<std::size_t>(area(field.size())));
        std::memset(errors_.data(), 0xBF, errors_.size() * sizeof(float)); // negative
        list_crossings(outline);
        for (const Distances::Texel texel : texels) {
            visited_ = 0;
            mend_texel<F>(texel);
            if (visited_ != 0 && !budget.afford_steps(static_cast<float>(visited_) / 16)) return false;
        }
        return true;
    }

private:
    struct Crossing {
        float x;
        float way;
        std::uint32_t next; // on its line; 0 is none
    };

    /// Line `n` is at the height of (n + 0.5) / 4.
    void list_crossings(View<const FieldEdge> outline) {
        zero_fill(lines_, 4 * static_cast<std::size_t>(field_.height) + 1);
        crossings_.reserve(8 * lines_.size());
        crossings_.resize_unwritten(1);
        for (const FieldEdge& edge : outline) {
            const int from = round_to_int(4 * edge.from.y);
            const int to = round_to_int(4 * edge.to.y);
            if (from == to) continue;
            const float slope = (edge.to.x - edge.from.x) / (edge.to.y - edge.from.y);
            const float way = from < to ? 1.0F : -1.0F;
            auto index = static_cast<std::uint32_t>(crossings_.size());
            crossings_.resize_unwritten(index + static_cast<std::size_t>(magnitude(to - from)));
            Crossing* const crossings = crossings_.data();
            std::uint32_t* const lines = lines_.data();
            float x = edge.from.x + ((static_cast<float>(lesser(from, to)) + 0.5F) / 4 - edge.from.y) * slope;
            for (int line = lesser(from, to), end = greater(from, to); line < end; ++line, ++index, x += slope / 4)
                crossings[index] = {x, way, std::exchange(lines[line], index)};
        }
    }

    [[nodiscard]] std::uint8_t* at(int x, int y) const { return field_.row(y) + std::ptrdiff_t{4} * x; }

    template <class F> void mend_texel(Distances::Texel texel) {
        float* const first = &errors_[static_cast<std::size_t>((texel.y - 1) * field_.width + texel.x - 1)];
        float* const known[] = {first, first + 1, first + field_.width, first + field_.width + 1};
        float before = 0;
        for (int i = 0; i < 4; ++i) {
            const int x = texel.x - 1 + i % 2;
            const int y = texel.y - 1 + i / 2;
            if (*known[i] < 0) *known[i] = may_clash(x, y) ? error_in<F>(x, y) : 0;
            before += *known[i];
        }
        if (before == 0) return;

        std::uint8_t* const channels = at(texel.x, texel.y);
        const Colour distinct = load_texel(channels, PixelFormat::rgba8);
        // Each cell is weighed afresh, since those that cannot clash may still be made worse.
        const auto weigh = [&](float* errors) {
            for (int i = 0; i < 4; ++i) errors[i] = error_in<F>(texel.x - 1 + i % 2, texel.y - 1 + i / 2);
            return errors[0] + errors[1] + errors[2] + errors[3];
        };
        float errors[4];
        channels[0] = channels[1] = channels[2] = middle_of(distinct.r, distinct.g, distinct.b);
        if (weigh(errors) >= before) return store_texel(channels, distinct);
        for (int i = 0; i < 4; ++i) *known[i] = errors[i];
    }

    /// Not if two channels are equal all over the cell, or stay on one side together: those two decide the median.
    [[nodiscard]] bool may_clash(int x, int y) const {
        std::uint32_t all = ~0U;
        std::uint32_t any = 0;
        std::uint32_t differ = 0;
        for (int i = 0; i < 4; ++i) {
            const std::uint8_t* const texel = at(x + i % 2, y + i / 2);
            const std::uint32_t channels = texel[0] | std::uint32_t{texel[1]} << 8 | std::uint32_t{texel[2]} << 16;
            all &= channels;
            any |= channels;
            differ |= channels ^ (channels >> 8 | channels << 16);
        }
        const std::uint32_t inside = all & 0x808080U;
        const std::uint32_t outside = ~any & 0x808080U;
        const std::uint32_t equal = (differ - 0x010101U) & ~differ & 0x808080U;
        return ((inside & (inside - 1)) | (outside & (outside - 1)) | equal) == 0;
    }

    /// How far, in levels, the samples of the cell with this top left texel are on the wrong side. Well away from
    /// the outline, to come near that counts too, since antialiasing would show it as a speck.
    template <class F> float error_in(int x, int y) {
        const F parts = F::of(0.125F, 0.375F, 0.625F, 0.875F);
        const auto across_cell = [&](const std::uint8_t* left) {
            return F::all(static_cast<float>(left[0]) - 127.5F) + F::all(static_cast<float>(left[4] - left[0])) * parts;
        };
        F value[4];
        F step[4];
        for (int channel = 0; channel < 4; ++channel) {
            const F top = across_cell(at(x, y) + channel);
            step[channel] = (across_cell(at(x, y + 1) + channel) - top) * F::all(0.25F);
            value[channel] = top + step[channel] * F::all(0.5F);
        }
        const F xs = parts + F::all(static_cast<float>(x) + 0.5F);
        F error = F::all(0);
        const F slack = F::all(-0.04F * per_texel_ - 0.5F); // what flattening and rounding explain
        for (int line = 4 * y + 2; line < 4 * y + 6; ++line) {
            const F signs = signs_at(xs, line);
            const F margin = value[3] * signs * F::all(0.6F) - F::all(0.24F * per_texel_);
            const F wrong_by = margin.at_least(slack).at_most(F::all(0.45F * per_texel_)) -
                               median_of(value[0], value[1], value[2]) * signs;
            error = error + wrong_by.at_least(F::all(0)).at_most(F::all(0.25F * per_texel_));
            for (int channel = 0; channel < 4; ++channel) value[channel] = value[channel] + step[channel];
        }
        float lanes[4];
        error.store(lanes);
        return lanes[0] + lanes[1] + lanes[2] + lanes[3];
    }

    template <class F> F signs_at(F xs, int line) {
        F winding = F::all(0);
        for (std::uint32_t i = lines_[static_cast<std::size_t>(line)]; i != 0; i = crossings_[i].next, ++visited_) {
            const F passed = ((xs - F::all(crossings_[i].x)) * F::all(1e9F)).at_least(F::all(0)).at_most(F::all(1));
            winding = winding + passed * F::all(crossings_[i].way);
        }
        return inside_sign(winding);
    }

    Vector<std::uint32_t> lines_; // the first crossing of each
    Vector<Crossing> crossings_;
    Vector<float> errors_; // of each cell; negative until it is known
    MutableImageView field_;
    float per_texel_ = 0; // levels
    std::size_t visited_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
