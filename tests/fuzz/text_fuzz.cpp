// Reads any bytes as a text with styles, spans, a clip and editing queries, and holds it to what every text must obey.
#include "../support/ruler_font.hpp"
#include "../support/text_properties.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

namespace gc = glyphcache;

void require(const std::string& fault) {
    if (fault.empty()) return;
    std::fprintf(stderr, "broken: %s\n", fault.c_str());
    std::abort();
}

/// Takes the bytes in turn, and then zeros.
test::Choose choices_from(gc::Bytes bytes) {
    return [bytes, at = std::size_t{0}](unsigned count) mutable { return at < bytes.size() ? bytes[at++] % count : 0; };
}

} // namespace

/// The first byte picks the encoding, the scale and the pages, and the second the text's length. The text follows, and
/// then the choices of its styles.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < 2) return 0;
    const unsigned setup = data[0];
    const gc::Bytes rest(data + 2, size - 2);
    const gc::Bytes raw = rest.slice(0, std::min<std::size_t>(data[1] % 64, rest.size()));

    std::u16string utf16(raw.size() / 2, 0);
    std::u32string utf32(raw.size() / 4, 0);
    std::copy_n(raw.data(), 2 * utf16.size(), reinterpret_cast<std::uint8_t*>(utf16.data()));
    std::copy_n(raw.data(), 4 * utf32.size(), reinterpret_cast<std::uint8_t*>(utf32.data()));
    const std::string pieces = test::mixed_text(choices_from(raw), raw.size() / 2);
    const gc::TextView texts[] = {{reinterpret_cast<const char*>(raw.data()), raw.size()}, utf16, utf32, pieces};

    gc::Cache cache;
    const float scales[] = {1, 1.25F, 0.5F, 2};
    const gc::Font fonts[] = {test::add_ruler(cache.fonts()), test::add_ruler(cache.fonts(), 0x20, 0x7E),
                              *gc::load_builtin(cache.fonts())};
    const bool ready =
        cache.fonts().add_fallback(fonts[2], fonts[0]) && cache.set_scale(scales[setup / 4 % 4]) &&
        cache.add_page(gc::Page(96, 96).max_pages(8).format(static_cast<gc::PixelFormat>(setup / 16 % 4)));
    require(ready ? "" : "the cache can be set up");

    const test::TextCase sample(choices_from(rest.slice(raw.size(), rest.size() - raw.size())), fonts, texts[setup % 4],
                                true);
    require(test::layout_fault(cache.fonts(), sample));
    require(test::drawing_fault(cache, sample));
    return 0;
}
