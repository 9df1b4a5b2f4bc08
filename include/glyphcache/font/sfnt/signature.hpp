// Tells a font from other files by its first bytes, and says what else it is.
#pragma once

#include "parsing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

inline bool is_face_signature(Tag tag) {
    return tag == 0x00010000 || tag == 0x00020000 || tag == make_tag("OTTO") || tag == make_tag("true");
}

/// Why bytes that begin as no face or collection cannot be loaded.
GLYPHCACHE_COLD inline Error refuse_foreign_file(Reader file) {
    struct Kind {
        std::string_view signature;
        Errc code;
        const char* description;
    };
    constexpr Errc font = Errc::unsupported_format;
    constexpr Errc other = Errc::not_a_font;
    constexpr const char* type1 =
        "a PostScript Type 1 font: load it through ext/freetype.hpp, or convert it to OpenType";
    constexpr const char* bmfont = "a BMFont: load it with load_bmfont";
    constexpr const char* picture = "a picture, not a font: a sheet of tiles loads as a grid font";
    constexpr const char* web_page = "an HTML page, not a font: a download may have saved the page around the file";
    static constexpr Kind kinds[] = {
        {"wOFF", font, "a WOFF font: load it through ext/freetype.hpp, or unpack it to a .ttf or .otf file"},
        {"wOF2", font, "a WOFF2 font: load it through ext/freetype.hpp, or unpack it with woff2_decompress"},
        {"%!PS-AdobeFont", font, type1},
        {"%!FontType", font, type1},
        {"\x80\x01", font, type1},
        {"typ1", font, type1},
        {"STARTFONT", font, "a BDF bitmap font: load it through ext/freetype.hpp"},
        {"\1fcp", font, "a PCF bitmap font: load it through ext/freetype.hpp"},
        {"BMF", font, bmfont},
        {"info ", font, bmfont},
        {"<font", font, bmfont},
        {"<?xml", other, "an XML file, not a TrueType or OpenType font: if it is a BMFont, load it with load_bmfont"},
        {"{", other, "a JSON file, not a font: if it is a BMFont, export that as text, XML or binary for load_bmfont"},
        {"<!DOCTYPE", other, web_page},
        {"<!doctype", other, web_page},
        {"<html", other, web_page},
        {"<HTML", other, web_page},
        {"\x89PNG", other, "a PNG picture, not a font: a sheet of tiles loads as a grid font"},
        {"\xFF\xD8\xFF", other, picture},
        {"GIF8", other, picture},
        {"PK\3\4", other, "a zip archive, not a font: unpack it first"},
        {"\x1F\x8B", other, "a gzip archive, not a font: unpack it first"},
        {"%PDF", other, "a PDF document, not a font"},
        {"version https://git-lfs", other, "a Git LFS pointer, not the font itself: run `git lfs pull`"},
    };
    if (file.empty()) return Error(other, "the font is empty: it has 0 bytes");
    std::size_t start = file.u24(0) == 0xEFBBBF ? 3 : 0;
    while (start < 256 && (file.u8(start) == ' ' || file.u8(start) == '\n' || file.u8(start) == '\r')) ++start;
    for (const Kind& kind : kinds) {
        const Reader head = file.part(start, kind.signature.size());
        if (!head.empty() && std::memcmp(head.bytes().data(), kind.signature.data(), head.size()) == 0)
            return Error(kind.code, "this is %s", kind.description);
    }
    return Error(other, "this is no TrueType or OpenType font: its %zu bytes begin with %02X %02X %02X %02X",
                 file.size(), unsigned{file.u8(0)}, unsigned{file.u8(1)}, unsigned{file.u8(2)}, unsigned{file.u8(3)});
}

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
