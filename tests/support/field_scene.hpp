// A cache with a page for fields, for tests that draw from them.
#pragma once

#include "scene.hpp"

namespace test {

inline gc::Page field_page(gc::FieldKind kind, int side = 512) {
    return gc::Page(side, side)
        .format(kind == gc::FieldKind::sdf ? gc::PixelFormat::a8 : gc::PixelFormat::rgba8)
        .field();
}

struct FieldScene : BasicScene<gc::FieldBatch> {
    explicit FieldScene(const gc::Page& page = field_page(gc::FieldKind::mtsdf), const gc::Allocator& allocator = {})
        : BasicScene(page, dejavu_sans(), allocator) {}

    [[nodiscard]] gc::Style style(float size) const { return gc::Style(font, size).field(); }

    gc::Image present(gc::Size size = {200, 60}) { return BasicScene::present(size); }
};

/// To clip space, for a sign of 200 by 60 that turns away to the right.
inline constexpr float sign_matrix[16] = {0.019F, 0, 0, 0.008F, 0, -0.03F, 0, 0, 0, 0, 1, 0, -0.95F, 0.9F, 0, 1};

} // namespace test
