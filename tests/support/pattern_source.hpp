// A font whose every pixel is known by arithmetic.
#pragma once

#include "scene.hpp"

#include <functional>

namespace test {

/// Glyph n is codepoint n. At sizes that are powers of two, its picture reaches the atlas unchanged.
class PatternSource final : public gc::Source {
public:
    static constexpr float em = 1024;
    static constexpr float advance_ems = 2;

    /// It has the characters from `first` up to and including `last`.
    explicit PatternSource(unsigned version = 0, char32_t first = '!', char32_t last = '~')
        : version_(version), first_(first), last_(last) {}

    static gc::Size size_of(gc::GlyphId glyph, float size_px) {
        const auto size = static_cast<int>(size_px);
        return {1 + size * static_cast<int>(1 + glyph % 7) / 5, 1 + size * static_cast<int>(1 + glyph % 5) / 4};
    }
    static std::uint8_t pixel(unsigned version, gc::GlyphId glyph, int x, int y) {
        return static_cast<std::uint8_t>((version * 83 + glyph * 29 + static_cast<unsigned>(x * 7 + y * 13)) % 255 + 1);
    }

    gc::FontInfo info() override {
        gc::FontInfo info;
        info.units_per_em = em;
        info.glyph_count = last_ + 1;
        info.metrics.ascent = 1.5F * em;
        info.metrics.descent = 0.5F * em;
        info.depends_on_size = info.has_kerning = true;
        return info;
    }
    gc::GlyphId glyph_id(char32_t codepoint) override {
        return asked(codepoint >= first_ && codepoint <= last_ ? codepoint : 0U);
    }
    float advance(gc::GlyphId /*glyph*/) override { return asked(advance_ems * em); }
    float kerning(gc::GlyphId /*left*/, gc::GlyphId /*right*/) override { return asked(0.0F); }

    gc::Result<void> describe(gc::GlyphId glyph, float size_px, gc::Artwork& artwork) override {
        if (asked(glyph) == damaged) return gc::Error(gc::Errc::damaged_glyph, "glyph %u is damaged", glyph);
        const gc::Size size = size_of(glyph, size_px);
        const float unit = em / size_px;
        artwork.set_image({{0, -unit * static_cast<float>(size.height), unit * static_cast<float>(size.width), 0},
                           size,
                           false,
                           true});
        return {};
    }
    gc::Result<gc::ImageView> image(gc::GlyphId glyph, float size_px) override {
        if (asked(glyph) == unloadable) return gc::Error(gc::Errc::image_failed, "glyph %u cannot be loaded", glyph);
        must(image_.reset(size_of(glyph, size_px), gc::PixelFormat::a8));
        const gc::MutableImageView view = image_.view();
        for (int y = 0; y < view.height; ++y) {
            for (int x = 0; x < view.width; ++x) *view.at(x, y) = pixel(version_, glyph, x, y);
        }
        return gc::ImageView(view);
    }

    std::size_t calls = 0;
    std::function<void()> on_call;
    gc::GlyphId damaged = ~0U;
    gc::GlyphId unloadable = ~0U;

private:
    template <class T> T asked(T answer) {
        ++calls;
        if (on_call) on_call();
        return answer;
    }

    unsigned version_;
    char32_t first_;
    char32_t last_;
    gc::Image image_;
};

struct PatternFont {
    gc::Font font;
    PatternSource* source;
};

inline PatternFont add_pattern(gc::Fonts& fonts, const char* name = "", unsigned version = 0, char32_t first = '!',
                               char32_t last = '~') {
    auto source = gc::make_owned<PatternSource>(fonts.allocator(), version, first, last);
    PatternSource* kept = source.get();
    return {must(fonts.add(name, std::move(source))), kept};
}

} // namespace test
