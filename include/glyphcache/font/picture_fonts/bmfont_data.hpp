// What a BMFont file says, whichever of its three forms it takes: angelcode.com/products/bmfont/doc/file_format.html
#pragma once

#include "../../api/detail/vector.hpp"
#include "../../api/field.hpp"
#include "../../api/geometry.hpp"
#include "../../api/limits.hpp"
#include "../../api/result.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The id of the glyph for missing characters, which the text forms write as -1.
inline constexpr std::uint32_t bmfont_missing_id = 0xFFFFFFFF;

struct BmFontChar {
    std::uint32_t id = 0;
    Rect rect;    ///< in its page
    Point offset; ///< from the pen, and from the top of the line
    float advance = 0;
    std::uint32_t page = 0;
    std::uint32_t channels = 0; ///< 1 is blue, 2 green, 4 red and 8 alpha

    /// From the top of the line.
    [[nodiscard]] float bottom() const { return offset.y + static_cast<float>(rect.height); }
    [[nodiscard]] bool is_space() const { return id == ' ' || id == 0xA0; }
    [[nodiscard]] bool lies_within(Size page_size) const { return fits({rect.right(), rect.bottom()}, page_size); }
};

struct BmFontKerning {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    float amount = 0;
};

/// What alphaChnl and its like say that a channel holds.
enum class BmFontChannel : std::uint8_t { glyph, outline, glyph_and_outline, zero, one };

/// What the ids are: codepoints, Windows-1252, or some other code page.
enum class BmFontCharset : std::uint8_t { unicode, ansi, other };

struct BmFontData {
    explicit BmFontData(const Allocator& allocator)
        : face(allocator), page_files(allocator), chars(allocator), kernings(allocator) {}

    Vector<char> face;
    float size = 0; ///< negative where it matches the characters' height and not the cell's
    bool smoothed = true;
    bool outlined = false;
    float bottom_margin = 0; ///< the padding and outline below each letter
    BmFontCharset charset = BmFontCharset::unicode;

    bool has_common = false;
    float line_height = 0;
    float base = 0;
    Size page_size;
    bool packed = false;
    BmFontChannel channels[4] = {}; ///< alpha, red, green, blue

    FieldKind field = FieldKind::none;
    bool field_is_msdf = false; ///< it has three channels, and its alpha means nothing
    float field_range = 0;

    Vector<Vector<char>> page_files; ///< by id, each with a terminating zero; empty where no page has the id
    Vector<BmFontChar> chars;
    Vector<BmFontKerning> kernings;

    GLYPHCACHE_COLD Result<void> add_page(std::size_t id, Vector<char> file) {
        if (id >= limits::bmfont_pages) return too_many("pages", limits::bmfont_pages);
        while (page_files.size() <= id) page_files.push_back(Vector<char>(face.allocator()));
        if (file.empty()) return Error(Errc::damaged_font, "BMFont page %zu names no file", id);
        if (!page_files[id].empty()) return Error(Errc::damaged_font, "BMFont page %zu is given twice", id);
        file.push_back('\0');
        page_files[id] = std::move(file);
        return {};
    }
    Result<void> add_char(const BmFontChar& character) {
        if (chars.size() + 1 >= limits::glyphs_in_font) return too_many("characters", limits::glyphs_in_font);
        chars.push_back(character);
        return {};
    }
    Result<void> add_kerning(const BmFontKerning& kerning) {
        if (kernings.size() >= limits::bmfont_kerning_pairs)
            return too_many("kerning pairs", limits::bmfont_kerning_pairs);
        kernings.push_back(kerning);
        return {};
    }

private:
    GLYPHCACHE_COLD static Error too_many(const char* things, std::size_t limit) {
        return {Errc::limit_exceeded, "the BMFont is past the limit of %zu %s", limit, things};
    }
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
