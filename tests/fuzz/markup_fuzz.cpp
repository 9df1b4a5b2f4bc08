// Reads any bytes as markup and an argument, and holds the result to what all markup must obey.
#include "../support/markup_properties.hpp"
#include "../support/ruler_font.hpp"

#include <glyphcache/markup/tag_syntax.hpp>

#include <algorithm>
#include <cstdio>

namespace {

namespace gc = glyphcache;

void require(const std::string& fault) {
    if (fault.empty()) return;
    std::fprintf(stderr, "broken: %s\n", fault.c_str());
    std::abort();
}

/// Keeps what can be kept of the characters, so that tags survive. U+FFFD becomes a lone surrogate.
template <class String> String recoded(gc::TextView text) {
    String units;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = text.next(at);
        const bool is_pair = sizeof units[0] == 2 && c > 0xFFFF;
        if (is_pair) units += static_cast<char16_t>(0xD7C0 + (c >> 10));
        units += static_cast<typename String::value_type>(is_pair ? 0xDC00 + (c & 0x3FF) : c == 0xFFFD ? 0xD800 : c);
    }
    return units;
}

void check_short_cut(std::string_view source) {
    for (std::size_t at = 0; (at = source.find_first_of("<[", at)) != std::string_view::npos; ++at) {
        gc::detail::WrittenTag quick(source.substr(at));
        gc::detail::WrittenTag full = quick;
        if (!quick.read_plain_rest()) continue;
        const bool agrees = full.read_any_rest(false) && full.size == quick.size && full.value == quick.value &&
                            full.attributes.empty() && !full.stands_alone;
        require(agrees ? "" : "the short cut reads what the full reader does");
    }
}

/// A point that finds a link lies in one of that link's rectangles.
void check_links(gc::Fonts& fonts, const gc::StyledText& text, const gc::FittedText& fitted) {
    gc::TextLayout layout;
    require(layout.lay_out(fonts, fitted, fitted.style()) ? "" : "a fitted text can be laid out");
    for (const gc::Point point : {gc::Point{3, 3}, {30, 10}, {60, 25}}) {
        const gc::TaggedRange link = text.link_at(layout, point);
        bool covers = !link;
        layout.for_each_rectangle(link.begin, link.end, [&](gc::Box box) {
            covers |= point.x >= box.left && point.x <= box.right && point.y >= box.top && point.y <= box.bottom;
        });
        require(covers ? "" : "a link lies where it is found");
    }
}

} // namespace

/// The first byte picks the encoding and the brackets. The rest is the markup, and its last bytes are the argument too.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 1) return 0;
    const std::string_view source(reinterpret_cast<const char*>(data) + 1, size - 1);
    const std::string_view name = source.substr(source.size() - std::min<std::size_t>(source.size(), 12));

    gc::Fonts fonts;
    const gc::Style base = gc::Style(test::add_ruler(fonts), 16).wrap(200);
    gc::Markup markup(static_cast<gc::Brackets>(data[0] / 4 % 3));
    require(test::define_samples(markup, test::add_ruler(fonts, 0x20, 0x7E)) ? "" : "the samples can be defined");

    // The checks of offsets take quadratic time in these two encodings.
    const std::string_view start = source.substr(0, 1000);
    const auto utf16 = recoded<std::u16string>(start);
    const auto utf32 = recoded<std::u32string>(start);
    const gc::TextView texts[] = {source, source, utf16, utf32};
    require(test::markup_fault(fonts, markup, texts[data[0] % 4], base, name));

    if (markup.define_style("fuzzed", start)) require(test::markup_fault(fonts, markup, "<fuzzed>text", base, name));

    gc::StyledText text;
    gc::FittedText fitted;
    const bool is_fitted =
        markup.parse(start, base, text) && fitted.fit(fonts, text, base, gc::FitOptions(120, 50).smallest(2));
    require(is_fitted && (fitted.overflows() || fitted.metrics().height <= 50.001F) ? ""
                                                                                    : "the text fits, or says not");
    check_links(fonts, text, fitted);
    check_short_cut(start);
    return 0;
}
