// The system's fonts, through fontconfig: by family, weight and slant, and as fallbacks for any script. Link with
// fontconfig.
#pragma once

#include "../glyphcache.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <string>
#include <vector>

namespace glyphcache {
inline namespace v0 {

namespace fontconfig_detail {
class Candidates;
} // namespace fontconfig_detail

/// Describes a font that is wanted of the system. Fontconfig gives the nearest that is installed.
class SystemFont {
public:
    /// A family's name, or an alias such as "sans-serif", "serif" or "monospace".
    explicit SystemFont(std::string_view family = "sans-serif") : family_(family) {}

    /// As in CSS, from 1 to 1000: 400 is regular, and 700 bold.
    SystemFont& weight(int value) { return set(weight_, value); }
    SystemFont& italic(bool on = true) { return set(italic_, on); }
    /// Such as "ja", which chooses among the fonts for ideographs. By default it is that of the user's locale.
    SystemFont& language(std::string_view tag) { return set(language_, std::string(tag)); }
    /// Without one, fonts of colour bitmaps, such as most emoji fonts, are passed over.
    SystemFont& image_decoder(ImageDecoder decoder) { return set(decoder_, decoder); }
    /// A configuration of your own, in place of the current one.
    SystemFont& config(FcConfig* value) { return set(config_, value); }

private:
    friend class fontconfig_detail::Candidates;

    template <class T> SystemFont& set(T& member, T value) {
        member = std::move(value);
        return *this;
    }

    std::string family_;
    std::string language_;
    int weight_ = 400;
    bool italic_ = false;
    ImageDecoder decoder_ = nullptr;
    FcConfig* config_ = nullptr;
};

namespace fontconfig_detail {

/// The system's fonts, nearest first. Fontconfig knows their characters, so a file is read only when it is opened.
class Candidates {
public:
    static Result<Candidates> like(const SystemFont& wanted, const Allocator& allocator) {
        if (wanted.weight_ < 1 || wanted.weight_ > 1000)
            return Error(Errc::invalid_value, "a system font's weight is %d, and must be from 1 to 1000",
                         wanted.weight_);
        const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(FcPatternCreate(), FcPatternDestroy);
        if (!pattern) return Error(Errc::unknown_font, "fontconfig is out of memory");
        FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(wanted.family_.c_str()));
        if (!wanted.language_.empty())
            FcPatternAddString(pattern.get(), FC_LANG, reinterpret_cast<const FcChar8*>(wanted.language_.c_str()));
        FcPatternAddInteger(pattern.get(), FC_WEIGHT, FcWeightFromOpenType(wanted.weight_));
        FcPatternAddInteger(pattern.get(), FC_SLANT, wanted.italic_ ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        FcConfigSubstitute(wanted.config_, pattern.get(), FcMatchPattern);
        FcDefaultSubstitute(pattern.get());
        // The list is not trimmed to fonts that add characters, since those before may be of a kind that we can't read.
        FcResult result = FcResultMatch;
        Candidates candidates(FcFontSort(wanted.config_, pattern.get(), FcFalse, nullptr, &result), wanted, allocator);
        if (candidates.tried_.empty()) return Error(Errc::unknown_font, "fontconfig knows of no font at all");
        return candidates;
    }

    /// The nearest that can be read. The error is that of the nearest of all.
    Result<Owned<Source>> open_nearest() {
        Result<Owned<Source>> nearest = open(0);
        for (std::size_t index = 1; !nearest && index < tried_.size(); ++index) {
            if (Result<Owned<Source>> source = open(index)) return source;
        }
        return nearest;
    }

    /// For Fonts::on_missing. Each font is opened at most once.
    Owned<Source> operator()(MissingCharacter missing) {
        // Emoji are sought in colour fonts first, and other characters last.
        for (const bool in_colour : {missing.is_emoji, !missing.is_emoji}) {
            for (std::size_t index = 0; index < tried_.size(); ++index) {
                FcCharSet* characters = nullptr;
                FcBool has_colour = FcFalse;
                FcPatternGetBool(font(index), FC_COLOR, 0, &has_colour);
                if (tried_[index] || (has_colour == FcTrue) != in_colour ||
                    FcPatternGetCharSet(font(index), FC_CHARSET, 0, &characters) != FcResultMatch ||
                    !FcCharSetHasChar(characters, missing.codepoint))
                    continue;
                if (Result<Owned<Source>> source = open(index); source && (*source)->glyph_id(missing.codepoint) != 0)
                    return std::move(*source);
            }
        }
        return {};
    }

private:
    Candidates(FcFontSet* fonts, const SystemFont& wanted, const Allocator& allocator)
        : fonts_(fonts, FcFontSetSortDestroy), tried_(fonts ? static_cast<std::size_t>(fonts->nfont) : 0),
          weight_(static_cast<float>(wanted.weight_)), decoder_(wanted.decoder_), allocator_(allocator) {}

    [[nodiscard]] FcPattern* font(std::size_t index) const { return fonts_->fonts[index]; }

    Result<Owned<Source>> open(std::size_t index) {
        tried_[index] = true;
        FcChar8* path = nullptr;
        int number = 0;
        if (FcPatternGetString(font(index), FC_FILE, 0, &path) != FcResultMatch)
            return Error(Errc::file_unreadable, "fontconfig names no file for the font");
        FcPatternGetInteger(font(index), FC_INDEX, 0, &number);
        // The upper half of the index names an instance of a variable font.
        Result<Owned<Source>> source =
            open_font_file(reinterpret_cast<const char*>(path),
                           FontOptions().face(number & 0xFFFF).image_decoder(decoder_), allocator_);
        return source ? at_weight_and_slant(std::move(*source), font(index)) : std::move(source);
    }

    /// A variable font is set to the very weight that is wanted, and slanted if the instance that matched is.
    Result<Owned<Source>> at_weight_and_slant(Owned<Source> source, FcPattern* matched) const {
        int slant = FC_SLANT_ROMAN;
        FcPatternGetInteger(matched, FC_SLANT, 0, &slant);
        std::vector<Variation> values;
        for (const VariationAxis& axis : source->info().axes) {
            if (axis.tag == make_tag("wght")) values.push_back({axis.tag, weight_});
            if (axis.tag == make_tag("ital") && slant != FC_SLANT_ROMAN) values.push_back({axis.tag, 1});
            if (axis.tag == make_tag("slnt") && slant != FC_SLANT_ROMAN) values.push_back({axis.tag, -14});
        }
        if (values.empty()) return source;
        return source->vary(AxisValues(values));
    }

    std::unique_ptr<FcFontSet, decltype(&FcFontSetSortDestroy)> fonts_;
    std::vector<bool> tried_;
    float weight_;
    ImageDecoder decoder_;
    Allocator allocator_;
};

} // namespace fontconfig_detail

/// Loads the installed font that is nearest to the one described. Fonts::info tells which it is.
inline Result<Font> load_system_font(Fonts& fonts, std::string_view name, const SystemFont& wanted) {
    Result<fontconfig_detail::Candidates> candidates = fontconfig_detail::Candidates::like(wanted, fonts.allocator());
    GLYPHCACHE_TRY(candidates);
    Result<Owned<Source>> source = candidates->open_nearest();
    GLYPHCACHE_TRY(source);
    return fonts.add(name, std::move(*source));
}

/// Takes each character that no font has from the installed font nearest to `like` that has it. A file is loaded only
/// when some text needs it. It sets the callback of Fonts::on_missing.
inline Result<void> use_system_fallbacks(Fonts& fonts, const SystemFont& like = SystemFont()) {
    Result<fontconfig_detail::Candidates> candidates = fontconfig_detail::Candidates::like(like, fonts.allocator());
    GLYPHCACHE_TRY(candidates);
    return fonts.on_missing(std::move(*candidates));
}

} // namespace v0
} // namespace glyphcache
