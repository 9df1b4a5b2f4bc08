// What the rows share: a cache with a font and a page, and a texture to flush to.
#pragma once

#include "support/fonts.hpp"
#include "timing.hpp"

#include <glyphcache/glyphcache.hpp>

#include <cstdio>
#include <cstring>

namespace bench {

namespace gc = glyphcache;

template <class T> T must(gc::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message());
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// A row that left glyphs out would be timed on less than its whole job.
inline void whole(const gc::Result<gc::DrawReport>& drawn) {
    if (!drawn || !drawn->complete()) must(gc::require_complete(drawn));
}

/// Copies uploads into plain memory, as a driver would.
struct Texture {
    bool operator()(const gc::Upload& upload) {
        const gc::ImageView from = upload.image();
        const auto texel = static_cast<std::size_t>(gc::bytes_per_pixel(upload.format));
        const std::size_t pitch = static_cast<std::size_t>(upload.texture_size.width) * texel;
        bytes.resize(pitch * static_cast<std::size_t>(upload.texture_size.height));
        for (int y = 0; y < from.height; ++y) {
            std::memcpy(&bytes[static_cast<std::size_t>(upload.rect.y + y) * pitch +
                               static_cast<std::size_t>(upload.rect.x) * texel],
                        from.row(y), from.row_bytes());
        }
        return true;
    }
    std::vector<std::uint8_t> bytes;
};

/// A cache with one font and one page.
struct Stage {
    explicit Stage(const std::string& path, const gc::Page& page = gc::Page(2048, 2048).format(gc::PixelFormat::a8),
                   const gc::Allocator& allocator = {})
        : cache(allocator), font(must(cache.fonts().load_file("", path))) {
        must(cache.add_page(page));
    }

    void end_frame() {
        if (!cache.flush(texture).complete()) std::abort();
        cache.end_frame();
    }

    gc::Cache cache;
    gc::Font font;
    Texture texture;
};

/// Adds a row for each of two fonts, `run(path)`. Noto Sans kerns through GPOS alone, and kerns Cyrillic too.
template <class RunFn>
void add_in_two_fonts(std::vector<Row>& rows, const std::string& name, const char* unit, const char* peer,
                      double target, RunFn run) {
    rows.push_back({name + ".dejavu", unit, peer, target, [run] { return run(test::dejavu_sans()); }});
    rows.push_back({name + ".noto", unit, peer, target, [run] { return run(test::noto("Sans")); }});
}

} // namespace bench
