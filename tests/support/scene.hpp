// A cache with a font, a page and a software screen, for tests that draw.
#pragma once

#include "counting_heap.hpp"
#include "fonts.hpp"

#include <doctest/doctest.h>
#include <glyphcache/backends/software.hpp>

#include <algorithm>
#include <map>

namespace test {

namespace gc = glyphcache;

/// The value of a result, or a failed test that shows the error.
template <class T> T must(gc::Result<T> result) {
    if (!result) {
        FAIL_CHECK(std::string(result.error().message()));
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The error's name, or "ok".
template <class T> std::string outcome(const gc::Result<T>& result) { return result ? "ok" : result.error().name(); }

/// Each file is read once in a run, on the main thread.
inline gc::Font load(gc::Fonts& fonts, const std::string& path, const gc::FontOptions& options = {}) {
    static std::map<std::string, std::vector<std::uint8_t>> files;
    if (files.count(path) == 0) files[path] = read_bytes(path);
    return must(fonts.load_borrowed("", files[path], options));
}

inline gc::Image blank_image(gc::Size size, gc::PixelFormat format = gc::PixelFormat::rgba8) {
    gc::Image image;
    must(image.reset(size, format));
    return image;
}

/// The largest difference between two pictures' bytes; 256 if their shapes differ.
inline int difference(gc::ImageView a, gc::ImageView b) {
    if (a.size() != b.size() || a.row_bytes() != b.row_bytes()) return 256;
    int largest = 0;
    for (int y = 0; y < a.height; ++y) {
        for (std::size_t x = 0; x < a.row_bytes(); ++x)
            largest = std::max(largest, std::abs(a.row(y)[x] - b.row(y)[x]));
    }
    return largest;
}

/// The sum of all alpha, in fully covered pixels.
inline double ink(gc::ImageView image) {
    double sum = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) sum += image.at(x, y)[gc::is_mask(image.format) ? 0 : 3];
    }
    return sum / 255;
}

inline std::vector<gc::Quad> quads_of(const gc::AnyBatch& batch) {
    std::vector<gc::Quad> quads;
    batch.for_each_quad([&](const gc::Quad& quad) { quads.push_back(quad); });
    return quads;
}

template <class BatchType> struct BasicScene {
    explicit BasicScene(const gc::Page& page = gc::Page(1024, 1024), const std::string& path = dejavu_sans(),
                        const gc::Allocator& allocator = {})
        : cache(allocator), font(load(cache.fonts(), path)), batch(allocator) {
        must(cache.add_page(page));
    }

    gc::DrawReport draw(const gc::RichText& text, gc::Point origin, const gc::Style& style,
                        const gc::DrawOptions& options = {}) {
        return must(gc::draw(cache, batch, text, origin, style, options));
    }

    /// Flushes, paints the batch on a transparent ground, clears it, and ends the frame.
    gc::Image present(gc::Size size = {400, 120}) {
        gc::Image screen = blank_image(size);
        paint(screen);
        cache.end_frame();
        return screen;
    }

    void paint(gc::Image& screen) {
        CHECK(backend.flush(cache).complete());
        backend.set_scale(cache.scale());
        backend.draw(screen.view(), batch);
        batch.clear();
    }

    gc::Cache cache;
    gc::Font font;
    BatchType batch;
    gc::SoftwareBackend backend;
};

struct Scene : BasicScene<gc::Batch> {
    using BasicScene::BasicScene;
};

} // namespace test
