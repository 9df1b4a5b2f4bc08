// Builds small TrueType fonts, for cases that no packaged font has. cff_builder.hpp adds PostScript outlines.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace test {

/// Big-endian bytes, written in a chain: Data().u16({1, 2}).u32({3}). Negative values wrap.
struct Data : std::vector<std::uint8_t> {
    using Values = std::initializer_list<long long>;
    using Base = std::vector<std::uint8_t>;

    Data() = default;
    Data(Base bytes) : Base(std::move(bytes)) {}

    Data& u8(Values values) { return put(values, 1); }
    Data& u16(Values values) { return put(values, 2); }
    Data& u24(Values values) { return put(values, 3); }
    Data& u32(Values values) { return put(values, 4); }
    Data& text(const std::string& letters) { return add(Base(letters.begin(), letters.end())); }
    Data& add(const Base& bytes) {
        for (const std::uint8_t byte : bytes) push_back(byte);
        return *this;
    }
    Data& pad_to(std::size_t bytes) {
        resize(bytes);
        return *this;
    }
    void set16(std::size_t offset, long long value) {
        at(offset) = static_cast<std::uint8_t>(value >> 8);
        at(offset + 1) = static_cast<std::uint8_t>(value);
    }
    /// The size, in a type that the writing functions take.
    [[nodiscard]] long long length() const { return static_cast<long long>(size()); }

private:
    Data& put(Values values, int bytes) {
        for (const long long value : values) {
            for (int i = bytes - 1; i >= 0; --i) push_back(static_cast<std::uint8_t>(value >> 8 * i));
        }
        return *this;
    }
};

template <class Container> long long count_of(const Container& container) {
    return static_cast<long long>(container.size());
}

using Tables = std::map<std::string, Data>;

/// A font file. `start` is where it will stand in a collection.
inline Data pack_tables(const Tables& tables, long long start = 0) {
    const bool is_postscript = tables.count("CFF ") + tables.count("CFF2") != 0;
    Data file;
    file.u32({is_postscript ? 0x4F54544F : 0x10000}).u16({count_of(tables), 0, 0, 0});
    Data body;
    for (const auto& [tag, table] : tables) {
        file.text(tag).u32({0, start + 12 + 16 * count_of(tables) + body.length(), table.length()});
        body.add(table).pad_to((body.size() + 3) / 4 * 4);
    }
    return file.add(body);
}

/// In font units, with y up.
struct GlyphPoint {
    int x = 0;
    int y = 0;
    bool on_curve = true;
};

inline Data simple_glyph(const std::vector<std::vector<GlyphPoint>>& contours) {
    Data ends;
    Data flags;
    Data xs;
    Data ys;
    GlyphPoint last;
    GlyphPoint low = contours.at(0).at(0);
    GlyphPoint high = low;
    for (const auto& contour : contours) {
        for (const GlyphPoint point : contour) {
            flags.u8({point.on_curve ? 1 : 0});
            xs.u16({point.x - last.x});
            ys.u16({point.y - last.y});
            low = {std::min(low.x, point.x), std::min(low.y, point.y)};
            high = {std::max(high.x, point.x), std::max(high.y, point.y)};
            last = point;
        }
        ends.u16({flags.length() - 1});
    }
    return Data().u16({count_of(contours), low.x, low.y, high.x, high.y}).add(ends).u16({0}).add(flags).add(xs).add(ys);
}

inline Data box_glyph(int left, int bottom, int right, int top) {
    return simple_glyph({{{left, bottom}, {left, top}, {right, top}, {right, bottom}}});
}

struct Component {
    static constexpr int by_offset = 0x2;
    static constexpr int by_points = 0;
    static constexpr int use_my_metrics = 0x200;
    static constexpr int scaled_offset = 0x800;

    int glyph = 0;
    int first = 0; ///< an offset, or two point numbers
    int second = 0;
    int flags = by_offset;
    std::vector<double> scales = {}; ///< none, one, two or four
};

inline Data composite_glyph(const std::vector<Component>& components) {
    Data glyph;
    glyph.u16({-1, 0, 0, 0, 0});
    for (const Component& part : components) {
        const std::size_t scales = part.scales.size();
        const bool words = std::abs(part.first) > 127 || std::abs(part.second) > 127;
        const int scale_flag = scales == 0 ? 0 : scales == 1 ? 0x8 : scales == 2 ? 0x40 : 0x80;
        glyph.u16({part.flags | scale_flag | (words ? 1 : 0) | (&part == &components.back() ? 0 : 0x20), part.glyph});
        if (words)
            glyph.u16({part.first, part.second});
        else
            glyph.u8({part.first, part.second});
        for (const double scale : part.scales) glyph.u16({static_cast<long long>(scale * 16384)});
    }
    return glyph;
}

struct CmapSubtable {
    int platform = 0;
    int encoding = 0;
    Data data;
};

inline Data cmap_table(const std::vector<CmapSubtable>& subtables) {
    Data table;
    Data body;
    table.u16({0, count_of(subtables)});
    for (const CmapSubtable& subtable : subtables) {
        table.u16({subtable.platform, subtable.encoding}).u32({4 + 8 * count_of(subtables) + body.length()});
        body.add(subtable.data);
    }
    return table.add(body);
}

inline Data cmap_format12(const std::map<char32_t, int>& glyphs) {
    Data subtable;
    subtable.u16({12, 0}).u32({16 + 12 * count_of(glyphs), 0, count_of(glyphs)});
    for (const auto& [codepoint, glyph] : glyphs) subtable.u32({codepoint, codepoint, glyph});
    return subtable;
}

/// 1000 units to the em, with an ascent of 800 and a descent of 200. Glyph 0 is a box.
class FontBuilder {
public:
    FontBuilder() { add(0, box_glyph(50, 0, 450, 700)); }

    /// Returns the glyph's id. Codepoint 0 leaves it unmapped. `shift` is added to the left side bearing.
    int add(char32_t codepoint, const Data& glyph, int advance = 600, int shift = 0) {
        if (codepoint != 0) characters_[codepoint] = count_;
        loca_.u32({glyf_.length()});
        glyf_.add(glyph);
        hmtx_.u16({advance, (glyph.size() < 4 ? 0 : glyph[2] << 8 | glyph[3]) + shift});
        return count_++;
    }

    /// Change, add or erase any of them, and then call pack_tables.
    [[nodiscard]] Tables tables() const {
        Tables tables;
        tables["head"]
            .u32({0x10000, 0, 0, 0x5F0F3CF5})
            .u16({0, 1000})
            .pad_to(36)
            .u16({0, -200, 1000, 800, 0, 8, 2, 1, 0});
        tables["hhea"].u32({0x10000}).u16({800, -200, 0}).pad_to(34).u16({count_});
        tables["maxp"].u32({0x10000}).u16({count_}).pad_to(32);
        tables["hmtx"] = hmtx_;
        tables["cmap"] = cmap_table({{3, 10, cmap_format12(characters_)}});
        tables["loca"].add(loca_).u32({glyf_.length()});
        tables["glyf"] = glyf_;
        return tables;
    }

    [[nodiscard]] Data build() const { return pack_tables(tables()); }

private:
    std::map<char32_t, int> characters_;
    Data loca_;
    Data glyf_;
    Data hmtx_;
    int count_ = 0;
};

} // namespace test
