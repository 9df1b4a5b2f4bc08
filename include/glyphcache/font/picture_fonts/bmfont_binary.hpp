// Reads BMFont's binary form: numbered blocks of little-endian records.
#pragma once

#include "../../core/reader.hpp"
#include "bmfont_data.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline bool is_binary_bmfont(Bytes file) {
    return file.size() >= 4 && std::memcmp(file.data(), "BMF", 3) == 0 && file[3] < '\t';
}

class BmFontBlock {
public:
    explicit BmFontBlock(Reader bytes) : bytes_(bytes) {}

    [[nodiscard]] GLYPHCACHE_NOINLINE std::uint32_t u32(std::size_t at) const {
        return bytes_.u8(at) | bytes_.u8(at + 1) << 8 | bytes_.u8(at + 2) << 16 | bytes_.u8(at + 3) << 24;
    }

    GLYPHCACHE_COLD Result<void> read(std::uint32_t type, BmFontData& font) const {
        const std::size_t size = bytes_.size();
        const bool whole = type == 1   ? size >= 14
                           : type == 2 ? size >= 15
                           : type == 4 ? size % 20 == 0
                                       : type != 5 || size % 10 == 0;
        if (!whole)
            return Error(Errc::damaged_font, "BMFont block %u cannot be %zu bytes long", static_cast<unsigned>(type),
                         size);
        if (type == 1) read_info(font);
        if (type == 2) read_common(font);
        for (std::size_t at = 0; type == 3 && at < size;) {
            Vector<char> file = string_at(at, font);
            at += file.size() + 1;
            if (!file.empty()) GLYPHCACHE_TRY(font.add_page(font.page_files.size(), std::move(file)));
        }
        for (std::size_t at = 0; type == 4 && at < size; at += 20) {
            GLYPHCACHE_TRY(font.add_char({u32(at),
                                          {u16(at + 4), u16(at + 6), u16(at + 8), u16(at + 10)},
                                          {i16(at + 12), i16(at + 14)},
                                          i16(at + 16),
                                          bytes_.u8(at + 18),
                                          bytes_.u8(at + 19)}));
        }
        for (std::size_t at = 0; type == 5 && at < size; at += 10) {
            GLYPHCACHE_TRY(font.add_kerning({u32(at), u32(at + 4), i16(at + 8)}));
        }
        return {};
    }

private:
    [[nodiscard]] int u16(std::size_t at) const { return static_cast<int>(u32(at) & 0xFFFF); }
    [[nodiscard]] float i16(std::size_t at) const { return static_cast<std::int16_t>(u16(at)); }

    [[nodiscard]] GLYPHCACHE_COLD Vector<char> string_at(std::size_t at, const BmFontData& font) const {
        Vector<char> text(font.face.allocator());
        for (; bytes_.u8(at) != 0; ++at) text.push_back(static_cast<char>(bytes_.u8(at)));
        return text;
    }

    // The format numbers the bits of its flags without saying from which end, and exporters differ. The other half of
    // each byte is reserved, so both readings can be taken at once.
    void read_info(BmFontData& font) const {
        const std::uint32_t flags = bytes_.u8(2);
        const std::uint32_t charset = bytes_.u8(3); // Windows' numbers: 0 is ANSI, 1 the default and 2 symbols
        font.size = i16(0);
        font.smoothed = (flags & 0x81) != 0 || bytes_.u8(6) > 1;
        if ((flags & 0x42) == 0 && charset != 2)
            font.charset = charset < 2 ? BmFontCharset::ansi : BmFontCharset::other;
        font.outlined = bytes_.u8(13) != 0;
        font.bottom_margin = static_cast<float>(bytes_.u8(9) + bytes_.u8(13));
        font.face = string_at(14, font);
    }

    void read_common(BmFontData& font) const {
        font.has_common = true;
        font.line_height = static_cast<float>(u16(0));
        font.base = i16(2);
        font.page_size = {u16(4), u16(6)};
        font.packed = (bytes_.u8(10) & 0x81) != 0;
        for (std::size_t i = 0; i < 4; ++i) font.channels[i] = static_cast<BmFontChannel>(bytes_.u8(11 + i));
    }

    Reader bytes_;
};

GLYPHCACHE_COLD inline Result<void> read_binary_bmfont(Bytes bytes, BmFontData& font) {
    if (bytes[3] != 3) {
        return Error(Errc::unsupported_format, "version %d of binary BMFont is not read: export version 3, or text",
                     bytes[3]);
    }
    const Reader file(bytes);
    for (std::size_t at = 4; at < file.size();) {
        const std::uint32_t type = file.u8(at);
        const std::uint32_t size = BmFontBlock(file).u32(at + 1);
        if (!file.has(at + 5, size))
            return Error(Errc::damaged_font, "BMFont block %u is cut short", static_cast<unsigned>(type));
        GLYPHCACHE_TRY(BmFontBlock(file.part(at + 5, size)).read(type, font));
        at += std::size_t{5} + size;
    }
    return {};
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
