// The flags of glyphcache-render, and the strict reading of their values.
#include "arguments.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <stdexcept>

// std::regex recurses on each character, so a long --text would overflow the stack.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

namespace {

struct Flag {
    const char* name;
    const char* value; // null for a switch
    const char* meaning;
    const char* needs = nullptr;
};

struct Group {
    const char* title;
    std::vector<Flag> flags;
};

// clang-format off
const Group groups[] = {
    {"Input and output", {
        {"font", "FILE[:INDEX]", "an outline, colour or BMFont file; given again, a fallback (default: built in)"},
        {"palette", "N", "the palette, from 0, of each colour font that has so many"},
        {"plain-outlines", nullptr, "draw a colour font's plain outlines, where it has them"},
        {"family", "FILE[:INDEX]", "another weight or slant of the first --font; may be given again"},
        {"text", "TEXT", "the text, in UTF-8"},
        {"text-file", "FILE", "the text, in UTF-8; - is standard input"},
        {"markup", nullptr, "the text has tags, such as <b> or [color=red]"},
        {"out", "FILE.png", "write the text's picture"},
        {"atlas-out", "FILE.png", "write the page"},
        {"json", nullptr, "print the layout and the statistics"},
        {"background", "RRGGBB[AA]", "the picture's ground (default: transparent)"},
        {"help", nullptr, "print this"}}},
    {"Style", {
        {"size", "PX", "the em (default: 32)"},
        {"colour", "RRGGBB[AA]", "the fill (default: white)"},
        {"opacity", "0..1", "multiplies the fill and every effect"},
        {"bold", nullptr, "a weight of 700"},
        {"weight", "1..1000", "from a variable font's axis, a --family file, or else synthetic"},
        {"italic", nullptr, "found in the same three ways"},
        {"underline", nullptr, "underline the text"},
        {"strike-through", nullptr, "strike the text through"}}},
    {"Layout", {
        {"wrap", "PX", "the width of the lines (default: 0, no wrapping)"},
        {"fit", "WxH", "wrap at W, in the largest size up to --size that fits the box"},
        {"align", "WAY", "left, centre, right, justify, start or end"},
        {"breaks", "RULE", "normal, keep-korean, whole-words or none"},
        {"paragraph-spacing", "PX", "extra room between paragraphs"},
        {"indent", "PX", "of each paragraph's first line"},
        {"hanging-indent", "PX", "of all other lines"},
        {"anchor", "PART", "top, middle, baseline or bottom"},
        {"line-spacing", "FACTOR", "multiplies the distance between lines"},
        {"letter-spacing", "PX", "extra room between clusters"},
        {"tab-width", "PX", "the distance between tab stops (default: four spaces)"},
        {"max-lines", "COUNT", "leave out further lines, and end with an ellipsis"},
        {"no-ellipsis", nullptr, "end without one", "max-lines"},
        {"no-kerning", nullptr, "turn pair kerning off"},
        {"equal-digits", nullptr, "give all digits one width"}}},
    {"Effect", {
        {"blur", "SIGMA", "a Gaussian blur"},
        {"outline", "PX", "a round outline"},
        {"outline-colour", "RRGGBB[AA]", "(default: black)", "outline"},
        {"square-corners", nullptr, "give the outline square corners, as pixel art has", "outline"},
        {"hollow", nullptr, "leave out the outline under the glyph", "outline"},
        {"shadow", "X,Y", "a drop shadow at this offset"},
        {"shadow-colour", "RRGGBB[AA]", "(default: black)", "shadow"},
        {"shadow-blur", "SIGMA", "(default: 0)", "shadow"},
        {"shadow-spread", "PX", "(default: 0)", "shadow"},
        {"glow", "SIGMA", "a soft light around the text"},
        {"glow-colour", "RRGGBB[AA]", "(default: white)", "glow"},
        {"glow-spread", "PX", "(default: half the sigma)", "glow"}}},
    {"Crispness", {
        {"scale", "FACTOR", "pixels of the picture to a logical pixel"},
        {"look", "LOOK", "for small text: even, or sharp at the --scale"},
        {"subpixel", "PHASES", "positions within a pixel (default: 1)"},
        {"advance-grid", "PX", "round advances to multiples of this"},
        {"unsmoothed", nullptr, "cover each pixel wholly or not at all"},
        {"gamma", "GAMMA", "above 1 thickens (default: 1)"}}},
    {"Transform", {
        {"rotate", "DEGREES", "turn the text clockwise about its origin"},
        {"zoom", "FACTOR", "scale it about its origin, with its layout the same"}}},
    {"Page", {
        {"atlas", "WxH", "the page's size (default: 1024x1024, or what the glyphs need)"},
        {"page-format", "FORMAT", "rgba8 (default), bgra8 or a8, each also with -premultiplied"},
        {"colour-mode", "MODE", "automatic, baked or tinted"},
        {"threads", "N", "paint the glyphs on so many threads; the picture is the same (default: 1)"}}},
    {"Distance fields", {
        {"field", "KIND", "draw from fields: sdf or mtsdf"},
        {"field-size", "PX", "their em (default: 48, or more for thin fonts)", "field"},
        {"field-range", "PX", "their range (default: a quarter of the em, or up to the em for wide effects)", "field"},
        {"bmfont-field", "KIND,RANGE", "a BMFont holds such fields, though its file doesn't say so"}}},
    {"Picture font", {
        {"grid", "WxH", "a --font that is a picture is a sheet of tiles of this size"},
        {"grid-first", "CODEPOINT", "the first tile's character, as 32 or U+0020 (default: the space)", "grid"},
        {"grid-characters", "TEXT", "each tile's character in turn", "grid"},
        {"grid-margin", "WxH", "pixels before the first column and row", "grid"},
        {"grid-spacing", "WxH", "pixels between columns and between rows", "grid"},
        {"grid-baseline", "PX", "down from a tile's top (default: its bottom)", "grid"},
        {"grid-proportional", nullptr, "measure each letter's width", "grid"},
        {"transparency", "RULE", "alpha, luminance, darkness, or the background as RRGGBB"}}},
    {"Variable font", {
        {"axis", "TAG=VALUE", "a variation axis; may be repeated; without --core, implies --freetype"},
        {"instance", "NAME", "a named instance, such as Bold"}}},
    {"FreeType and HarfBuzz", {
        {"core", nullptr, "use neither"},
        {"freetype", nullptr, "load fonts through FreeType"},
        {"hinting", "MODE", "none, light or full; implies --freetype"},
        {"shape", nullptr, "shape the text with HarfBuzz"},
        {"feature", "TAG[=VALUE]", "an OpenType feature; may be repeated; implies --shape"},
        {"language", "TAG", "a BCP 47 language; implies --shape"},
        {"direction", "WAY", "automatic, ltr or rtl; implies --shape"}}},
};
// clang-format on

/// Every value is one string, since cxxopts would split a list at its commas and take "12abc" for 12.
cxxopts::Options make_parser() {
    cxxopts::Options parser("glyphcache-render", "Draws a text into a PNG file, or reports its layout.");
    parser.set_width(120);
    for (const Group& group : groups) {
        for (const Flag& flag : group.flags) {
            if (flag.value)
                parser.add_options(group.title)(flag.name, flag.meaning, cxxopts::value<std::string>(), flag.value);
            else
                parser.add_options(group.title)(flag.name, flag.meaning);
        }
    }
    return parser;
}

template <class Number> std::string range(Number low, Number high) {
    std::ostringstream text;
    text << "from " << low << " to " << high;
    return text.str();
}

/// False unless all of the text is a number, written with these characters alone.
bool read_number(const std::string& text, const char* characters, double& number) {
    if (text.empty() || text.find_first_not_of(characters) != std::string::npos) return false;
    char* end = nullptr;
    number = std::strtod(text.c_str(), &end);
    return *end == '\0';
}

} // namespace

void Value::refuse(const std::string& wanted) const {
    throw std::runtime_error("--" + flag + ": \"" + text + "\" is not " + wanted);
}

float Value::number(float low, float high) const {
    double read = 0;
    if (!read_number(text, "0123456789+-.eE", read) || read < low || read > high)
        refuse("a number " + range(low, high));
    return static_cast<float>(read);
}

int Value::whole_number(int low, int high) const {
    double read = 0;
    if (!read_number(text, "0123456789+-", read) || read < low || read > high)
        refuse("a whole number " + range(low, high));
    return static_cast<int>(read);
}

std::size_t Value::one_of(const std::vector<std::string>& names) const {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "one of " : ", ") + name;
    refuse(list);
}

std::pair<Value, Value> Value::split(char separator, const std::string& form) const {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) refuse("of the form " + form);
    return {{flag, text.substr(0, at)}, {flag, text.substr(at + 1)}};
}

Arguments::Arguments(int count, const char* const* words) {
    cxxopts::Options parser = make_parser();
    const cxxopts::ParseResult parsed = parser.parse(count, words);
    if (!parsed.unmatched().empty()) {
        throw std::runtime_error("stray argument \"" + parsed.unmatched().front() +
                                 "\": each value follows its flag, and one with spaces needs quotes");
    }
    for (const cxxopts::KeyValue& given : parsed.arguments())
        values_[given.key()].push_back({given.key(), given.value()});
    for (const Group& group : groups) {
        for (const Flag& flag : group.flags) {
            if (!flag.value && has(flag.name) && !parsed[flag.name].as<bool>()) values_.erase(flag.name);
            if (flag.needs && has(flag.name) && !has(flag.needs))
                throw std::runtime_error(std::string("--") + flag.name + " needs --" + flag.needs);
        }
    }
}

std::optional<Value> Arguments::last(const std::string& flag) const {
    return has(flag) ? std::optional(values_.at(flag).back()) : std::nullopt;
}

std::vector<Value> Arguments::all(const std::string& flag) const {
    return has(flag) ? values_.at(flag) : std::vector<Value>();
}

const char* Arguments::any_of(std::initializer_list<const char*> flags) const {
    for (const char* flag : flags) {
        if (has(flag)) return flag;
    }
    return nullptr;
}

std::string Arguments::help() {
    std::vector<std::string> titles;
    for (const Group& group : groups) titles.emplace_back(group.title);
    return make_parser().help(titles);
}
