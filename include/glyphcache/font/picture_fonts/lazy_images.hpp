// Pictures that the user's callback loads when they are first drawn, once each.
#pragma once

#include "sheet.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct ImageRequest {
    const char* file = nullptr;
    char32_t number = 0;
    const char* title = ""; ///< for messages
    Size size;              ///< what it must be; 0 for a side that is not known
    bool as_loaded = false; ///< skips what follows
    Transparency transparency = Transparency::alpha;
    Colour key;
};

class LazyImages {
public:
    LazyImages(const Allocator& allocator, Owned<ImageLoader> loader)
        : loader_(std::move(loader)), loaded_(allocator) {}

    /// Calls the loader the first time, and from then on gives the same pixels or the same error. If the loader
    /// throws, nothing has changed.
    GLYPHCACHE_COLD Result<ImageView> get(std::size_t index, const ImageRequest& request) {
        const Allocator allocator = loaded_.allocator();
        while (loaded_.size() <= index) loaded_.push_back({Image(allocator), {}});
        Slot& slot = loaded_[index];
        if (!slot.failure && slot.image.view().empty()) {
            const Result<void> loaded = load(request, slot.image);
            if (!loaded) {
                slot.failure = make_owned<Error>(allocator, loader_->code_for(loaded.error()), "cannot load %.100s: %s",
                                                 request.title, loaded.error().message());
            }
        }
        if (slot.failure) return *slot.failure;
        return ImageView(slot.image.view());
    }

    /// In all that it has loaded.
    [[nodiscard]] std::size_t pixels() const { return pixels_; }

private:
    struct Slot {
        Image image;
        Owned<Error> failure;
    };

    GLYPHCACHE_COLD Result<void> load(const ImageRequest& request, Image& out) {
        if (pixels_ >= limits::picture_font_pixels) {
            return Error(Errc::limit_exceeded, "the font has reached the limit of %zu pixels",
                         limits::picture_font_pixels);
        }
        Image image(loaded_.allocator());
        GLYPHCACHE_TRY(loader_->load(request.file, request.number, image));
        const Size size = image.size();
        const Size wanted = request.size;
        if (image.view().empty()) return Error(Errc::image_failed, "the loader gave no pixels");
        if ((wanted.width != 0 && wanted.width != size.width) || (wanted.height != 0 && wanted.height != size.height)) {
            return Error(Errc::image_failed, "it is %dx%d pixels, and was declared as %dx%d", size.width, size.height,
                         wanted.width, wanted.height);
        }
        pixels_ += static_cast<std::size_t>(area(size));
        if (!request.as_loaded) return apply_transparency(image.view(), request.transparency, request.key, out);
        out = std::move(image);
        return {};
    }

    Owned<ImageLoader> loader_;
    Vector<Slot> loaded_;
    std::size_t pixels_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
