// The matrix that takes logical pixels to clip space.
#pragma once

#include "../../glyphcache.hpp"

#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace backend_detail {

/// Column by column.
struct Matrix {
    float values[16] = {};
};

/// What a back end's set_scale and set_transform have been given.
class ClipSpace {
public:
    void set_scale(float scale) { scale_ = scale; }
    void set_transform(const float* matrix) {
        has_transform_ = matrix != nullptr;
        if (matrix) std::memcpy(transform_.values, matrix, sizeof transform_.values);
    }

    /// `top` is the y of the viewport's top edge in clip space: 1 or -1.
    [[nodiscard]] Matrix matrix(float width, float height, float top) const {
        if (has_transform_) return transform_;
        return {{2 * scale_ / width, 0, 0, 0, 0, -2 * top * scale_ / height, 0, 0, 0, 0, 1, 0, -1, top, 0, 1}};
    }

private:
    float scale_ = 1;
    bool has_transform_ = false;
    Matrix transform_;
};

} // namespace backend_detail
} // namespace v0
} // namespace glyphcache
