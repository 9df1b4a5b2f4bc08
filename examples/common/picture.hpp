// A picture in memory that can be saved as a PNG file.
#pragma once

#include "command_line.hpp"
#include "or_throw.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

/// Writes the bytes as they are: one channel as greys, and four as RGBA.
inline void save_png(const std::string& path, gc::ImageView image) {
    const auto failure = [&] { return std::runtime_error("cannot write " + path + ": " + std::strerror(errno)); };
    std::FILE* file = open_file(path, "wb");
    if (!file) throw failure();
    const auto append = [](void* to, void* bytes, int count) {
        std::fwrite(bytes, 1, static_cast<std::size_t>(count), static_cast<std::FILE*>(to));
    };
    const bool written =
        stbi_write_png_to_func(append, file, image.width, image.height, gc::bytes_per_pixel(image.format), image.pixels,
                               static_cast<int>(image.pitch)) != 0 &&
        std::ferror(file) == 0;
    if (std::fclose(file) != 0 || !written) throw failure();
}

/// Straight RGBA. Unlike a gc::Image, it may be far longer than any texture.
class Picture {
public:
    explicit Picture(gc::Size size, gc::Colour ground = {0, 0, 0, 0})
        : size_(size), pixels_(index(0, size.height), ground) {}

    [[nodiscard]] gc::Colour& at(int x, int y) { return pixels_[index(x, y)]; }
    [[nodiscard]] gc::MutableImageView view() {
        return {reinterpret_cast<std::uint8_t*>(pixels_.data()), size_.width, size_.height,
                index(0, 1) * sizeof(gc::Colour), gc::PixelFormat::rgba8};
    }

private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.width) + static_cast<std::size_t>(x);
    }

    gc::Size size_;
    std::vector<gc::Colour> pixels_;
};
