// Pictures in memory: borrowed views, and one that owns its pixels.
#pragma once

#include "colour.hpp"
#include "detail/vector.hpp"
#include "geometry.hpp"
#include "limits.hpp"
#include "result.hpp"

namespace glyphcache {
inline namespace v0 {

/// Borrowed pixels, top row first. `pitch` is the bytes from one row to the next.
template <class Byte> struct BasicImageView {
    Byte* pixels = nullptr;
    int width = 0;
    int height = 0;
    std::size_t pitch = 0;
    PixelFormat format = PixelFormat::rgba8;

    [[nodiscard]] Size size() const { return {width, height}; }
    [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
    [[nodiscard]] std::size_t row_bytes() const {
        return static_cast<std::size_t>(width) * static_cast<std::size_t>(bytes_per_pixel(format));
    }
    [[nodiscard]] Byte* row(int y) const { return pixels + static_cast<std::size_t>(y) * pitch; }
    [[nodiscard]] Byte* at(int x, int y) const {
        return row(y) + static_cast<std::ptrdiff_t>(x) * bytes_per_pixel(format);
    }
    /// `rect` must lie inside the picture.
    [[nodiscard]] BasicImageView part(Rect rect) const {
        GLYPHCACHE_ASSERT(rect.x >= 0 && rect.y >= 0 && rect.right() <= width && rect.bottom() <= height);
        return {at(rect.x, rect.y), rect.width, rect.height, pitch, format};
    }
    template <class B = Byte, class = std::enable_if_t<!std::is_const_v<B>>> operator BasicImageView<const B>() const {
        return {pixels, width, height, pitch, format};
    }
};

using ImageView = BasicImageView<const std::uint8_t>;
using MutableImageView = BasicImageView<std::uint8_t>;

namespace detail {

inline Result<void> validate_image_size(Size size) {
    if (size.width < 0 || size.height < 0)
        return Error(Errc::invalid_value, "a picture cannot be %dx%d pixels", size.width, size.height);
    if (size.width > limits::image_side || size.height > limits::image_side ||
        area(size) > static_cast<std::int64_t>(limits::image_pixels)) {
        return Error(Errc::limit_exceeded, "a picture of %dx%d pixels is past the limit of %d a side and %zu in all",
                     size.width, size.height, limits::image_side, limits::image_pixels);
    }
    return {};
}

/// Between views of one size and format.
GLYPHCACHE_NOINLINE inline void copy_pixels(ImageView from, MutableImageView to) {
    if (from.empty()) return;
    const std::size_t bytes = from.row_bytes();
    for (int y = 0; y < from.height; ++y) std::memcpy(to.row(y), from.row(y), bytes);
}

} // namespace detail

/// A picture that owns its pixels, in tight rows.
class Image {
public:
    Image() = default;
    explicit Image(const Allocator& allocator) : pixels_(allocator) {}
    /// Both leave `other` with no pixels.
    Image(Image&& other) noexcept
        : pixels_(std::move(other.pixels_)), size_(std::exchange(other.size_, {})), format_(other.format_) {}
    Image& operator=(Image&& other) noexcept {
        pixels_ = std::move(other.pixels_);
        size_ = std::exchange(other.size_, {});
        format_ = other.format_;
        return *this;
    }

    /// Makes it a picture of all zero bytes, reusing its memory. Refuses a size past `limits`.
    Result<void> reset(Size size, PixelFormat format) {
        GLYPHCACHE_TRY(detail::validate_image_size(size));
        size_ = size;
        format_ = format;
        pixels_.resize_unwritten(pitch() * static_cast<std::size_t>(size.height));
        if (!pixels_.empty()) std::memset(pixels_.data(), 0, pixels_.size());
        return {};
    }

    /// Makes it a copy of `source`, which must not be a view of itself.
    Result<void> assign(ImageView source) {
        if (!source.empty() && (!source.pixels || source.pitch < source.row_bytes())) {
            return Error(Errc::invalid_value, "a picture has no pixels, or a pitch shorter than its rows");
        }
        GLYPHCACHE_TRY(reset(source.size(), source.format));
        detail::copy_pixels(source, view());
        return {};
    }

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] PixelFormat format() const { return format_; }
    [[nodiscard]] const Allocator& allocator() const { return pixels_.allocator(); }
    [[nodiscard]] ImageView view() const { return {pixels_.data(), size_.width, size_.height, pitch(), format_}; }
    [[nodiscard]] MutableImageView view() { return {pixels_.data(), size_.width, size_.height, pitch(), format_}; }

private:
    [[nodiscard]] std::size_t pitch() const {
        return static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(bytes_per_pixel(format_));
    }

    detail::Vector<std::uint8_t> pixels_;
    Size size_;
    PixelFormat format_ = PixelFormat::rgba8;
};

/// Decodes a PNG or another picture file into `out`, in any format. `ext/stb_image.hpp` has one.
using ImageDecoder = Result<void> (*)(Bytes file, Image& out);

} // namespace v0
} // namespace glyphcache
