// The kernel of warm drawing: moves a ready-made quad to its pen, and writes it in a batch's form.
#pragma once

#include "quad_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The kernel snaps a pen with no conversion, which would be slow and depend on the processor's rounding mode. A
/// double from 2^20 up to 2^21 has its whole part in its upper 32 bits, and its fraction in the lower. So pens are
/// *lifted* to the middle of that range, counting from a whole pixel near them.
class LiftedLine {
public:
    /// Pens must lie within so many device pixels of the line's start.
    static constexpr double reach = 1 << 18;

    /// Whether a line may start here; beyond, floats no longer hold every pixel.
    static bool may_start(double x, double baseline) { return magnitude(x) < 1 << 23 && magnitude(baseline) < 1 << 23; }

    /// `x` is on the device. A brush that doesn't snap keeps its pens as they are.
    GLYPHCACHE_INLINE LiftedLine(const QuadTable& table, Snapping snapping, double x)
        : whole_(snapping.phases != 0 ? static_cast<std::int32_t>(x) : 0),
          start_(snapping.phases != 0 ? (x - whole_) + (middle + table.half_phase) : x) {}

    /// The pen at the line's start.
    [[nodiscard]] double start() const { return start_; }
    /// What turns a pen's upper word into its pixel.
    [[nodiscard]] std::int32_t word_to_pixel() const { return whole_ - upper_word_of_middle; }

    static std::uint32_t phase_of(double pen, std::uint64_t phases) {
        return static_cast<std::uint32_t>((bit_cast<std::uint64_t>(pen) & 0xFFFFFFFFU) * phases >> 32);
    }

private:
    static constexpr double middle = 3 << 19;
    static constexpr std::int32_t upper_word_of_middle = 0x41380000;

    std::int32_t whole_;
    double start_;
};

inline namespace GLYPHCACHE_ISA {

/// Writes the quads of one table and one finish into room that has been reserved. Nothing takes its address, so that
/// all of it can live in registers.
template <Form F> class QuadWriter {
public:
    static constexpr auto stride = static_cast<std::size_t>(F);

    GLYPHCACHE_INLINE QuadWriter(const QuadTables& tables, const QuadTable& table, Store& store, Colour colour,
                                 std::uint8_t* out)
        : to_logical_(Edges::at(table.to_logical, table.to_logical)), cells_(tables.cells(table)),
          last_used_(store.last_used()), out_(out), frame_(store.frame()), finish_(table.finish),
          colour_(table.quad_colour(colour)) {}

    GLYPHCACHE_INLINE void set_colour(const QuadTable& table, Colour colour) { colour_ = table.quad_colour(colour); }
    /// These two are of the quads themselves.
    [[nodiscard]] GLYPHCACHE_INLINE Colour colour() const { return bit_cast<Colour>(colour_); }
    GLYPHCACHE_INLINE void set_colour(Colour colour) { colour_ = bit_cast<std::uint32_t>(colour); }

    GLYPHCACHE_INLINE void begin_line(const LiftedLine& line, double baseline) {
        line_ = WholeEdges::at(line.word_to_pixel(), static_cast<std::int32_t>(snapped(baseline)));
        baseline_ = static_cast<float>(baseline);
    }

    [[nodiscard]] GLYPHCACHE_INLINE const ReadyQuad& quad_of(std::size_t cell) const { return cells_[cell]; }
    /// False if the quad is unfilled, or of another finish.
    [[nodiscard]] GLYPHCACHE_INLINE bool takes(const ReadyQuad& quad) const { return quad.finish == finish_; }

    /// These two give logical pixels.
    [[nodiscard]] GLYPHCACHE_INLINE Edges snapped_box(const ReadyQuad& quad, double pen) const {
        return Edges::of(WholeEdges::of(quad.box) + line_ + WholeEdges::of_upper_word(pen)) * to_logical_;
    }
    [[nodiscard]] GLYPHCACHE_INLINE Edges unsnapped_box(const ReadyQuad& quad, double pen) const {
        return (Edges::of(quad.smooth_box()) + Edges::at(static_cast<float>(pen), baseline_)) * to_logical_;
    }

    GLYPHCACHE_INLINE void write(const ReadyQuad& quad, Edges box, Edges uv) {
        if constexpr (F == Form::instance) {
            std::uint8_t* const to = take_room(quad);
            box.store(to);
            put(to + 16, uv);
        } else {
            put_corners(take_room(quad), Edges::top_left(box, uv), Edges::top_right(box, uv),
                        Edges::bottom_right(box, uv), Edges::bottom_left(box, uv));
        }
    }

    /// `falling` holds the corners that were top left and bottom right, and `rising` top right and bottom left.
    GLYPHCACHE_INLINE void write_turned(const ReadyQuad& quad, Edges falling, Edges rising) {
        const Edges uv = Edges::of(quad.uv);
        put_corners(take_room(quad), Edges::top_left(falling, uv), Edges::top_left(rising, uv.mirrored()),
                    Edges::bottom_right(falling, uv), Edges::bottom_right(rising, uv.mirrored()));
    }

    /// Call it after the last glyph.
    GLYPHCACHE_INLINE void finish() { last_used_[unnoted_] = frame_; }

    [[nodiscard]] std::uint8_t* out() const { return out_; }

private:
    /// A blank glyph writes a quad too, which the next one overwrites: that is cheaper than a branch.
    GLYPHCACHE_INLINE std::uint8_t* take_room(const ReadyQuad& quad) {
        const std::size_t bytes = quad.shows & stride;
        // Each use is noted one glyph late. Processors that don't speculate past a store hold all later loads back
        // until its address is known, and this way two glyphs are under way at once.
        last_used_[std::exchange(unnoted_, quad.entry)] = frame_;
        return std::exchange(out_, out_ + bytes);
    }

    GLYPHCACHE_INLINE std::uint8_t* put(std::uint8_t* to, Edges lanes) const {
        lanes.store(to);
        std::memcpy(to + 16, &colour_, sizeof colour_);
        return to + 20;
    }

    GLYPHCACHE_INLINE void put_corners(std::uint8_t* to, Edges first, Edges second, Edges third, Edges fourth) const {
        to = put(put(put(to, first), second), third);
        if constexpr (F == Form::triangles) to = put(put(to, first), third);
        put(to, fourth);
    }

    Edges to_logical_;
    WholeEdges line_{};
    float baseline_ = 0;
    Cells cells_;
    std::uint32_t* last_used_;
    std::uint8_t* out_;
    std::size_t unnoted_ = 0; // an entry
    std::uint32_t frame_;
    Finish finish_;
    std::uint32_t colour_;
};

} // namespace GLYPHCACHE_ISA

} // namespace detail
} // namespace v0
} // namespace glyphcache
