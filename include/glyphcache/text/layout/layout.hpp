// A text once it is laid out: what measuring, drawing and editing all read.
#pragma once

#include "../../font/registry.hpp"
#include "../style.hpp"

namespace glyphcache {
inline namespace v0 {

/// The room that a text takes, by advances and line boxes. For where its ink lies, see ink_bounds.
struct TextMetrics {
    float width = 0; ///< of the longest line, without the spaces that hang at a wrap
    float height = 0;
    std::size_t lines = 0;
    Box box;                ///< around the lines, from the origin, after alignment and anchor
    float baseline = 0;     ///< of the first line, from the origin
    bool truncated = false; ///< max_lines left text out
};

namespace detail {

/// A glyph, or a character that shows nothing but has a place. Items are in logical order. Lengths are logical
/// pixels, in doubles so that their sums are exact.
struct Item {
    enum Flag : std::uint8_t {
        visible = 1,
        starts_cluster = 2,
        may_start_line = 4,
        hangs = 8, // may lie past the end of a wrapped line
        tab = 16,
        soft_hyphen = 32,
        inside_ligature = 64, // a place for the caret, whose glyph is an earlier item's
        ellipsis = 128,
    };

    double x = 0; // of its pen, from the origin
    double advance = 0;
    double gap = 0; // kerning and letter spacing before it, unless it begins a line
    Point shift;    // of its glyph from its pen
    std::uint32_t offset = 0;
    GlyphId glyph = 0;
    std::uint32_t style = 0;
    std::uint16_t face = 0;
    std::uint8_t flags = 0;
    std::uint8_t level = 0; // odd is right to left

    [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
    void add(Flag flag, bool on = true) { flags = static_cast<std::uint8_t>(flags | (on ? flag : 0)); }
    [[nodiscard]] bool right_to_left() const { return (level & 1U) != 0; }
};

/// What a font at a size asks of the line that it is on.
struct LineBox {
    double above = 0; // the baseline
    double below = 0; // with the line gap

    static LineBox of(const Face& face, float size) {
        const FontMetrics metrics = face.metrics(size);
        return {static_cast<double>(metrics.ascent),
                static_cast<double>(metrics.descent) + static_cast<double>(metrics.line_gap)};
    }
    [[nodiscard]] double height() const { return greater(above + below, 0.0); }
};

struct Line {
    std::uint32_t first_item = 0;
    std::uint32_t end_item = 0;
    std::uint32_t text_begin = 0;
    std::uint32_t text_end = 0;      // before any line end
    std::uint32_t first_cluster = 0; // counting line ends too
    bool wrapped = false;            // its paragraph goes on in the next line
    double left = 0;
    double width = 0;
    double top = 0;
    LineBox box;

    [[nodiscard]] double baseline() const { return top + box.above; }
};

/// Puts lines below each other.
class LineStack {
public:
    /// Gives a line that has its width and box a left and a top.
    void place(Line& line, const StyleValues& style) {
        const double spare = static_cast<double>(style.wrap) - line.width;
        line.left = style.align == Align::left ? 0 : style.align == Align::centre ? spare / 2 : spare;
        line.top = top_;
        bottom_ = greater(bottom_, top_ + line.box.height());
        top_ += line.box.height() * static_cast<double>(style.line_spacing);
    }

    /// Moves the lines to the anchor, and sums them up.
    [[nodiscard]] GLYPHCACHE_NOINLINE TextMetrics finish(View<Line> lines, Anchor anchor) const {
        const double baseline = lines[0].baseline();
        const double top = anchor == Anchor::top        ? 0
                           : anchor == Anchor::baseline ? -baseline
                           : anchor == Anchor::middle   ? -bottom_ / 2
                                                        : -bottom_;
        const Line* widest = lines.data();
        for (Line& line : lines) {
            line.top += top;
            if (line.width > widest->width) widest = &line;
        }
        const auto narrow = [](double value) { return static_cast<float>(value); };
        const Box box{narrow(widest->left), narrow(top), narrow(widest->left + widest->width), narrow(top + bottom_)};
        return {narrow(widest->width), narrow(bottom_), lines.size(), box, narrow(top + baseline), false};
    }

private:
    double top_ = 0;
    double bottom_ = 0;
};

/// Whether a visible character may lie past the end of a wrapped line.
inline bool hangs(CharProperties character) { return character.space() && character.line_break != LineBreakClass::gl; }

/// In the order in which they are painted.
enum Layer : std::uint8_t { shadow_layer, glow_layer, outline_layer, fill_layer, layer_count };

inline const EffectValues& effect_of(const StyleValues& style, unsigned layer) {
    return layer == shadow_layer ? style.shadow : layer == glow_layer ? style.glow : style.outline;
}

struct Layout {
    explicit Layout(const Allocator& allocator)
        : items(allocator), lines(allocator), styles(allocator), fonts(allocator) {}

    /// Whether its faces and glyphs still mean what they meant.
    [[nodiscard]] bool is_current(const Registry& registry) const {
        if (registry.identity() != registry_identity || lines.empty()) return false;
        for (const Font font : fonts) {
            if (!registry.unchanged_since(font, registry_revision)) return false;
        }
        return true;
    }

    /// The last line for which `is_reached` holds, or the first. It must hold for no line after one that fails.
    template <class TestFn> [[nodiscard]] std::size_t last_line(TestFn is_reached) const {
        std::size_t line = 0;
        for (std::size_t count = lines.size(); count > 1; count -= count / 2) {
            if (is_reached(lines[line + count / 2])) line += count / 2;
        }
        return line;
    }

    Vector<Item> items;
    Vector<Line> lines;
    Vector<StyleValues> styles; // the text's, and then each span's
    Vector<Font> fonts;         // that the styles name, once each
    TextMetrics metrics;
    std::size_t clusters = 0;
    double reach = 0;    // no ink lies further than this from its pen, nor from the top of its line
    unsigned layers = 0; // a bit for each Layer that some style has
    std::uint64_t registry_identity = 0;
    std::uint64_t registry_revision = 0;
};

} // namespace detail

} // namespace v0
} // namespace glyphcache
