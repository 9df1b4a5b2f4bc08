// FreeType and HarfBuzz, or a refusal of their flags where the program was built without them.
#pragma once

#include "settings.hpp"

#ifdef GLYPHCACHE_HAS_FREETYPE
#include <glyphcache/ext/freetype.hpp>
#endif
#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

inline const char* freetype_flag(const Arguments& flags) {
#ifdef GLYPHCACHE_HAS_FREETYPE
    if (flags.has("axis") && !flags.has("core")) return "axis";
#endif
    return flags.any_of({"freetype", "hinting"});
}
inline const char* shaper_flag(const Arguments& flags) {
    return flags.any_of({"shape", "feature", "language", "direction"});
}

inline void refuse_adapters_with_core(const Arguments& flags) {
    for (const char* flag : {freetype_flag(flags), shaper_flag(flags)}) {
        if (flag && flags.has("core"))
            throw std::runtime_error(std::string("--core uses no adapter, so it cannot go with --") + flag);
    }
}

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

inline gc::FreeTypeOptions freetype_options(const Arguments& flags) {
    gc::FreeTypeOptions options;
    if (const auto v = flags.last("hinting")) options.hinting(choice_of<gc::Hinting>(*v, {"none", "light", "full"}));
    return options;
}

#endif

inline gc::ShaperId add_shaper(const Arguments& flags, [[maybe_unused]] gc::Fonts& fonts) {
    const char* flag = shaper_flag(flags);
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
