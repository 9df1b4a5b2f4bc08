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
    /// The number of a BMFont's page when it has no other.
    static constexpr char32_t only_page = 0xFFFFFFFF;

    /// A BMFont's page has a `file` and a `number`. An icon's `number` is its codepoint.
    virtual Result<void> load(const char* file, char32_t number, Image& out) = 0;
    /// Under which a failure of load() is reported.
    [[nodiscard]] virtual Errc code_for(const Error& /*failure*/) const { return Errc::image_failed; }
};

template <class Load> Owned<ImageLoader> make_image_loader(const Allocator& allocator, Load load) {
    class Holder final : public ImageLoader {
    public:
        explicit Holder(Load&& held) : load_(std::move(held)) {}
        Result<void> load(const char* file, char32_t number, Image& out) override { return load_(file, number, out); }

    private:
        Load load_;
    };
    return make_owned<Holder>(allocator, std::move(load));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
