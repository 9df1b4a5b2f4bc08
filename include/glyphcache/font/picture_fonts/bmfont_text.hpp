// Reads BMFont's text and XML forms, which have the same tags and attributes.
#pragma once

#include "bmfont_data.hpp"
#include "bmfont_scanner.hpp"

#include <initializer_list>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The text of a file in UTF-8 without a byte-order mark. UTF-16 is converted into `storage`.
GLYPHCACHE_COLD inline std::string_view bmfont_text(Bytes file, Vector<char>& storage) {
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.substr(0, 3) == "\xEF\xBB\xBF") return text.substr(3);
    const bool little_endian = text.substr(0, 2) == "\xFF\xFE";
    if (!little_endian && text.substr(0, 2) != "\xFE\xFF") return text;
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 2 > file.size()) return 0;
        return char32_t{file[at + (little_endian ? 1 : 0)]} << 8 | file[at + (little_endian ? 0 : 1)];
    };
    for (std::size_t at = 2; at + 2 <= file.size();) {
        const Decoded decoded = decode_utf16(unit(at), unit(at + 2));
        char bytes[4];
        storage.append({bytes, encode_utf8(decoded.codepoint, bytes)});
        at += 2 * decoded.length;
    }
    return {storage.data(), storage.size()};
}

/// A decimal number, whatever the locale. Some exporters write fractions, and JavaScript ones exponents too.
GLYPHCACHE_COLD inline bool parse_decimal(std::string_view text, double& value) {
    if (text.size() > 32) return false;
    std::size_t at = 0;
    const auto accept = [&](char c) { return at < text.size() && text[at] == c && ++at != 0; };
    const auto sign = [&] { return !accept('+') && accept('-') ? -1 : 1; };
    const auto digits = [&](double& number) {
        int count = 0;
        for (; at < text.size() && text[at] >= '0' && text[at] <= '9'; ++count)
            number = number * 10 + (text[at++] - '0');
        return count;
    };
    const int value_sign = sign();
    value = 0;
    const int whole_digits = digits(value);
    int exponent = accept('.') ? -digits(value) : 0;
    if (whole_digits == 0 && exponent == 0) return false;
    if (accept('e') || accept('E')) {
        const int power_sign = sign();
        double power = 0;
        if (digits(power) == 0 || power > 99) return false;
        exponent += power_sign * static_cast<int>(power);
    }
    for (; exponent < 0; ++exponent) value /= 10;
    for (; exponent > 0; --exponent) value *= 10;
    value *= value_sign;
    return at == text.size();
}

/// The character that `&name;` stands for in XML, or 0.
GLYPHCACHE_COLD inline char32_t xml_entity(std::string_view name) {
    const std::string_view names[] = {"amp", "lt", "gt", "quot", "apos"};
    for (std::size_t i = 0; i < 5; ++i) {
        if (name == names[i]) return U"&<>\"'"[i];
    }
    if (name.size() < 2 || name[0] != '#') return 0;
    const bool is_hex = name[1] == 'x';
    const std::string_view digits("0123456789abcdef", is_hex ? 16 : 10);
    std::size_t codepoint = 0;
    for (const char c : name.substr(is_hex ? 2 : 1)) {
        const std::size_t digit = digits.find(static_cast<char>(c | 0x20));
        codepoint = codepoint * digits.size() + digit;
        if (digit == std::string_view::npos || codepoint > last_codepoint) return 0;
    }
    return static_cast<char32_t>(codepoint);
}

class BmFontTextReader {
public:
    BmFontTextReader(std::string_view text, BmFontData& font) : scanner_(text), font_(font) {}

    GLYPHCACHE_COLD Result<void> read() {
        bool is_closed = !scanner_.is_xml();
        while (scanner_.next_tag()) {
            const Result<void> added = read_tag();
            GLYPHCACHE_TRY(fault_);
            GLYPHCACHE_TRY(added);
            is_closed = is_closed || scanner_.tag_is("/font");
        }
        if (!is_closed) return Error(Errc::damaged_font, "the BMFont is cut short: it has no </font>");
        return {};
    }

private:
    static constexpr double required = 1e9; // in place of a default
    static constexpr double longest = limits::picture_font_length;

    // The counts in `chars` and `kernings` are not read: exporters miscount, and people add and remove lines.
    GLYPHCACHE_COLD Result<void> read_tag() {
        if (scanner_.tag_is("char")) {
            return font_.add_char({id("id"),
                                   {whole("x"), whole("y"), whole("width"), whole("height")},
                                   {length("xoffset", 0), length("yoffset", 0)},
                                   length("xadvance"),
                                   static_cast<std::uint32_t>(whole("page", 0)),
                                   static_cast<std::uint32_t>(whole("chnl", 15))});
        }
        if (scanner_.tag_is("kerning")) return font_.add_kerning({id("first"), id("second"), length("amount")});
        if (scanner_.tag_is("page")) return font_.add_page(static_cast<std::size_t>(whole("id", 0)), string("file"));
        if (scanner_.tag_is("info")) read_info();
        if (scanner_.tag_is("common")) read_common();
        if (scanner_.tag_is("distanceField")) return read_field();
        return {};
    }

    /// The tag of msdf-bmfont-xml. A `psdf` is an SDF whose distances are to the lines of the edges.
    GLYPHCACHE_COLD Result<void> read_field() {
        const std::string_view type = scanner_.attribute("fieldType");
        font_.field_range = static_cast<float>(number("distanceRange", 0, 0, limits::field_range));
        font_.field_is_msdf = type == "msdf";
        if (type == "sdf" || type == "psdf") font_.field = FieldKind::sdf;
        if (type == "msdf" || type == "mtsdf") font_.field = FieldKind::mtsdf;
        if (type.empty() || font_.field != FieldKind::none) return {};
        return Error(Errc::unsupported_format,
                     "line %zu of the BMFont: its distance fields are none of sdf, psdf, msdf and mtsdf",
                     scanner_.line());
    }

    GLYPHCACHE_COLD void read_info() {
        font_.face = string("face");
        font_.size = length("size", 0);
        font_.smoothed = flag("smooth", true) || length("aa", 1) > 1;
        font_.outlined = flag("outline", false);
        font_.bottom_margin = listed_length("padding", 2) + listed_length("outline", 0);
        // Several exporters write unicode=0 over Unicode ids, so only the name of a code page counts against them.
        if (flag("unicode", false)) return;
        const std::string_view charset = scanner_.attribute("charset");
        if (equals_ignoring_case(charset, "ANSI")) font_.charset = BmFontCharset::ansi;
        for (const char* name : {"ARABIC", "BALTIC", "CHINESEBIG5", "EASTEUROPE", "GB2312", "GREEK", "HANGUL", "HEBREW",
                                 "JOHAB", "MAC", "OEM", "RUSSIAN", "SHIFTJIS", "THAI", "TURKISH", "VIETNAMESE"}) {
            if (equals_ignoring_case(charset, name)) font_.charset = BmFontCharset::other;
        }
    }

    GLYPHCACHE_COLD void read_common() {
        font_.has_common = true;
        font_.line_height = length("lineHeight");
        font_.base = length("base", static_cast<double>(font_.line_height));
        font_.page_size = {whole("scaleW", 0), whole("scaleH", 0)};
        font_.packed = flag("packed", false);
        BmFontChannel* channel = font_.channels;
        for (const char* key : {"alphaChnl", "redChnl", "greenChnl", "blueChnl"}) {
            *channel++ = static_cast<BmFontChannel>(static_cast<int>(number(key, 0, 0, 255)));
        }
    }

    /// After a fault it gives 0, and read() reports the first.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE double number(const char* key, double otherwise, double least, double most) {
        const std::string_view text = scanner_.attribute(key);
        if (text.empty() && otherwise < required) return otherwise;
        double value = 0;
        if (parse_decimal(text, value) && value >= least && value <= most) return value;
        if (!fault_) return 0;
        if (text.empty()) {
            fault_ = Error(Errc::damaged_font, "line %zu of the BMFont has no %s", scanner_.line(), key);
        } else {
            fault_ = Error(Errc::damaged_font, "line %zu of the BMFont: %s=%.*s is not a number from %.0f to %.0f",
                           scanner_.line(), key, static_cast<int>(lesser<std::size_t>(text.size(), 40)), text.data(),
                           least, most);
        }
        return 0;
    }

    float length(const char* key, double otherwise = required) {
        return static_cast<float>(number(key, otherwise, -longest, longest));
    }
    /// One of the numbers between commas; 0 if it is absent or makes no sense.
    [[nodiscard]] GLYPHCACHE_COLD float listed_length(const char* key, int index) const {
        std::string_view list = scanner_.attribute(key);
        for (; index > 0 && !list.empty(); --index) list.remove_prefix(lesser(list.find(','), list.size() - 1) + 1);
        double value = 0;
        const bool is_length = parse_decimal(list.substr(0, list.find(',')), value) && value >= 0 && value <= longest;
        return is_length ? static_cast<float>(value) : 0;
    }
    int whole(const char* key, double otherwise = required) {
        return round_to_int(static_cast<float>(number(key, otherwise, 0, longest)));
    }
    std::uint32_t id(const char* key) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(number(key, required, -1, bmfont_missing_id)));
    }
    [[nodiscard]] GLYPHCACHE_COLD bool flag(const char* key, bool otherwise) const {
        const std::string_view text = scanner_.attribute(key);
        double value = 0;
        if (text.empty()) return otherwise;
        return parse_decimal(text, value) ? value > 0 : equals_ignoring_case(text, "true");
    }

    [[nodiscard]] GLYPHCACHE_COLD Vector<char> string(const char* key) const {
        Vector<char> out(font_.face.allocator());
        const std::string_view text = scanner_.attribute(key);
        for (std::size_t at = 0; at < text.size(); ++at) {
            const std::size_t end =
                scanner_.is_xml() && text[at] == '&' ? text.substr(at, 12).find(';') : std::string_view::npos;
            const char32_t entity = end == std::string_view::npos ? 0 : xml_entity(text.substr(at + 1, end - 1));
            char bytes[4] = {text[at]};
            out.append({bytes, entity != 0 ? encode_utf8(entity, bytes) : 1});
            if (entity != 0) at += end;
        }
        return out;
    }

    BmFontScanner scanner_;
    BmFontData& font_;
    Result<void> fault_;
};

/// The start of a file as ASCII. Tags and keys are ASCII, so dropping zeros and other bytes reads UTF-8 and UTF-16
/// alike, and allocates nothing.
class AsciiHead {
public:
    GLYPHCACHE_COLD explicit AsciiHead(Bytes file) {
        for (const std::uint8_t byte : file.slice(0, lesser(file.size(), sizeof ascii_))) {
            if (byte == 0 || byte >= 0x80) continue;
            if (byte < '\t' && file[0] < 0xFE) break;
            ascii_[size_++] = static_cast<char>(byte);
        }
    }
    [[nodiscard]] std::string_view text() const { return {ascii_, size_}; }

private:
    char ascii_[8192];
    std::size_t size_ = 0;
};

/// Exporters order the keys as they like, so any of several will do.
GLYPHCACHE_COLD inline bool is_json_bmfont(Bytes file) {
    const AsciiHead head(file);
    const std::string_view text = head.text();
    if (text.substr(lesser(text.find_first_not_of(" \t\r\n"), text.size()), 1) != "{") return false;
    for (const char* key : {"\"pages\"", "\"chars\"", "\"kernings\"", "\"common\"", "\"face\""}) {
        if (text.find(key) != std::string_view::npos) return true;
    }
    return false;
}

/// Whether an `info` or `common` tag comes near the start, with nothing but text before it.
GLYPHCACHE_COLD inline bool is_text_bmfont(Bytes file) {
    const AsciiHead head(file);
    for (BmFontScanner scanner(head.text()); scanner.next_tag();) {
        if (scanner.tag_is("info") && !(scanner.attribute("face").empty() && scanner.attribute("size").empty()))
            return true;
        if (scanner.tag_is("common") && !scanner.attribute("lineHeight").empty()) return true;
    }
    return false;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
