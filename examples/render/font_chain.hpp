// Loads each --font by its kind, and makes the later ones fallbacks of the first. Each --family joins the first.
#pragma once

#include "instances.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <filesystem>

struct FontFile {
    std::string path;
    int face = 0;

    /// A name may hold colons itself, so a file that exists as it is written has no index.
    static FontFile of(const Value& value) {
        std::error_code ignored;
        const std::size_t colon = value.text.rfind(':');
        if (colon == std::string::npos || std::filesystem::exists(std::filesystem::u8path(value.text), ignored))
            return {value.text};
        const std::string path = value.text.substr(0, colon);
        if (!std::filesystem::is_regular_file(std::filesystem::u8path(path), ignored)) return {value.text};
        const Value index{value.flag + " " + path + ":INDEX", value.text.substr(colon + 1)};
        return {path, index.whole_number(0, std::numeric_limits<int>::max())};
    }
};

inline char32_t codepoint_of(const Value& value) {
    const std::string& text = value.text;
    if (text.rfind("U+", 0) != 0 && text.rfind("0x", 0) != 0)
        return static_cast<char32_t>(value.whole_number(0, 0x10FFFF));
    if (text.size() > 8 || !is_hexadecimal(text.substr(2))) value.refuse("a codepoint such as U+0020");
    return static_cast<char32_t>(std::stoul(text.substr(2), nullptr, 16));
}

class FontChain {
public:
    /// The fonts borrow their bytes from the chain.
    FontChain(const Arguments& flags, gc::Fonts& fonts) : flags_(flags), fonts_(fonts) {
        refuse_adapters_with_core(flags);
#ifndef GLYPHCACHE_HAS_FREETYPE
        if (const char* flag = freetype_flag(flags)) refuse_adapter(flag, "FreeType");
#endif
        InstanceChooser instances(flags);
        const auto add = [&](const Value& value) {
            gc::Result<gc::Font> font = load(FontFile::of(value));
            if (font) font = instances.choose(fonts, *font, value.text);
            if (!font) throw std::runtime_error(value.flag + " " + value.text + ": " + explain(font.error()));
            by_stem_[std::filesystem::u8path(FontFile::of(value).path).stem().u8string()] = *font;
            return chain_.emplace_back(*font);
        };
        for (const Value& value : flags.all("font")) {
            const gc::Font font = add(value);
            if (font != first()) or_throw(fonts.add_fallback(first(), font));
        }
        if (chain_.empty()) chain_.push_back(or_throw(gc::load_builtin(fonts)));
        for (const Value& value : flags.all("family")) or_throw(fonts.join_family(first(), add(value)));
        if (flags.has("grid") && !has_sheet_) throw std::runtime_error("--grid needs a --font that is a picture");
        if (const auto v = flags.last("palette"); v && !has_palette_) v->refuse("a palette of any --font");
        instances.require_every_choice();
    }

    [[nodiscard]] gc::Font first() const { return chain_.front(); }
    [[nodiscard]] const std::vector<gc::Font>& all() const { return chain_; }
    [[nodiscard]] const std::map<std::string, gc::Font>& by_stem() const { return by_stem_; }
    [[nodiscard]] std::ptrdiff_t index_of(gc::Font font) const {
        return std::find(chain_.begin(), chain_.end(), font) - chain_.begin();
    }

private:
    gc::Result<gc::Font> load(const FontFile& file) {
        GLYPHCACHE_TRY(files_.emplace_back().read(file.path));
        const gc::Bytes bytes = files_.back().bytes();
        const gc::Error no_such_face(gc::Errc::invalid_value, "there is no face %d: it is no collection", file.face);
        if (gc::is_bmfont(bytes)) return file.face == 0 ? load_bmfont(file.path) : no_such_face;
        gc::Result<gc::Font> font = load_outlines(bytes, file.face);
        if (font || font.error().code() != gc::Errc::not_a_font || !flags_.has("grid")) return font;
        return file.face == 0 ? load_sheet(bytes) : no_such_face;
    }

    /// A font that lacks the palette or the plain outlines goes without, so that any fonts can be fallbacks.
    gc::Result<gc::Font> load_outlines(gc::Bytes bytes, int face) {
        const auto wanted = flags_.last("palette");
        const int palette = wanted ? wanted->whole_number(0, 65535) : 0;
        if (flags_.has("plain-outlines")) {
            if (gc::Result<gc::Font> plain = load_in_palette(bytes, face, 0, true)) return plain;
        }
        gc::Result<gc::Font> font = load_in_palette(bytes, face, palette, false);
        has_palette_ |= font.ok();
        return font || palette == 0 ? font : load_in_palette(bytes, face, 0, false);
    }

    gc::Result<gc::Font> load_in_palette(gc::Bytes bytes, int face, int palette, bool plain) {
#ifdef GLYPHCACHE_HAS_FREETYPE
        if (freetype_flag(flags_))
            return gc::load_freetype_borrowed(fonts_, "", bytes,
                                              freetype_.face(face).palette(palette).plain_outlines(plain));
#endif
        gc::FontOptions options = gc::FontOptions().face(face).palette(palette).plain_outlines(plain);
        return fonts_.load_borrowed("", bytes, options.image_decoder(gc::decode_with_stb_image));
    }

    gc::Result<gc::Font> load_bmfont(const std::string& path) {
        gc::BmFontOptions options;
        set_transparency(options.image_decoder(gc::decode_with_stb_image));
        if (const auto field = flags_.last("bmfont-field")) {
            const auto [kind, range] = field->split(',', "KIND,RANGE");
            options.field(field_kind_of(kind), range.number(1, gc::limits::field_range));
        }
        return gc::load_bmfont_file(fonts_, "", path, options);
    }

    gc::Result<gc::Font> load_sheet(gc::Bytes bytes) {
        gc::GridFont grid(size_of(*flags_.last("grid"), 1));
        const auto characters = flags_.last("grid-characters");
        if (characters && flags_.has("grid-first"))
            throw std::runtime_error("give --grid-first or --grid-characters, not both");
        if (characters) grid.characters(characters->text);
        if (const auto v = flags_.last("grid-first")) grid.first_codepoint(codepoint_of(*v));
        if (const auto v = flags_.last("grid-margin")) grid.margin(size_of(*v, 0));
        if (const auto v = flags_.last("grid-spacing")) grid.spacing(size_of(*v, 0));
        if (const auto v = flags_.last("grid-baseline")) grid.baseline(v->whole_number(0, gc::limits::image_side));
        if (flags_.has("grid-proportional")) grid.measure_widths();
        set_transparency(grid);
        gc::Image sheet;
        GLYPHCACHE_TRY(gc::decode_with_stb_image(bytes, sheet));
        has_sheet_ = true;
        return gc::load_grid(fonts_, "", grid.pixels(sheet.view()));
    }

    template <class Options> void set_transparency(Options& options) const {
        const auto rule = flags_.last("transparency");
        if (!rule) return;
        if (is_hexadecimal(rule->text) || rule->text[0] == '#')
            options.colour_key(colour_of(*rule));
        else
            options.transparency(choice_of<gc::Transparency>(*rule, {"alpha", "luminance", "darkness"}));
    }

    /// The library names the way out by its header, and the command's user needs a flag.
    static std::string explain(const gc::Error& error) {
        std::string message = error.message();
        if (message.find("ext/freetype.hpp") != std::string::npos) message += " (here: --freetype)";
        if (message.find("grid font") != std::string::npos) message += " (here: --grid WxH)";
        return message;
    }

    const Arguments& flags_;
    gc::Fonts& fonts_;
#ifdef GLYPHCACHE_HAS_FREETYPE
    gc::FreeTypeOptions freetype_ = freetype_options(flags_);
#endif
    std::vector<gc::FileBytes> files_;
    std::vector<gc::Font> chain_;
    std::map<std::string, gc::Font> by_stem_;
    bool has_sheet_ = false;
    bool has_palette_ = false;
};
