// The interface through which layout asks for complex scripts and right-to-left order.
#pragma once

#include "source.hpp"

namespace glyphcache {
inline namespace v0 {

/// A stretch of one paragraph in one font, script and direction.
struct ShapingRun {
    View<const char32_t> paragraph; ///< all of it, as context
    std::size_t begin = 0;          ///< the run's first codepoint in `paragraph`
    std::size_t end = 0;
    Source* source = nullptr;
    std::uint64_t source_id = 0; ///< never repeats, so it can key what a shaper keeps for a source
    Tag script = 0;              ///< ISO 15924, or 0 for digits and punctuation alone
    bool right_to_left = false;
    bool kerning = true;
    bool ligatures = true; ///< false in text with letter spacing, which should have only those that its script needs
};

/// Lengths are font units, with y down.
struct ShapedGlyph {
    GlyphId glyph = 0;
    std::uint32_t cluster = 0; ///< the first codepoint in the paragraph of those that it shows
    float advance = 0;
    Point offset;
    /// Whether the run would have the same glyphs and positions if it were cut before this glyph's cluster. A line that
    /// ends anywhere else is shaped again.
    bool safe_to_break = false;
};

/// Layout splits text into runs and lines; a shaper turns a run into glyphs, and says which way the text runs.
/// Without the two bidirectional calls, all text is left to right.
class Shaper {
public:
    Shaper() = default;
    Shaper(const Shaper&) = delete;
    Shaper& operator=(const Shaper&) = delete;
    virtual ~Shaper() = default;

    /// The run's glyphs in logical order (so, in a right-to-left run, from the right), with clusters that never
    /// decrease. They stay valid until the next call.
    virtual Result<View<const ShapedGlyph>> shape(const ShapingRun& run) = 0;

    /// Writes each codepoint's embedding level (UAX #9; they arrive as 0), and returns the paragraph's own.
    virtual std::uint8_t resolve_levels(View<const char32_t> /*paragraph*/, View<std::uint8_t> /*levels*/) { return 0; }

    /// Orders one line, given a codepoint and a level for each of its glyphs in logical order. `order` arrives as
    /// 0, 1, 2... and leaves as the glyphs' indices from left to right. It may lower the levels of white space.
    virtual void order_line(View<const char32_t> /*line*/, std::uint8_t /*paragraph_level*/,
                            View<std::uint8_t> /*levels*/, View<std::uint32_t> /*order*/) {}

    /// The source is about to be destroyed: drop whatever points into it.
    virtual void forget(std::uint64_t /*source_id*/) {}

    /// Return true if the same arguments always give the same results. Text is then remembered, and is not shaped each
    /// time that it is measured or drawn.
    [[nodiscard]] virtual bool is_repeatable() const { return false; }

    /// A long text is over: give back the working memory that it needed.
    virtual void release_memory() {}
};

} // namespace v0
} // namespace glyphcache
