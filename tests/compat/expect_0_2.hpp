// What the programs of version 0.2 share. Like them, it is never edited.
#pragma once

#include "expect_0_1.hpp"

#include <cstring>
#include <vector>

/// A COLR table in which one glyph is a layer of its own shape, in the palette's first colour.
inline std::vector<std::uint8_t> colr_table(gc::GlyphId glyph) {
    const auto id = static_cast<std::uint8_t>(glyph);
    EXPECT(id == glyph);
    return {0, 0, 0, 1, 0, 0, 0, 14, 0, 0, 0, 20, 0, 1, 0, id, 0, 0, 0, 1, 0, id, 0, 0};
}

/// Two palettes of one colour: red, and blue.
inline std::vector<std::uint8_t> cpal_table() {
    return {0, 0, 0, 1, 0, 2, 0, 2, 0, 0, 0, 16, 0, 0, 0, 1, 0, 0, 255, 255, 255, 0, 0, 255};
}

/// DejaVu Sans with a coloured I. The two tables replace its first two, which it can do without.
inline std::vector<std::uint8_t> coloured_font() {
    gc::FileBytes file;
    EXPECT(file.read(font_file("truetype/dejavu/DejaVuSans.ttf")));
    gc::Fonts fonts;
    const gc::GlyphId glyph = value_of(fonts.resolve(value_of(fonts.load_borrowed("", file.bytes())), 'I')).glyph;
    std::vector<std::uint8_t> bytes(file.bytes().begin(), file.bytes().end());
    const auto replace = [&](std::size_t record, const char* tag, const std::vector<std::uint8_t>& table) {
        std::memcpy(&bytes[record], tag, 4);
        for (std::size_t i = 0; i < 4; ++i) {
            bytes[record + 11 - i] = static_cast<std::uint8_t>(bytes.size() >> 8 * i);
            bytes[record + 15 - i] = static_cast<std::uint8_t>(table.size() >> 8 * i);
        }
        bytes.insert(bytes.end(), table.begin(), table.end());
    };
    replace(12, "COLR", colr_table(glyph));
    replace(28, "CPAL", cpal_table());
    return bytes;
}

/// The colour in the middle of a white I.
inline gc::Colour colour_of_stem(gc::Fonts& fonts, const gc::Result<gc::Font>& font) {
    const gc::TextBitmap bitmap = value_of(gc::render_bitmap(fonts, "I", gc::Style(value_of(font), 48)));
    const std::uint8_t* pixel = bitmap.image.view().at(bitmap.image.size().width / 2, bitmap.image.size().height / 2);
    return {pixel[0], pixel[1], pixel[2], pixel[3]};
}
