// Holds the glyphs that layout gives emoji sequences with no shaper against HarfBuzz's.
#pragma once

#include "give_up.hpp"

#include <glyphcache/glyphcache.hpp>

#include <hb.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace test {

/// The fully-qualified ones of Unicode's emoji-test.txt.
inline std::vector<std::u32string> emoji_sequences(const std::string& path) {
    std::vector<std::u32string> sequences;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (line.empty() || line[0] == '#' || line.find("; fully-qualified") == std::string::npos) continue;
        std::istringstream numbers(line.substr(0, line.find(';')));
        sequences.emplace_back();
        for (unsigned codepoint = 0; numbers >> std::hex >> codepoint;) sequences.back() += char32_t{codepoint};
    }
    if (sequences.empty()) give_up("there are no emoji in " + path);
    return sequences;
}

using Glyphs = std::vector<glyphcache::GlyphId>;

class EmojiShaper {
public:
    /// The bytes must outlive it.
    explicit EmojiShaper(glyphcache::Bytes bytes) {
        hb_blob_t* blob =
            hb_blob_create(reinterpret_cast<const char*>(bytes.data()), static_cast<unsigned>(bytes.size()),
                           HB_MEMORY_MODE_READONLY, nullptr, nullptr);
        hb_face_t* face = hb_face_create(blob, 0);
        font_.reset(hb_font_create(face), hb_font_destroy);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }

    [[nodiscard]] Glyphs glyphs(const std::u32string& text) const {
        const std::shared_ptr<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
        const std::vector<std::uint32_t> codepoints(text.begin(), text.end());
        hb_buffer_add_utf32(buffer.get(), codepoints.data(), static_cast<int>(codepoints.size()), 0, -1);
        hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_buffer_guess_segment_properties(buffer.get());
        hb_shape(font_.get(), buffer.get(), nullptr, 0);
        Glyphs glyphs(hb_buffer_get_length(buffer.get()));
        for (std::size_t i = 0; i < glyphs.size(); ++i)
            glyphs[i] = hb_buffer_get_glyph_infos(buffer.get(), nullptr)[i].codepoint;
        return glyphs;
    }

private:
    std::shared_ptr<hb_font_t> font_;
};

inline Glyphs laid_out_glyphs(glyphcache::Fonts& fonts, glyphcache::Font font, const std::u32string& text) {
    glyphcache::TextLayout layout;
    if (!layout.lay_out(fonts, text, glyphcache::Style(font, 32))) give_up("an emoji cannot be laid out");
    Glyphs glyphs;
    layout.for_each_glyph(fonts, [&](const glyphcache::PlacedGlyph& placed) { glyphs.push_back(placed.glyph); });
    return glyphs;
}

struct EmojiCounts {
    std::size_t in_font = 0;   ///< HarfBuzz gives one glyph, which is not the missing one
    std::size_t joined = 0;    ///< of those, the ones of several characters
    std::size_t different = 0; ///< among all whose characters the font has
};

/// `font` has been loaded from `bytes`.
inline EmojiCounts compare_emoji(glyphcache::Fonts& fonts, glyphcache::Font font, glyphcache::Bytes bytes,
                                 const std::vector<std::u32string>& sequences) {
    const EmojiShaper shaper(bytes);
    EmojiCounts counts;
    for (const std::u32string& sequence : sequences) {
        const Glyphs expected = shaper.glyphs(sequence);
        const bool is_in_font = expected.size() == 1 && expected[0] != 0;
        const bool has_all_parts = std::count(expected.begin(), expected.end(), 0U) == 0;
        counts.in_font += is_in_font ? 1 : 0;
        counts.joined += is_in_font && sequence.size() > 1 ? 1 : 0;
        counts.different += has_all_parts && laid_out_glyphs(fonts, font, sequence) != expected ? 1 : 0;
    }
    return counts;
}

} // namespace test
