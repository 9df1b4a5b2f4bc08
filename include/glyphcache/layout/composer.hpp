// The seam through which indents, justification, ruby and further rules for breaks join in setting a text.
#pragma once

#include "../api/break_hook.hpp"
#include "../core/line_breaks.hpp"
#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether a line can end at some place.
enum class Joint : std::uint8_t {
    held,     ///< never
    cuttable, ///< only if its word is longer than the line
    open,
};

struct LineEnd {
    std::size_t item;
    bool hyphen; ///< the line ends with a soft hyphen that shows
    bool breaks_word = false;
};

/// The items between which an unshaped line must end.
struct Overflow {
    std::size_t after;   ///< the line's first that shows, or else the last that has been tried
    std::size_t cluster; ///< one that doesn't fit
    double origin;       ///< the x from which the wrap width counts
};

/// Puts a line into visual order, given the width of what hangs at its end.
using OrderLine = Callback<void(Line&, double)>;

/// Only a text with Option::flow or a break hook has one, so other programs compile none of it; see layout/flow/.
class Composer {
public:
    /// Sets the indent of its first line, and returns the room to leave above it.
    virtual double begin_paragraph(const LineSetter& setter) = 0;
    /// The pen is at the start of a line that has no items.
    virtual void start_pen() = 0;
    /// Moves the pen for a cluster of this run: back for a reading, and on past the wider of it and its base.
    virtual void enter_run(std::size_t run) = 0;

    /// Before the cluster at an offset of the paragraph.
    virtual Joint joint_at(std::size_t offset) = 0;
    /// Gives `after` if the line has to go on overflowing.
    virtual LineEnd end_line(const Overflow& overflow) = 0;
    /// Whether this item and the one before belong to one pair of base and reading.
    [[nodiscard]] virtual bool is_inside_ruby(std::size_t item) const = 0;
    /// As Layout::right_of, but a reading reaches at least as far as its base, if that is from `first` on.
    [[nodiscard]] virtual double right_of(std::size_t first, std::size_t item) const = 0;

    /// Measures, justifies and orders a line whose end has been chosen.
    virtual void finish_line(LineSetter& setter, Line& line, OrderLine order) = 0;

protected:
    ~Composer() = default;
};

/// The items of a base and of its reading.
struct RubyPair {
    std::uint32_t base;
    std::uint32_t reading;
    std::uint32_t end;
};

/// What a Composer works in. It outlasts the composer, so that a warm frame allocates nothing.
struct ComposerMemory {
    GLYPHCACHE_COLD explicit ComposerMemory(const Allocator& allocator)
        : joints(allocator), codepoints(allocator), properties(allocator), offsets(allocator), breaks(allocator),
          hooked(allocator), gaps(allocator), pairs(allocator), readings(allocator), reading_levels(allocator) {}

    [[nodiscard]] GLYPHCACHE_NOINLINE std::size_t bytes() const {
        return joints.memory() + codepoints.memory() + properties.memory() + offsets.memory() + breaks.memory() +
               hooked.memory() + gaps.memory() + pairs.memory() + readings.memory() + reading_levels.memory();
    }

    Vector<Joint> joints;        ///< by code unit of the paragraph
    Vector<char32_t> codepoints; ///< these five are by character of a part of it
    Vector<CharProperties> properties;
    Vector<std::uint32_t> offsets;
    Vector<Break> breaks;
    Vector<bool> hooked;
    Vector<std::uint32_t> gaps; ///< the rest are of one line
    Vector<RubyPair> pairs;
    Vector<Item> readings;
    Vector<std::uint8_t> reading_levels;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
