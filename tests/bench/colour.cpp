// First requests for COLRv1 glyphs, against HarfBuzz's raster library. `tools/dev bench` fetches it and the fonts.
#include "harness.hpp"
#include "support/hb_raster.hpp"
#include "support/paint_builder.hpp"

#include <glyphcache/font/sfnt/sfnt_source.hpp>

#include <optional>

namespace bench {
namespace {

/// The time is for one of about 300 glyphs, taken evenly from the font, at 32 px. Every sample has a new cache. The
/// peer keeps its font, and is told each glyph's box.
Timing first_requests(const std::vector<std::uint8_t>& bytes) {
    constexpr int em_px = 32;
    const gc::detail::Reader list = gc::detail::sfnt::PaintReader::glyph_list(
        gc::detail::Reader(must(gc::detail::open_sfnt(bytes, {}, {}, {}))->table(gc::make_tag("COLR"))));
    std::vector<std::pair<gc::GlyphId, gc::Rect>> glyphs;
    for (std::uint32_t i = 0; i < list.u32(0); i += 1 + list.u32(0) / 300) glyphs.push_back({list.u16(4 + 6 * i), {}});

    Texture texture;
    const auto ours = [&] {
        gc::Cache cache;
        const gc::Font font = must(cache.fonts().load_borrowed("", bytes));
        must(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::bgra8_premultiplied)));
        return time_of(glyphs.size(), [&] {
            for (auto& [id, rect] : glyphs) {
                const gc::Glyph glyph = must(cache.glyph_by_id(font, id, em_px));
                if (glyph.damaged) std::abort();
                rect = {static_cast<int>(glyph.quad.box.left), static_cast<int>(glyph.quad.box.top), glyph.rect.width,
                        glyph.rect.height};
            }
            if (!cache.flush(texture).complete()) std::abort();
        });
    };
    std::optional<test::HbRaster> peer;
    if (test::HbRaster::is_present()) peer.emplace(bytes, em_px, gc::Colour());
    const Sample theirs = timed(glyphs.size(), [&] {
        for (const auto& [id, rect] : glyphs) consume(peer->paint(id, rect));
    });
    return Timing({ours, peer ? theirs : Sample()});
}

std::vector<Row> rows() {
    std::vector<Row> all = {
        {"colr1.specimen", "glyph", "hb-raster", 1, [] { return first_requests(test::paint_specimen()); }}};
    const char* const folder = std::getenv("GLYPHCACHE_COLOUR_FONTS");
    if (!folder) return all;
    for (const auto& [name, family] : {std::pair("emoji", "NotoColorEmoji"), std::pair("nabla", "Nabla")}) {
        const std::string path = std::string(folder) + "/" + family + "_400Regular.ttf";
        all.push_back({std::string("colr1.") + name, "glyph", "hb-raster", 1,
                       [path] { return first_requests(test::read_bytes(path)); }});
    }
    return all;
}

const bool added = add_section(4, {"colour", rows()});

} // namespace
} // namespace bench
