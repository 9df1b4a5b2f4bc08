// Finds out whether the curves of a small outline may meet, which is how contours that overlap give themselves away.
// A curve lies among its control points, so two curves cannot meet if a straight line parts their controls.
#pragma once

#include "flatten.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A curve's four controls as a cubic, in subpixels.
struct Hull {
    float ends[4];  // x and y of the first and of the last
    float inner[4]; // the same for the two between
};

/// Whether the hulls lie apart across or down, or at right angles to either one's chord.
GLYPHCACHE_INLINE bool lie_apart(const Hull& a, const Hull& b) {
    const Floats a_ends = Floats::load(a.ends);
    const Floats b_ends = Floats::load(b.ends);
    // Each lane is one of those four directions.
    const Floats chords = a_ends.pick<2, 3, 2, 3>(b_ends) - a_ends.pick<0, 1, 0, 1>(b_ends);
    const Floats by_x = Floats::of(1, 0, 0, 0).pick<0, 1, 1, 3>(chords);
    const Floats by_y = Floats::of(0, 1, 0, 0).pick<0, 1, 0, 2>(Floats::all(0) - chords);
    struct Span {
        Floats low;
        Floats high;
    };
    const auto span_of = [&](Floats ends, Floats inner) {
        const Floats first = repeated<0>(ends) * by_x + repeated<1>(ends) * by_y;
        const Floats last = repeated<2>(ends) * by_x + repeated<3>(ends) * by_y;
        const Floats second = repeated<0>(inner) * by_x + repeated<1>(inner) * by_y;
        const Floats third = repeated<2>(inner) * by_x + repeated<3>(inner) * by_y;
        return Span{first.at_most(last).at_most(second.at_most(third)),
                    first.at_least(last).at_least(second.at_least(third))};
    };
    const Span of_a = span_of(a_ends, Floats::load(a.inner));
    const Span of_b = span_of(b_ends, Floats::load(b.inner));
    // Vertices are rounded to whole subpixels, which could close a narrower gap.
    const Floats margin = (by_x.magnitude() + by_y.magnitude()) * Floats::all(2);
    Floats gap = (of_a.low - of_b.high).at_least(of_b.low - of_a.high) - margin;
    gap = gap.at_least(shuffled<2, 3, 0, 1>(gap));
    return gap.at_least(repeated<1>(gap)).first() > 0;
}

/// Up to 64 curves, one bit each, by the bands of the picture that their boxes lie in, across and down.
class CurveBands {
public:
    static constexpr int most = 32;
    /// The first and last band: left, top, right and bottom.
    using Span = int[4];

    void add(const Span& span, std::uint64_t curve) {
        bands_[span[0]][0] |= curve;
        bands_[span[1]][1] |= curve;
        bands_[span[2] + 1][2] |= curve;
        bands_[span[3] + 1][3] |= curve;
    }
    /// Call it between adding and asking.
    void sum_up() {
#ifdef GLYPHCACHE_LANES
        lanes::Lanes begun = lanes::zero();
        lanes::Lanes ended = lanes::zero();
        for (auto& band : bands_) {
            lanes::store(band, begun = lanes::either(begun, lanes::load(band)));
            lanes::store(band + 2, ended = lanes::either(ended, lanes::load(band + 2)));
        }
#else
        for (int band = 1; band <= most; ++band) {
            for (int i = 0; i < 4; ++i) bands_[band][i] |= bands_[band - 1][i];
        }
#endif
    }
    [[nodiscard]] std::uint64_t within(const Span& span) const {
        return (bands_[span[2]][0] ^ bands_[span[0]][2]) & (bands_[span[3]][1] ^ bands_[span[1]][3]);
    }

private:
    // For each axis those that begin in that band or before, and then for each those that end before it.
    std::uint64_t bands_[most + 1][4] = {};
};

class CrossingFinder {
public:
    explicit CrossingFinder(const Allocator& allocator) : pieces_(allocator), near_by_(allocator) {}

    /// False only if no curve meets any but its two neighbours. It gives up on an outline that would take long.
    GLYPHCACHE_NOINLINE bool may_meet(View<const Flattener::Curve> curves, Point corner) {
        if (curves.size() > most_curves) return true;
        gather(curves, corner);
        std::size_t tests_left = 8 * pieces_.size();
        for (std::size_t first = 0; first < pieces_.size(); first += 64) {
            // One flat loop over all the pairs, since a loop for each curve would be mispredicted at each end.
            const NearBy* const end = list_near_by(first);
            for (NearBy* pair = near_by_.data(); pair != end; pair += pair->others == 0 ? 1 : 0) {
                const Piece& other = pieces_[first + lowest_bit(pair->others)];
                if (tests_left-- == 0 ||
                    !(lie_apart(pair->piece->hull, other.hull) || halves_lie_apart(pair->piece->hull, other.hull)))
                    return true;
                pair->others &= pair->others - 1;
            }
        }
        return false;
    }

private:
    static constexpr std::size_t most_curves = 512;

    /// A curve of some length.
    struct Piece {
        Hull hull;
        CurveBands::Span span;
        std::size_t closes_on; // its contour's first piece if it is the last, and otherwise past all
    };

    struct NearBy {
        const Piece* piece;
        std::uint64_t others;
    };

    void gather(View<const Flattener::Curve> curves, Point corner) {
        pieces_.resize_unwritten(curves.size());
        Piece* const pieces = pieces_.data();
        // Rounding can take a control just outside the picture.
        const Floats to_bands =
            Floats::all(CurveBands::most) / (Floats::of(corner, corner) + Floats::all(subpixels / 8.0F));
        std::size_t count = 0;
        std::size_t first = 0;
        for (const Flattener::Curve& curve : curves) {
            const Floats low = Floats::load(curve.low);
            const Floats high = Floats::load(curve.high);
            const Floats constant = shuffled<0, 1, 0, 1>(low);
            const Floats linear = shuffled<2, 3, 2, 3>(low);
            const Floats square = shuffled<0, 1, 0, 1>(high);
            const Floats ends = constant + (linear + square + shuffled<2, 3, 2, 3>(high)) * Floats::of(0, 0, 1, 1);
            const Floats inner =
                constant + (linear + (linear + square) * Floats::of(0, 0, 1, 1)) * Floats::all(1.0F / 3);
            const Floats least = ends.at_most(inner);
            const Floats greatest = ends.at_least(inner);
            const Floats box = least.at_most(shuffled<2, 3, 0, 1>(least))
                                   .pick<0, 1, 0, 1>(greatest.at_least(shuffled<2, 3, 0, 1>(greatest)));
            Piece& piece = pieces[count];
            ends.store(piece.hull.ends);
            inner.store(piece.hull.inner);
            (box * to_bands).store_whole(piece.span);
            piece.closes_on = most_curves;
            const Floats size = shuffled<2, 3, 2, 3>(box) - box;
            count += (size + repeated<1>(size)).first() > 0 ? 1U : 0U;
            if (curve.closes && count != first) pieces[count - 1].closes_on = std::exchange(first, count);
        }
        pieces_.truncate(count);
    }

    /// Pairs each piece with the earlier ones, among 64 from `first`, whose boxes come near its own. Returns the end.
    const NearBy* list_near_by(std::size_t first) {
        const Piece* const pieces = pieces_.data();
        const std::size_t count = pieces_.size();
        CurveBands bands;
        std::uint64_t bit = 1;
        for (std::size_t i = first; i < lesser(count, first + 64); ++i, bit *= 2) bands.add(pieces[i].span, bit);
        bands.sum_up();
        near_by_.resize_unwritten(count);
        NearBy* next = near_by_.data();
        std::uint64_t earlier = 1; // than the neighbour before
        for (std::size_t i = first + 2; i < count; ++i, earlier = earlier * 2 + 1) {
            const std::size_t after = pieces[i].closes_on - first;
            const std::uint64_t neighbour_after = std::uint64_t{after < 64} << (after % 64);
            const std::uint64_t others = earlier & ~neighbour_after & bands.within(pieces[i].span);
            *next = {pieces + i, others};
            next += others != 0 ? 1 : 0;
        }
        return next;
    }

    /// The sides of a thin, bent stroke lie within each other's hulls, but their halves seldom do.
    GLYPHCACHE_NOINLINE static bool halves_lie_apart(const Hull& a, const Hull& b, int splits_left = 5) {
        if (splits_left == 0) return false;
        // De Casteljau's construction, from both ends at once.
        const Floats ends = Floats::load(a.ends);
        const Floats inner = Floats::load(a.inner);
        const Floats half = Floats::all(0.5F);
        const Floats outer = (ends + inner) * half;
        const Floats central = (outer + (inner + shuffled<2, 3, 0, 1>(inner)) * half) * half;
        const Floats middle = (central + shuffled<2, 3, 0, 1>(central)) * half;
        Hull halves[2];
        ends.pick<0, 1, 0, 1>(middle).store(halves[0].ends);
        outer.pick<0, 1, 0, 1>(central).store(halves[0].inner);
        middle.pick<0, 1, 2, 3>(ends).store(halves[1].ends);
        central.pick<2, 3, 2, 3>(outer).store(halves[1].inner);
        for (const Hull& part : halves) {
            if (!lie_apart(part, b) && !halves_lie_apart(b, part, splits_left - 1)) return false;
        }
        return true;
    }

    Vector<Piece> pieces_;
    Vector<NearBy> near_by_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
