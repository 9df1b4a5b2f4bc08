// How far each point of a TrueType glyph moves in one instance of a variable font.
#pragma once

#include "../opentype/variation_store.hpp"
#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// Reads the run-length coded numbers of `gvar`. Each run is checked against the end before it is read.
class PackedNumbers {
public:
    explicit PackedNumbers(Reader data) : next_(data.bytes().begin()), end_(data.bytes().end()) {}

    [[nodiscard]] Reader rest() const { return Reader({next_, static_cast<std::size_t>(end_ - next_)}); }

    /// Leaves `numbers` empty if they stand for all points. Both calls are false if the data is cut short.
    bool read_point_numbers(Vector<std::uint32_t>& numbers) {
        if (!has(1)) return false;
        std::size_t count = *next_++;
        if (count >= 0x80) {
            if (!has(1)) return false;
            count = (count & 0x7F) << 8 | *next_++;
        }
        numbers.resize_unwritten(count);
        std::uint32_t number = 0;
        for (std::uint32_t* out = numbers.begin(); out != numbers.end();) {
            if (!has(1)) return false;
            const bool words = *next_ >= 0x80;
            const std::size_t run = lesser((*next_++ & 0x7FU) + std::size_t{1}, count);
            if (!has(words ? 2 * run : run)) return false;
            for (std::size_t i = 0; i < run; ++i) *out++ = number += words ? word() : *next_++;
            count -= run;
        }
        return true;
    }

    /// Adds `scalar` times each delta to one coordinate of each of `sums`.
    bool add_deltas(float scalar, View<Point> sums, float Point::*coordinate) {
        constexpr unsigned are_zero = 0x80;
        constexpr unsigned are_words = 0x40;
        for (Point* out = sums.begin(); out != sums.end();) {
            if (left_in_run_ == 0) {
                if (!has(1)) return false;
                control_ = *next_++;
                left_in_run_ = (control_ & 0x3F) + 1;
            }
            const std::size_t run = lesser(left_in_run_, static_cast<std::size_t>(sums.end() - out));
            left_in_run_ -= run;
            if (control_ & are_zero) {
                out += run;
            } else if (control_ & are_words) {
                if (!has(2 * run)) return false;
                for (std::size_t i = 0; i < run; ++i)
                    (out++)->*coordinate += scalar * static_cast<float>(static_cast<std::int16_t>(word()));
            } else {
                if (!has(run)) return false;
                for (std::size_t i = 0; i < run; ++i)
                    (out++)->*coordinate += scalar * static_cast<float>(static_cast<std::int8_t>(*next_++));
            }
        }
        return true;
    }

private:
    [[nodiscard]] bool has(std::size_t bytes) const { return bytes <= static_cast<std::size_t>(end_ - next_); }
    std::uint32_t word() {
        next_ += 2;
        return std::uint32_t{next_[-2]} << 8 | next_[-1];
    }

    const std::uint8_t* next_;
    const std::uint8_t* end_;
    unsigned control_ = 0;
    std::size_t left_in_run_ = 0; // a run may go on from the last x to the first y
};

class GlyphDeltas {
public:
    /// After its own points, every glyph has four more: the first two are its pen and the next glyph's.
    static constexpr std::size_t phantom_points = 4;

    explicit GlyphDeltas(const Allocator& allocator)
        : coordinates_(allocator), shared_scalars_(allocator), shared_numbers_(allocator), own_numbers_(allocator),
          listed_(allocator), spread_(allocator), is_listed_(allocator) {}

    /// With an empty table, nothing moves.
    GLYPHCACHE_COLD Fault open(Reader gvar, Coordinates coordinates) {
        if (gvar.empty()) return nullptr;
        if (gvar.u16(0) != 1) return "is of an unknown version";
        if (gvar.u16(4) != coordinates.size()) return "has another count of axes than 'fvar'";
        coordinates_.assign(coordinates);
        long_offsets_ = (gvar.u16(14) & 1) != 0;
        glyph_count_ = gvar.u16(12);
        offsets_ = gvar.part(20, (glyph_count_ + std::uint64_t{1}) * (long_offsets_ ? 4 : 2));
        glyphs_ = gvar.from(gvar.u32(16));
        shared_peaks_ = gvar.part(gvar.u32(8), gvar.u16(6) * tuple_bytes());
        if (offsets_.empty() || (gvar.u16(6) != 0 && shared_peaks_.empty())) return "is cut short";
        for (std::size_t at = 0; at < shared_peaks_.size(); at += tuple_bytes())
            shared_scalars_.push_back(scalar_of(shared_peaks_.from(at), {}));
        return nullptr;
    }

    /// Adds to `deltas`, which has the phantom points too. `points` and `contour_ends` are a simple glyph's, from which
    /// the deltas that the table leaves out are inferred; for any other glyph they are empty.
    Fault add(GlyphId glyph, View<const Point> points, Reader contour_ends, View<Point> deltas, Budget& budget) {
        constexpr std::uint32_t shares_points = 0x8000;
        if (glyph >= glyph_count_) return nullptr;
        const std::uint64_t start = offset_of(glyph);
        const std::uint64_t end = offset_of(glyph + 1);
        if (start >= end) return nullptr;
        const Reader data = glyphs_.part(start, end - start);
        if (data.size() < 4) return cut_short;
        const std::uint32_t count = data.u16(0);
        PackedNumbers shared(data.from(data.u16(2)));
        shared_numbers_.clear();
        if ((count & shares_points) != 0 && !shared.read_point_numbers(shared_numbers_)) return cut_short;
        if (!budget.spend_steps(shared_numbers_.size() / 2)) return Budget::no_steps;
        const Reader bodies = shared.rest();
        std::uint64_t header_at = 4;
        std::uint64_t body_at = 0;
        for (std::uint32_t left = count & 0xFFF; left > 0; --left) {
            if (!budget.spend_steps(1 + coordinates_.size() / 2)) return Budget::no_steps;
            const std::uint32_t body_bytes = data.u16(header_at);
            const std::uint32_t flags = data.u16(header_at + 2);
            float scalar = 0;
            if (const Fault fault = read_region(data, flags, header_at, scalar)) return fault;
            body_at += body_bytes;
            if (scalar == 0) continue;
            const Tuple tuple{bodies.part(body_at - body_bytes, body_bytes), scalar, (flags & has_own_points) != 0};
            if (const Fault fault = add_tuple(tuple, points, contour_ends, deltas, budget)) return fault;
        }
        return nullptr;
    }

private:
    static constexpr Fault cut_short = "its data in 'gvar' is cut short";
    static constexpr std::uint32_t has_own_peak = 0x8000;
    static constexpr std::uint32_t has_range = 0x4000;
    static constexpr std::uint32_t has_own_points = 0x2000;

    /// The deltas of one region, and how much of them applies.
    struct Tuple {
        Reader body;
        float scalar;
        bool lists_points;
    };

    [[nodiscard]] std::size_t tuple_bytes() const { return 2 * coordinates_.size(); }
    [[nodiscard]] std::uint64_t offset_of(std::uint64_t glyph) const {
        return long_offsets_ ? offsets_.u32(4 * glyph) : 2 * offsets_.u16(2 * glyph);
    }

    /// `range` has a start and then an end for each axis. Without it, a region reaches from 0 to its peak.
    [[nodiscard]] GLYPHCACHE_NOINLINE float scalar_of(Reader peaks, Reader range) const {
        float scalar = 1;
        for (std::size_t axis = 0; axis < coordinates_.size() && scalar != 0; ++axis) {
            const std::int32_t peak = peaks.i16(2 * axis);
            if (peak == 0) continue;
            scalar *= range.empty() ? axis_scalar(coordinates_[axis], lesser(peak, 0), peak, greater(peak, 0))
                                    : axis_scalar(coordinates_[axis], range.i16(2 * axis), peak,
                                                  range.i16(tuple_bytes() + 2 * axis));
        }
        return scalar;
    }

    /// Moves `at` past a TupleVariationHeader.
    Fault read_region(Reader data, std::uint32_t flags, std::uint64_t& at, float& scalar) const {
        const std::size_t shared = flags & 0xFFF;
        const std::size_t peak_bytes = (flags & has_own_peak) != 0 ? tuple_bytes() : 0;
        const std::size_t range_bytes = (flags & has_range) != 0 ? 2 * tuple_bytes() : 0;
        const std::uint64_t peak_at = at + 4;
        at = peak_at + peak_bytes + range_bytes;
        if (at > data.size()) return cut_short;
        if (peak_bytes == 0 && shared >= shared_scalars_.size()) return "it names a region that 'gvar' lacks";
        scalar = peak_bytes + range_bytes == 0
                     ? shared_scalars_[shared]
                     : scalar_of(peak_bytes != 0 ? data.from(peak_at) : shared_peaks_.from(shared * tuple_bytes()),
                                 data.part(peak_at + peak_bytes, range_bytes));
        return nullptr;
    }

    Fault add_tuple(const Tuple& tuple, View<const Point> points, Reader contour_ends, View<Point> deltas,
                    Budget& budget) {
        PackedNumbers packed(tuple.body);
        if (tuple.lists_points && !packed.read_point_numbers(own_numbers_)) return cut_short;
        const View<const std::uint32_t> numbers = tuple.lists_points ? own_numbers_ : shared_numbers_;
        if (!budget.spend_steps((deltas.size() + numbers.size()) / 2)) return Budget::no_steps;
        listed_.assign(numbers.size(), {});
        const View<Point> sums = numbers.empty() ? deltas : View<Point>(listed_);
        if (!packed.add_deltas(tuple.scalar, sums, &Point::x) || !packed.add_deltas(tuple.scalar, sums, &Point::y))
            return cut_short;
        if (numbers.empty()) return nullptr;

        spread_.assign(deltas.size(), {});
        is_listed_.assign(deltas.size(), 0);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            if (numbers[i] >= deltas.size()) continue;
            move(spread_[numbers[i]], listed_[i]);
            is_listed_[numbers[i]] = 1;
        }
        std::size_t first = 0;
        for (std::size_t at = 0; at < contour_ends.size(); at += 2) {
            const std::size_t end = contour_ends.u16(at) + std::size_t{1};
            infer_contour(points.data() + first, spread_.data() + first, is_listed_.data() + first, end - first);
            first = end;
        }
        for (std::size_t i = 0; i < deltas.size(); ++i) move(deltas[i], spread_[i]);
        return nullptr;
    }

    static void move(Point& point, Point by) { point = {point.x + by.x, point.y + by.y}; }

    /// One coordinate's delta for the points between two that have one (`gvar`, "Inferred deltas").
    class Ramp {
    public:
        Ramp(float from, float to, float from_delta, float to_delta)
            : low_(lesser(from, to)), high_(greater(from, to)), from_(from),
              delta_(from == to && from_delta != to_delta ? 0 : from_delta),
              slope_(from == to ? 0 : (to_delta - from_delta) / (to - from)) {}

        [[nodiscard]] float at(float place) const { return delta_ + (clamped(place, low_, high_) - from_) * slope_; }

    private:
        float low_;
        float high_;
        float from_;
        float delta_;
        float slope_;
    };

    static void infer_contour(const Point* points, Point* deltas, const std::uint8_t* is_listed, std::size_t count) {
        const auto after = [count](std::size_t index) { return index + 1 == count ? 0 : index + 1; };
        std::size_t start = 0;
        while (start < count && !is_listed[start]) ++start;
        if (start == count) return;
        for (std::size_t from = start;;) {
            std::size_t to = after(from);
            if (!is_listed[to]) {
                while (!is_listed[to]) to = after(to);
                const Ramp x(points[from].x, points[to].x, deltas[from].x, deltas[to].x);
                const Ramp y(points[from].y, points[to].y, deltas[from].y, deltas[to].y);
                for (std::size_t i = after(from); i != to; i = after(i))
                    deltas[i] = {x.at(points[i].x), y.at(points[i].y)};
            }
            if (to == start) return;
            from = to;
        }
    }

    Reader offsets_;
    Reader glyphs_;
    Reader shared_peaks_;
    std::uint32_t glyph_count_ = 0;
    bool long_offsets_ = false;
    Vector<std::int32_t> coordinates_;
    Vector<float> shared_scalars_; // by shared peak, for a region with no range of its own
    Vector<std::uint32_t> shared_numbers_;
    Vector<std::uint32_t> own_numbers_;
    Vector<Point> listed_; // one tuple's deltas, as it lists them
    Vector<Point> spread_; // the same, by point
    Vector<std::uint8_t> is_listed_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
