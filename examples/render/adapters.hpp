// FreeType and HarfBuzz, or a refusal of their flags where the program was built without them.
#pragma once

#include "settings.hpp"

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <glyphcache/ext/freetype.hpp>
#endif
#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <set>

inline const char* freetype_flag(const Arguments& flags) { return flags.any_of({"freetype", "axis", "hinting"}); }

/// OpenType pads a short tag with spaces.
inline gc::Tag tag_of(const Value& value) {
    const auto is_printable = [](char c) { return c > ' ' && c <= '~' && c != '='; };
    if (value.text.empty() || value.text.size() > 4 || !std::all_of(value.text.begin(), value.text.end(), is_printable))
        value.refuse("a tag of up to four letters");
    char letters[] = "    ";
    value.text.copy(letters, 4);
    return gc::make_tag(letters);
}

[[noreturn]] inline void refuse_adapter(const std::string& flag, const std::string& libraries) {
    throw std::runtime_error("--" + flag + " is not available: this program was built without " + libraries);
}

#ifdef GLYPHCACHE_HAS_FREETYPE

/// Sets each --axis in the fonts that have it, so that a variable font can have plain fallbacks.
class FreeTypeLoader {
public:
    explicit FreeTypeLoader(const Arguments& flags) {
        if (const auto v = flags.last("hinting"))
            options_.hinting(choice_of<gc::Hinting>(*v, {"none", "light", "full"}));
        for (const Value& axis : flags.all("axis")) {
            const auto [tag, value] = axis.split('=', "TAG=VALUE");
            axes_.push_back({tag, {tag_of(tag), value.number(-32768, 32767)}});
        }
    }

    gc::Result<gc::Font> load(gc::Fonts& fonts, gc::Bytes file, int face) {
        const auto choices = gc::list_freetype_choices(file, face);
        GLYPHCACHE_TRY(choices);
        gc::FreeTypeOptions options = options_;
        for (const gc::FontAxis& offered : choices->axes) {
            offered_.insert(offered.tag);
            for (const auto& [name, wanted] : axes_) {
                if (wanted.axis == offered.tag) options.axis(wanted.axis, wanted.value);
            }
        }
        return gc::load_freetype_borrowed(fonts, "", file, options.face(face));
    }

    void require_every_axis() const {
        std::string list;
        for (const gc::Tag tag : offered_) {
            list += ' ';
            for (int shift = 24; shift >= 0; shift -= 8) list += static_cast<char>(tag >> shift);
        }
        for (const auto& [name, wanted] : axes_) {
            if (offered_.count(wanted.axis) == 0)
                name.refuse("an axis of any --font: " + (list.empty() ? "none is variable" : "there are" + list));
        }
    }

private:
    gc::FreeTypeOptions options_;
    std::vector<std::pair<Value, gc::Variation>> axes_;
    std::set<gc::Tag> offered_;
};

#endif

inline gc::ShaperId add_shaper(const Arguments& flags, [[maybe_unused]] gc::Fonts& fonts) {
    const char* flag = flags.any_of({"shape", "feature", "language", "direction"});
    if (!flag) return gc::ShaperId::none;
#ifdef GLYPHCACHE_HAS_HARFBUZZ
    gc::HarfBuzzOptions options;
    for (Value feature : flags.all("feature")) {
        if (feature.text.find('=') == std::string::npos) feature.text += "=1";
        const auto [tag, value] = feature.split('=', "TAG[=VALUE]");
        options.feature(tag_of(tag), static_cast<std::uint32_t>(value.whole_number(0, 65535)));
    }
    if (const auto v = flags.last("language")) options.language(v->text);
    if (const auto v = flags.last("direction"))
        options.direction(choice_of<gc::Direction>(*v, {"automatic", "ltr", "rtl"}));
    return or_throw(gc::add_harfbuzz(fonts, options));
#else
    refuse_adapter(flag, "HarfBuzz and FriBidi");
#endif
}
