// Small fonts whose capital letters ask for far more work than their bytes suggest.
#pragma once

#include "cff_builder.hpp"

#include <random>

namespace test {

/// Glyphs 1 and up are `parts`, and every capital is the last of them.
inline FontBuilder capitals_of(const std::vector<Data>& parts) {
    FontBuilder builder;
    int last = 0;
    for (const Data& part : parts) last = builder.add(0, part);
    for (char32_t letter = 'A'; letter <= 'Z'; ++letter) builder.add(letter, composite_glyph({{last}}));
    return builder;
}

/// `points` in a row across `width` units, which alternate between the baseline and `height`.
inline Data zigzag_glyph(int points, int width, int height) {
    std::vector<GlyphPoint> contour;
    contour.reserve(static_cast<std::size_t>(points));
    for (int i = 0; i < points; ++i) contour.push_back({i * width / points, i % 2 * height});
    return simple_glyph({contour});
}

/// A random walk with steps of up to `step` units.
inline Data scribble_glyph(int points, int step) {
    std::mt19937 random(1);
    const auto near_to = [&](int value) { return value + static_cast<int>(random() % unsigned(2 * step + 1)) - step; };
    std::vector<GlyphPoint> contour(1);
    for (int i = 1; i < points; ++i) contour.push_back({near_to(contour.back().x), near_to(contour.back().y)});
    return simple_glyph({contour});
}

/// Each level is `copies` of the one below, a little apart.
inline Tables nested_font(const Data& innermost, int levels, int copies, int apart = 1) {
    std::vector<Data> parts{innermost};
    for (int level = 1; level <= levels; ++level) {
        std::vector<Component> components;
        components.reserve(static_cast<std::size_t>(copies));
        for (int i = 0; i < copies; ++i) components.push_back({level, i * apart, i * apart});
        parts.push_back(composite_glyph(components));
    }
    return capitals_of(parts).tables();
}

/// Every capital is `count` red layers of one shape.
inline Tables layered_capitals(const Data& shape, int count) {
    Tables tables = capitals_of({shape}).tables();
    Data& colr = tables["COLR"].u16({0, 26}).u32({14, 14 + 26 * 6}).u16({count});
    for (int glyph = 2; glyph < 28; ++glyph) colr.u16({glyph, 0, count});
    for (int i = 0; i < count; ++i) colr.u16({1, 0});
    tables["CPAL"].u16({0, 1, 1, 1}).u32({14}).u16({0}).u32({0x0000FFFF});
    return tables;
}

/// Every capital is a box, after `calls` to the power of `levels` runs of `innermost`.
inline Tables calling_capitals(const std::string& innermost, int levels, int calls, const std::string& before = "") {
    CffFont font;
    font.local_subroutines = {innermost + " return"};
    for (int level = 0; level < levels; ++level) {
        std::string code;
        for (int i = 0; i < calls; ++i) code += std::to_string(level - 107) + " callsubr ";
        font.local_subroutines.push_back(code + "return");
    }
    font.glyphs.assign(26, before + " 0 hmoveto " + std::to_string(levels - 107) +
                               " callsubr 0 hmoveto 500 500 -500 hlineto endchar");
    return font.tables();
}

inline Tables with_em(Tables tables, int units) {
    tables["head"].set16(18, units);
    return tables;
}

/// With a table that nothing reads, which makes the file about so large.
inline Data padded_to(std::size_t bytes, Tables tables) {
    tables["zzzz"].pad_to(bytes - std::min(bytes, pack_tables(tables).size()));
    return pack_tables(tables);
}

} // namespace test
