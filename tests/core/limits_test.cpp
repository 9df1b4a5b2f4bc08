// Counts and sizes up to their limits and past them. The limits of one glyph are in sfnt_damage_test.cpp.
#include "support/pictures.hpp"
#include "support/ruler_font.hpp"
#include "support/scene.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <filesystem>
#include <random>

namespace {

using namespace test;
using gc::Errc;
namespace limits = gc::limits;

/// Claims more than there is, so a refusal that came after reading them would be caught by the sanitiser.
template <class T> gc::View<const T> claimed(const T& only, std::size_t count) {
    const T* const volatile first = &only; // or GCC sees the false claim, and warns of the read that is never reached
    return {first, count};
}

struct NoShaper final : gc::Shaper {
    gc::Result<gc::View<const gc::ShapedGlyph>> shape(const gc::ShapingRun& /*run*/) override {
        return gc::View<const gc::ShapedGlyph>();
    }
};

gc::Result<void> no_page(const char* /*file*/, gc::Image& /*out*/) { return gc::Error(Errc::image_failed, "none"); }
gc::Result<void> no_icon(char32_t /*codepoint*/, gc::Image& /*out*/) { return gc::Error(Errc::image_failed, "none"); }

} // namespace

TEST_CASE("one font past the limit is refused, while one can still be replaced, or unloaded to make room") {
    gc::Fonts fonts;
    const auto add = [&](const char* name) { return fonts.add(name, gc::make_owned<RulerSource>({}, U' ', U'~')); };
    const gc::Font first = must(add("first"));
    for (std::size_t count = 1; count < limits::fonts; ++count) must(add(""));
    CHECK(fails_with(add("extra"), Errc::limit_exceeded, "4096 fonts"));
    CHECK(must(add("first")) == first);
    must(fonts.unload(first));
    CHECK(must(fonts.advance(must(add("extra")), 'a', 16)) == 10);
}

TEST_CASE("one shaper past the limit is refused") {
    gc::Fonts fonts;
    for (std::size_t count = 0; count < limits::shapers; ++count) must(fonts.add_shaper(gc::make_owned<NoShaper>({})));
    CHECK(fails_with(fonts.add_shaper(gc::make_owned<NoShaper>({})), Errc::limit_exceeded, "255 shapers"));
}

TEST_CASE("a page past the limit, or of no known format, is refused and the others still serve") {
    Scene scene(gc::Page(64, 64));
    CHECK(fails_with(scene.cache.add_page(gc::Page(8, 8).format(static_cast<gc::PixelFormat>(99))), Errc::invalid_value,
                     "format"));
    while (scene.cache.page_count() < limits::pages) must(scene.cache.add_page(gc::Page(8, 8)));
    CHECK(fails_with(scene.cache.add_page(gc::Page(8, 8)), Errc::limit_exceeded, "1024 pages"));
    CHECK(scene.draw("Hi", {}, gc::Style(scene.font, 20)).quads == 2);
}

TEST_CASE("bytes, icons, spans and glyphs past their limits are refused before any is read or room is made") {
    CountingHeap heap;
    Scene scene(gc::Page(64, 64), dejavu_sans(), heap.allocator());
    gc::Fonts& fonts = scene.cache.fonts();
    const gc::Style style(scene.font, 16);
    const std::size_t held = heap.bytes;
    const std::uint8_t byte = 0;
    const gc::Bytes file = claimed(byte, limits::file_bytes + 1);
    gc::Image image(heap.allocator());

    CHECK(fails_with(fonts.load_borrowed("", file), Errc::limit_exceeded, "536870912"));
    CHECK(fails_with(fonts.load_copy("", file), Errc::limit_exceeded, "536870912"));
    CHECK(fails_with(gc::count_faces(file), Errc::limit_exceeded, "536870912"));
    CHECK(fails_with(gc::decode_with_stb_image(file, image), Errc::limit_exceeded, "536870912"));
    CHECK(fails_with(gc::load_bmfont(fonts, "", claimed(byte, limits::bmfont_bytes + 1), no_page), Errc::limit_exceeded,
                     "67108864"));
    CHECK(fails_with(gc::load_icons(fonts, "", claimed(gc::Icon(0xE000, {8, 8}), limits::glyphs_in_font), no_icon),
                     Errc::limit_exceeded, "icons"));
    CHECK(fails_with(gc::measure(fonts, gc::RichText("a", claimed(gc::Span{0, 1, style}, limits::spans + 1)), style),
                     Errc::limit_exceeded, "spans"));
    CHECK(fails_with(
        gc::draw_glyphs(scene.cache, scene.batch, claimed(gc::RunGlyph{}, limits::text_units + 1), {}, style),
        Errc::limit_exceeded, "glyphs"));
    CHECK(heap.bytes < held + 65536);
    CHECK(scene.draw("Hi", {}, style).quads == 2);
}

#ifndef __EMSCRIPTEN__ // whose files are never sparse
TEST_CASE("a file past the limit is refused by its size") {
    namespace fs = std::filesystem;
    const fs::path path = fs::temp_directory_path() / ("glyphcache-vast-" + std::to_string(std::random_device()()));
    std::ofstream(path).put('a');
    fs::resize_file(path, limits::file_bytes + 1);
    gc::Fonts fonts;
    CHECK(fails_with(fonts.load_file("", path.u32string()), Errc::limit_exceeded, "536870912 bytes"));
    fs::remove(path);
}
#endif

TEST_CASE("a BMFont with a kerning pair past the limit is refused") {
    const std::size_t bytes = 10 * (limits::bmfont_kerning_pairs + 1);
    std::vector<std::uint8_t> file = {'B', 'M', 'F', 3, 5};
    for (int shift = 0; shift < 32; shift += 8) file.push_back(static_cast<std::uint8_t>(bytes >> shift));
    while (file.size() < 9 + bytes) file.insert(file.end(), {'A', 0, 0, 0, 'V', 0, 0, 0, 1, 0});
    gc::Fonts fonts;
    CHECK(fails_with(gc::load_bmfont(fonts, "", file, no_page), Errc::limit_exceeded, "kerning pairs"));
}

TEST_CASE("a font of pictures stops loading at its limit of pixels, and keeps those that it has") {
    constexpr gc::Size size{8192, 8192};
    constexpr char32_t fitting = limits::picture_font_pixels / limits::image_pixels;
    std::vector<gc::Icon> icons;
    for (char32_t codepoint = 1; codepoint <= fitting + 1; ++codepoint) icons.emplace_back(codepoint, size);
    gc::Fonts fonts;
    const auto load = [&](char32_t /*codepoint*/, gc::Image& out) { return out.reset(size, gc::PixelFormat::a8); };
    const LoadedSource source(fonts, gc::load_icons(fonts, "", icons, load));
    for (char32_t codepoint = 1; codepoint <= fitting; ++codepoint)
        CHECK(source->image(source->glyph_id(codepoint), 16));
    CHECK(fails_with(source->image(source->glyph_id(fitting + 1), 16), Errc::image_failed, "268435456 pixels"));
    CHECK(source->image(source->glyph_id(1), 16));
}
