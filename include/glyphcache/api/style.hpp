// How a text is to look and to be laid out.
#pragma once

#include "allocator.hpp"
#include "field.hpp"
#include "glyph.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {

/// Within the wrap width. With none, lines begin at, centre on, or end at the origin.
enum class Align : std::uint8_t {
    left,
    centre,
    right,
    justify, ///< lines that wrap fill the width, and any other lies at the start
    start,   ///< left, or right in a paragraph that a shaper finds to run from right to left
    end,
};

/// Where lines may break. Each value allows less than the one before.
enum class Breaks : std::uint8_t {
    normal,      ///< by Unicode's rules, and between the clusters of a word that is longer than the line
    keep_korean, ///< Korean wraps at its spaces, as English does
    whole_words, ///< a word that is longer than the line overflows
    none,        ///< only at line ends
};

/// A span's part in ruby. The reading is in the text, right after its base.
enum class Ruby : std::uint8_t { none, base, reading };

/// The part of the text that lies at the origin's height; `baseline` is the first line's.
enum class Anchor : std::uint8_t { top, middle, baseline, bottom };

struct DrawReport;
struct FontInfo;
class Source;

namespace detail {

struct Emphasis {
    float weight = 0; // 0 is the font's own
    bool italic = false;
    bool sharp = false;
    std::uint8_t unused[6] = {};
    float sharp_scale = 0; // the display scale that glyphs are fitted to
};

struct EffectValues {
    Point offset;
    float sigma = 0;
    float spread = 0;
    Colour colour = {0, 0, 0, 0}; // transparent is off
    SpreadForm form = {};
    std::uint8_t unused[3] = {};
};

struct UnderlineValues {
    Colour colour;
    bool has_colour = false;
    bool wavy = false;
    std::uint8_t unused[2] = {};
};

/// What Option::decoration stands for.
struct Decoration {
    float baseline_shift = 0;
    Colour background = {0, 0, 0, 0}; // transparent is off
    UnderlineValues underline;
};

/// What Option::flow stands for, with the last three values of Align.
struct Flow {
    float paragraph_spacing = 0;
    float first_line_indent = 0;
    float hanging_indent = 0;
    Breaks breaks = Breaks::normal;
    Ruby ruby = Ruby::none;
    std::uint8_t unused[2] = {};
};

/// A style has a bit for each of these that is not at its default, so that one test rules them all out.
enum class Option : unsigned {
    outline,
    shadow,
    glow,
    unsmoothed,
    gamma,
    wrap,
    align,
    anchor,
    line_spacing,
    underline,
    strike_through,
    kerning,
    letter_spacing,
    equal_digits,
    shaper,
    advance_grid,
    phases,
    snap,
    max_lines,
    field,
    emphasis,
    decoration,
    flow,
    tab_width
};

template <class... Options> constexpr std::uint32_t bits_of(Options... options) {
    return (... | (1U << static_cast<unsigned>(options)));
}

class LineSetter;
struct LineEnd;
struct Line;
struct Kernels;
const Kernels* field_kernels();
LineEnd fit_line(LineSetter& setter);
void end_with_ellipsis(LineSetter& setter, Line& line);

class Registry;
class QuadBuffer;
struct Easel;
struct StyleValues;
struct TextAdder;
Font font_with_emphasis(Registry& fonts, const StyleValues& style);
Result<DrawReport> add_emphasised(const TextAdder& text, const Easel& easel, QuadBuffer& out);
Owned<Source> sharpened(Source& inner, Owned<Source> owned, const FontInfo& info, const Allocator& allocator);

struct Bar;
struct BarSite;
bool find_decorated_bar(const BarSite& site, bool under, Bar& bar);

class Composition;
class Typesetter;
struct Demand;
Result<void> set_with_composer(Typesetter& typesetter, Composition& work, const Demand& demand);

/// The code of the features that a style has named. A program that never names one doesn't compile it.
struct StyleCode {
    EffectCode effects;
    LineEnd (*fit_line)(LineSetter&) = nullptr;
    void (*end_with_ellipsis)(LineSetter&, Line&) = nullptr;
    decltype(&detail::font_with_emphasis) font_with_emphasis = nullptr;
    decltype(&detail::add_emphasised) add_emphasised = nullptr;
    decltype(&detail::sharpened) sharpened = nullptr;
    const Kernels* (*field_kernels)() = nullptr;
    decltype(&detail::set_with_composer) set_with_composer = nullptr;
    decltype(&detail::find_decorated_bar) find_decorated_bar = nullptr;
};

/// Up to `code` it has no padding, so that styles can be compared and hashed as bytes.
struct StyleValues {
    static constexpr std::size_t rare_bytes = sizeof(Decoration) + sizeof(Flow);
    static constexpr std::size_t compared_bytes = 72 + 3 * 24 + sizeof(FieldValues) + sizeof(Emphasis) + rare_bytes;

    Colour colour; // first, so that all the rest can be compared in one piece
    float opacity = 1;
    Font font;
    float size = 0;
    float blur = 0;
    std::uint32_t unusual = 0; // a bit for each Option that is set
    ColourMode mode = ColourMode::automatic;
    Align align = Align::left;
    Anchor anchor = Anchor::top;
    ShaperId shaper = ShaperId::none;
    bool kerning = true;
    bool equal_digits = false;
    bool underline = false;
    bool strike_through = false;
    bool unsmoothed = false;
    bool snap = true;
    bool ellipsis = true;
    bool unused = false;
    int phases = 1;
    int max_lines = 0;
    float wrap = 0;
    float line_spacing = 1;
    float letter_spacing = 0;
    float tab_width = 0;
    float advance_grid = 0;
    float gamma = 1;
    EffectValues shadow;
    EffectValues glow;
    EffectValues outline;
    FieldValues field;
    Emphasis emphasis;
    Decoration decoration; // these two come last, and count only where their bits are set
    Flow flow;
    StyleCode code;
};
static_assert(offsetof(StyleValues, code) == StyleValues::compared_bytes);

} // namespace detail

/// An outline with round corners, black unless coloured.
class Outline : public detail::Options<Outline, detail::EffectValues> {
public:
    explicit Outline(float width) { values_ = {{}, 0, width, Colour::rgb(0)}; }
    Outline& colour(Colour value) { return set(values_.colour, value); }
    /// Leaves out what lies under the glyph, so that it doesn't show through a half-transparent fill.
    Outline& hollow(bool on = true) { return set(values_.form, values_.form.with(detail::SpreadForm::hollow, on)); }
    /// Gives it square corners, as pixel art has. So have the text's shadow and glow then.
    Outline& square(bool on = true) { return set(values_.form, values_.form.with(detail::SpreadForm::square, on)); }
};

/// A drop shadow of the text and its outline, black unless coloured.
class Shadow : public detail::Options<Shadow, detail::EffectValues> {
public:
    explicit Shadow(Point offset) { values_ = {offset, 0, 0, Colour::rgb(0)}; }
    Shadow& colour(Colour value) { return set(values_.colour, value); }
    Shadow& blur(float sigma) { return set(values_.sigma, sigma); }
    /// Thickens the shape before the blur. Thin strokes need it, or a wide blur leaves little of them.
    Shadow& spread(float width) { return set(values_.spread, width); }
};

/// A soft light around the text and its outline, white unless coloured. Its spread is half its sigma unless set.
class Glow : public detail::Options<Glow, detail::EffectValues> {
public:
    explicit Glow(float sigma) { values_ = {{}, sigma, sigma / 2, Colour()}; }
    Glow& colour(Colour value) { return set(values_.colour, value); }
    Glow& spread(float width) { return set(values_.spread, width); }
};

/// An underline that is straight and in the text's colour, unless set otherwise.
class Underline : public detail::Options<Underline, detail::UnderlineValues> {
public:
    Underline& colour(Colour value) {
        values_.has_colour = true;
        return set(values_.colour, value);
    }
    Underline& wavy(bool on = true) { return set(values_.wavy, on); }
};

class Style;

namespace detail {
/// The style with all its lengths times `factor`, but for the wrap width and the advance grid.
inline Style scaled_style(Style style, float factor);
} // namespace detail

/// Lengths are logical pixels. A bad value is refused by the call that is given the style.
/// The setters change the style itself: write `Style(base).size(12)` for a variant of `base`.
class Style : public detail::Options<Style, detail::StyleValues> {
public:
    /// With no font, until one is set.
    Style() : Style(Font(), 16) {}
    /// `size` is the height of the em, as in CSS.
    Style(Font font, float size) {
        values_.font = font;
        values_.size = size;
    }

    Style& font(Font value) { return set(values_.font, value); }
    Style& size(float em) { return set(values_.size, em); }
    /// From 1 to 1000 as in CSS, where 400 is regular; 0, the default, is each font's own. It comes from a variable
    /// font's axis or from the font's family. Failing those, 600 and over is a synthetic bold.
    Style& weight(float value) { return emphasise(values_.emphasis.weight, value); }
    /// A weight of 700, or else each font's own.
    Style& bold(bool on = true) { return weight(on ? 700.0F : 0.0F); }
    /// Found in the same three ways. When it is off, each font has its own slant.
    Style& italic(bool on = true) { return emphasise(values_.emphasis.italic, on); }
    /// Of the fill; white by default. Its alpha makes no new pictures, so a fade is free.
    Style& colour(Colour value) { return set(values_.colour, value); }
    /// From 0 to 1. It multiplies the fill and every effect.
    Style& opacity(float value) { return set(values_.opacity, value); }
    Style& colour_mode(ColourMode mode) { return set(values_.mode, mode); }

    /// Blurs the fill and every effect.
    Style& blur(float sigma) {
        values_.code.effects.name_blur();
        return set(values_.blur, sigma);
    }
    /// A transparent colour turns an effect off again, and so does an outline's width of 0.
    Style& outline(const Outline& value) {
        detail::EffectValues effect = values_of(value);
        if (!differs(effect.spread, 0)) effect.colour.a = 0;
        values_.code.effects.name_spread();
        return note(Option::outline, values_.outline, effect, effect.colour.a != 0);
    }
    Style& shadow(const Shadow& value) {
        values_.code.effects.name_blur();
        values_.code.effects.name_spread();
        return note(Option::shadow, values_.shadow, values_of(value), values_of(value).colour.a != 0);
    }
    Style& glow(const Glow& value) {
        values_.code.effects.name_blur();
        values_.code.effects.name_spread();
        return note(Option::glow, values_.glow, values_of(value), values_of(value).colour.a != 0);
    }
    Style& underline(bool on = true) { return note(Option::underline, values_.underline, on, on); }
    /// Turns it on, in this form, which it keeps when it is turned off and on again.
    Style& underline(const Underline& form) {
        return underline().decorate(values_.decoration.underline, values_of(form));
    }
    Style& strike_through(bool on = true) { return note(Option::strike_through, values_.strike_through, on, on); }
    /// A box as high as the line, under all other layers. A transparent colour turns it off.
    Style& background(Colour value) {
        return decorate(values_.decoration.background, value.a != 0 ? value : Colour{0, 0, 0, 0});
    }
    /// Raises the glyphs, or lowers them if it is negative. Their line grows to hold them.
    Style& baseline_shift(float pixels) { return decorate(values_.decoration.baseline_shift, pixels); }

    /// Draws from distance fields, which needs a Page::field and a FieldBatch. Such text is never snapped, and the
    /// colour mode, phases, gamma and `unsmoothed` mean nothing to it.
    Style& field(const Field& value = {}) {
        values_.code.effects.field = detail::field_picture;
        values_.code.field_kernels = detail::field_kernels;
        const bool on = values_of(value).kind != FieldKind::none;
        return note(Option::field, values_.field, on ? values_of(value) : detail::FieldValues(), on);
    }

    /// Pair kerning is on by default.
    Style& kerning(bool on = true) { return note(Option::kerning, values_.kerning, on, !on); }
    /// Extra room between clusters; it may be negative.
    Style& letter_spacing(float pixels) {
        return note(Option::letter_spacing, values_.letter_spacing, pixels, differs(pixels, 0));
    }
    /// Gives 0 to 9 the width of the widest and no kerning, so that a changing number stands still.
    Style& equal_digits(bool on = true) { return note(Option::equal_digits, values_.equal_digits, on, on); }
    /// Shapes the text, for ligatures, marks, complex scripts and right-to-left order.
    Style& shaper(ShaperId id) { return note(Option::shaper, values_.shaper, id, id != ShaperId::none); }

    /// The two looks for small text; each replaces the other. This one places glyphs between pixels, so that spacing
    /// is the font's own at any display scale.
    Style& even() {
        values_.emphasis.sharp = false;
        values_.emphasis.sharp_scale = 0;
        return note_emphasis().advance_grid(0).subpixel_phases(4);
    }
    /// This one fits the letters to the pixels of a display with this scale, and rounds advances, kerning and the
    /// distance between lines to them.
    Style& sharp(float display_scale) {
        values_.code.sharpened = detail::sharpened;
        values_.emphasis.sharp_scale = display_scale;
        emphasise(values_.emphasis.sharp, true);
        return advance_grid(display_scale > 0 ? 1 / display_scale : 0).subpixel_phases(1);
    }

    /// Rounds advances and kerning to multiples of this; 0 leaves them exact.
    Style& advance_grid(float pixels) {
        return note(Option::advance_grid, values_.advance_grid, pixels, differs(pixels, 0));
    }
    /// Places glyphs at this many positions within a device pixel, each with a picture of its own; 1 by default.
    Style& subpixel_phases(int count) { return note(Option::phases, values_.phases, count, count != 1); }
    /// Quads snap to device pixels unless this is turned off, for text that glides.
    Style& snap(bool on = true) { return note(Option::snap, values_.snap, on, !on); }
    /// Makes every pixel wholly covered or not at all, for pixel fonts.
    Style& unsmoothed(bool on = true) { return note(Option::unsmoothed, values_.unsmoothed, on, on); }
    /// Raises coverage to the power of 1 / gamma. About 1.4 suits light text on dark.
    Style& gamma(float value) { return note(Option::gamma, values_.gamma, value, differs(value, 1)); }

    /// The whole text's holds in its spans too. A span's own holds between its characters.
    Style& breaks(Breaks value) { return direct(values_.flow.breaks, value); }
    /// The spans of a reading stand over the spans of the base just before them, and never part from those.
    Style& ruby(Ruby part) { return direct(values_.flow.ruby, part); }

    // The rest shape the whole text, and are ignored in a span.

    /// The width of the lines; 0 breaks at line ends only.
    Style& wrap(float width) {
        values_.code.fit_line = detail::fit_line;
        return note(Option::wrap, values_.wrap, width, differs(width, 0));
    }
    Style& align(Align value) {
        if (value > Align::right) values_.code.set_with_composer = detail::set_with_composer;
        note(Option::align, values_.align, value, value != Align::left);
        return note_flow();
    }
    /// Extra room between paragraphs. U+2028 ends a line, and not its paragraph.
    Style& paragraph_spacing(float pixels) { return direct(values_.flow.paragraph_spacing, pixels); }
    /// Of each paragraph's first line, on the side where it starts.
    Style& first_line_indent(float pixels) { return direct(values_.flow.first_line_indent, pixels); }
    /// Of all other lines.
    Style& hanging_indent(float pixels) { return direct(values_.flow.hanging_indent, pixels); }
    Style& anchor(Anchor value) { return note(Option::anchor, values_.anchor, value, value != Anchor::top); }
    /// Multiplies the distance from one line to the next.
    Style& line_spacing(float factor) {
        return note(Option::line_spacing, values_.line_spacing, factor, differs(factor, 1));
    }
    /// Leaves out the lines past `count`, and ends the last with an ellipsis; 0 is no limit.
    Style& max_lines(int count) {
        values_.code.end_with_ellipsis = detail::end_with_ellipsis;
        return note(Option::max_lines, values_.max_lines, count, count != 0);
    }
    Style& ellipsis(bool on = true) { return set(values_.ellipsis, on); }
    /// The distance between tab stops; 0 is four spaces.
    Style& tab_width(float pixels) { return note(Option::tab_width, values_.tab_width, pixels, differs(pixels, 0)); }

    [[nodiscard]] Font font() const { return values_.font; }
    [[nodiscard]] float size() const { return values_.size; }
    [[nodiscard]] Colour colour() const { return values_.colour; }

    friend bool operator==(const Style& a, const Style& b) {
        return detail::same_bytes(&a.values_, &b.values_, detail::StyleValues::compared_bytes);
    }
    friend bool operator!=(const Style& a, const Style& b) { return !(a == b); }

private:
    friend Style detail::scaled_style(Style style, float factor);
    using Option = detail::Option;

    static bool differs(float value, float usual) { return !detail::within(value, usual, usual); }

    template <class T> Style& emphasise(T& member, T value) {
        values_.code.font_with_emphasis = detail::font_with_emphasis;
        values_.code.add_emphasised = detail::add_emphasised;
        return set(member, value).note_emphasis();
    }
    Style& note_emphasis() {
        const detail::Emphasis& emphasis = values_.emphasis;
        return note(Option::emphasis, differs(emphasis.weight, 0) || emphasis.italic || emphasis.sharp);
    }

    template <class T> Style& decorate(T& member, const T& value) {
        member = value;
        values_.code.find_decorated_bar = detail::find_decorated_bar;
        return note(Option::decoration, is_set(values_.decoration));
    }
    template <class T> Style& direct(T& member, const T& value) {
        values_.code.set_with_composer = detail::set_with_composer;
        return set(member, value).note_flow();
    }
    Style& note_flow() { return note(Option::flow, values_.align > Align::right || is_set(values_.flow)); }

    template <class Group> static bool is_set(const Group& group) {
        const Group usual;
        return !detail::same_bytes(&group, &usual, sizeof group);
    }

    Style& note(Option option, bool is_unusual) {
        const std::uint32_t bit = detail::bits_of(option);
        return set(values_.unusual, is_unusual ? values_.unusual | bit : values_.unusual & ~bit);
    }
    template <class T> Style& note(Option option, T& member, const T& value, bool is_unusual) {
        return note(option, is_unusual).set(member, value);
    }
};

inline Style detail::scaled_style(Style style, float factor) {
    StyleValues& values = style.values_;
    for (float* length :
         {&values.size, &values.blur, &values.letter_spacing, &values.tab_width, &values.decoration.baseline_shift,
          &values.flow.paragraph_spacing, &values.flow.first_line_indent, &values.flow.hanging_indent})
        *length *= factor;
    for (EffectValues* effect : {&values.shadow, &values.glow, &values.outline}) {
        for (float* length : {&effect->offset.x, &effect->offset.y, &effect->sigma, &effect->spread}) *length *= factor;
    }
    return style;
}

} // namespace v0
} // namespace glyphcache
