// A cache with a page for fields, for tests that draw from them.
#pragma once

#include "scene.hpp"

namespace test {

inline gc::Page field_page(gc::FieldKind kind, int side = 512) {
    return gc::Page(side, side)
        .format(kind == gc::FieldKind::sdf ? gc::PixelFormat::a8 : gc::PixelFormat::rgba8)
        .field();
}

struct FieldScene {
    explicit FieldScene(const gc::Page& page = field_page(gc::FieldKind::mtsdf), const gc::Allocator& allocator = {})
        : cache(allocator), font(load(cache.fonts(), dejavu_sans())), batch(allocator) {
        must(cache.add_page(page));
    }

    [[nodiscard]] gc::Style style(float size) const { return gc::Style(font, size).field(); }

    gc::DrawReport draw(const gc::RichText& text, gc::Point origin, const gc::Style& style,
                        const gc::DrawOptions& options = {}) {
        return must(gc::draw(cache, batch, text, origin, style, options));
    }

    /// Flushes, paints the batch on a transparent ground, clears it, and ends the frame.
    gc::Image present(gc::Size size = {200, 60}) {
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
    gc::FieldBatch batch;
    gc::SoftwareBackend backend;
};

/// To clip space, for a sign of 200 by 60 that turns away to the right.
inline constexpr float sign_matrix[16] = {0.019F, 0, 0, 0.008F, 0, -0.03F, 0, 0, 0, 0, 1, 0, -0.95F, 0.9F, 0, 1};

} // namespace test
