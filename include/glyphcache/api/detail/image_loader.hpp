// Holds the callable with which a user's picture font loads its images.
#pragma once

#include "../image.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The user's callable, without its type.
class ImageLoader {
public:
    virtual ~ImageLoader() = default;
    /// `file` is a BMFont page's, and `codepoint` an icon's.
    virtual Result<void> load(const char* file, char32_t codepoint, Image& out) = 0;
};

template <class Load> Owned<ImageLoader> make_image_loader(const Allocator& allocator, Load load) {
    class Holder final : public ImageLoader {
    public:
        explicit Holder(Load&& held) : load_(std::move(held)) {}
        Result<void> load(const char* file, char32_t codepoint, Image& out) override {
            return load_(file, codepoint, out);
        }

    private:
        Load load_;
    };
    return make_owned<Holder>(allocator, std::move(load));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
