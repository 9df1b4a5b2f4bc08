// HarfBuzz used directly on a font's file, as the reference for shaped layouts. Offsets count codepoints.
#pragma once

#include "fonts.hpp"

#include <glyphcache/glyphcache.hpp>

#include <hb.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace test {

using PlacedGlyphs = std::vector<glyphcache::PlacedGlyph>;

inline PlacedGlyphs glyphs_of(const glyphcache::TextLayout& layout, const glyphcache::Fonts& fonts) {
    PlacedGlyphs glyphs;
    layout.for_each_glyph(fonts, [&](const glyphcache::PlacedGlyph& glyph) { glyphs.push_back(glyph); });
    return glyphs;
}

/// Whether they are the same glyphs, which stand in the same places relative to the first.
inline bool same_shape(const PlacedGlyphs& a, const PlacedGlyphs& b) {
    const auto same = [&](const glyphcache::PlacedGlyph& one, const glyphcache::PlacedGlyph& other) {
        const float x = one.position.x - a[0].position.x;
        return one.glyph == other.glyph &&
               std::abs(x - (other.position.x - b[0].position.x)) < 0.01F + std::abs(x) * 1e-6F &&
               std::abs(one.position.y - a[0].position.y - (other.position.y - b[0].position.y)) < 0.01F;
    };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), same);
}

class PlainHarfBuzz {
public:
    PlainHarfBuzz(const std::string& path, float size) : bytes_(read_bytes(path)) {
        hb_blob_t* blob =
            hb_blob_create(reinterpret_cast<const char*>(bytes_.data()), static_cast<unsigned>(bytes_.size()),
                           HB_MEMORY_MODE_READONLY, nullptr, nullptr);
        hb_face_t* face = hb_face_create(blob, 0);
        font_.reset(hb_font_create(face), hb_font_destroy);
        scale_ = double{size} / hb_face_get_upem(face);
        hb_face_destroy(face);
        hb_blob_destroy(blob);
    }

    [[nodiscard]] bool has(char32_t codepoint) const {
        hb_codepoint_t glyph = 0;
        return hb_font_get_nominal_glyph(font_.get(), codepoint, &glyph) != 0;
    }

    /// The visible glyphs of a part of a text in one script, in logical order. The rest of the text is its context.
    [[nodiscard]] PlacedGlyphs shape(const std::u32string& text, std::size_t begin = 0,
                                     std::size_t end = std::u32string::npos) const {
        const std::vector<std::uint32_t> codepoints(text.begin(), text.end());
        hb_buffer_t* buffer = buffer_.get();
        const auto fill = [&](std::size_t from, std::size_t to) {
            hb_buffer_reset(buffer);
            hb_buffer_add_utf32(buffer, codepoints.data(), static_cast<int>(text.size()), static_cast<unsigned>(from),
                                static_cast<int>(to - from));
        };
        fill(0, text.size());
        hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
        hb_buffer_guess_segment_properties(buffer);
        hb_segment_properties_t properties;
        hb_buffer_get_segment_properties(buffer, &properties);
        fill(begin, std::min(end, text.size()));
        hb_buffer_set_segment_properties(buffer, &properties);
        hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_shape(font_.get(), buffer, nullptr, 0);

        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, nullptr);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
        const auto pixels = [&](int units) { return static_cast<float>(units * scale_); };
        PlacedGlyphs glyphs(hb_buffer_get_length(buffer));
        int pen = 0;
        for (std::size_t i = 0; i < glyphs.size(); pen += places[i++].x_advance) {
            glyphs[i].offset = infos[i].cluster;
            glyphs[i].glyph = infos[i].codepoint;
            glyphs[i].position = {pixels(pen + places[i].x_offset), pixels(-places[i].y_offset)};
            glyphs[i].advance = pixels(places[i].x_advance);
        }
        if (properties.direction == HB_DIRECTION_RTL) std::reverse(glyphs.begin(), glyphs.end());
        return glyphs;
    }

    /// Whether each line has the glyphs of its own text. A soft hyphen that shows and an ellipsis are passed over.
    [[nodiscard]] bool agrees_with_lines(const std::u32string& text, const glyphcache::TextLayout& layout,
                                         const glyphcache::Fonts& fonts) const {
        std::vector<PlacedGlyphs> lines(layout.metrics().lines);
        for (const glyphcache::PlacedGlyph& glyph : glyphs_of(layout, fonts)) {
            if (glyph.offset < layout.line(glyph.line).end && text[glyph.offset] != 0xAD)
                lines[glyph.line].push_back(glyph);
        }
        for (std::size_t index = 0; index < lines.size(); ++index) {
            if (!same_shape(lines[index], shape(text, layout.line(index).begin, layout.line(index).end))) return false;
        }
        return true;
    }

private:
    std::vector<std::uint8_t> bytes_;
    std::shared_ptr<hb_font_t> font_;
    std::shared_ptr<hb_buffer_t> buffer_{hb_buffer_create(), hb_buffer_destroy};
    double scale_;
};

} // namespace test
