// The playground without its browser: fonts, a cache, and a frame drawn from the page's settings.
#pragma once

#include <glyphcache/backends/opengl.hpp>
#include <glyphcache/ext/stb_image.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <string>
#include <vector>

namespace gc = glyphcache;

/// Lengths are CSS pixels. An effect of 0 is off.
struct Settings {
    std::string text;
    float size = 0;
    gc::Colour colour;
    float blur = 0;
    float outline = 0;
    gc::Colour outline_colour;
    float shadow = 0;
    float glow = 0;
    gc::Colour glow_colour;
    float zoom = 1;
    float degrees = 0;
    bool fields = false;
    int atlas_side = 0;
    float width = 0;
    float height = 0;
    float pixel_ratio = 1;
};

class Scene {
public:
    static constexpr std::size_t most_fonts = 8;

    template <class LoaderFn> explicit Scene(LoaderFn loader) : backend_(loader) {}

    [[nodiscard]] const gc::Cache& cache() const { return cache_; }
    [[nodiscard]] const gc::Markup& markup() const { return markup_; }
    void context_was_lost() { backend_.forget(); }

    /// The font comes before the earlier ones, which become its fallbacks. One without a Latin "a", such as an emoji
    /// font, comes last instead. Gives the names of all. After an error nothing has changed.
    gc::Result<std::string> add_font(std::string file) {
        gc::Fonts trial;
        const gc::Result<gc::Font> font = load(trial, file);
        GLYPHCACHE_TRY(font);
        const gc::Result<gc::FontGlyph> letter = trial.resolve(*font, U'a');
        GLYPHCACHE_TRY(letter);
        if (files_.size() == most_fonts) files_.pop_back();
        files_.insert(letter->glyph != 0 ? files_.begin() : files_.end(), std::move(file));
        GLYPHCACHE_TRY(start_again());
        return font_names_;
    }

    /// Draws into the current framebuffer, about its centre.
    gc::Result<gc::DrawReport> draw(const Settings& settings) {
        cache_.end_frame();
        batch_.clear();
        if (settings.atlas_side != atlas_side_ || settings.fields != has_fields_) {
            atlas_side_ = settings.atlas_side;
            has_fields_ = settings.fields;
            GLYPHCACHE_TRY(start_again());
        }
        // Zooming is a change of scale, so that pictures are rasterised as large as they are shown.
        const float scale = std::min(settings.pixel_ratio * settings.zoom, gc::limits::largest_scale);
        GLYPHCACHE_TRY(cache_.set_scale(scale));
        backend_.set_scale(scale);
        const float half = settings.pixel_ratio / scale / 2;
        const gc::Point centre{settings.width * half, settings.height * half};
        const float radius = std::hypot(centre.x, centre.y);
        gc::DrawOptions options;
        options.clip({centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius});
        const float to_centre = std::round(0.45F * settings.width); // from the left of the lines
        if (settings.degrees != 0) {
            options.transform(gc::Transform::translation({to_centre, 0}) *
                              gc::Transform::rotation(settings.degrees * 3.14159265F / 180) *
                              gc::Transform::translation({-to_centre, 0}));
        }

        const gc::Style style = style_for(settings).wrap(2 * to_centre);
        GLYPHCACHE_TRY(markup_.parse(settings.text, style, text_));
        gc::Result<gc::DrawReport> report =
            gc::draw(cache_, batch_, text_, {centre.x - to_centre, centre.y}, style, options);
        GLYPHCACHE_TRY(report);
        if (!backend_.flush(cache_).complete()) GLYPHCACHE_TRY(backend_.last_error());
        GLYPHCACHE_TRY(backend_.draw(batch_));
        return report;
    }

    /// The first page in RGBA. What the latest frame did not draw is dimmed, since that is what can be evicted.
    const std::vector<gc::Colour>& picture_of_atlas() {
        const gc::ImageView page = cache_.page(0).pixels;
        picture_.resize(static_cast<std::size_t>(page.width * page.height));
        copy_texels(page, {0, 0, page.width, page.height}, 70);
        const auto texel = [&](float uv) { return static_cast<int>(std::lround(uv * static_cast<float>(page.width))); };
        for (const gc::Run& run : batch_.runs()) {
            for (std::size_t quad = run.first; run.page == 0 && quad < run.first + run.count; ++quad) {
                const gc::Point from = batch_.vertices()[4 * quad].uv;
                const gc::Point to = batch_.vertices()[4 * quad + 2].uv;
                const int x = texel(from.x);
                const int y = texel(from.y);
                copy_texels(page, {x, y, texel(to.x) - x, texel(to.y) - y}, 255);
            }
        }
        return picture_;
    }

private:
    static gc::Result<gc::Font> load(gc::Fonts& fonts, const std::string& file) {
        const gc::Bytes bytes(reinterpret_cast<const std::uint8_t*>(file.data()), file.size());
        return fonts.load_copy({}, bytes, gc::FontOptions().image_decoder(gc::decode_with_stb_image));
    }

    /// A page cannot be resized or removed, so other pages need another cache.
    gc::Result<void> start_again() {
        backend_.release();
        batch_.clear();
        cache_ = gc::Cache();
        cache_.set_colour_mode(gc::ColourMode::tinted);
        const gc::Page page(atlas_side_, atlas_side_);
        if (has_fields_) GLYPHCACHE_TRY(cache_.add_page(gc::Page(page).field())); // emoji still need the other
        GLYPHCACHE_TRY(cache_.add_page(gc::Page(page).format(gc::PixelFormat::rgba8_premultiplied)));
        font_names_.clear();
        for (const std::string& file : files_) {
            const gc::Result<gc::Font> font = load(cache_.fonts(), file);
            GLYPHCACHE_TRY(font);
            if (&file == &files_.front()) {
                font_ = *font;
            } else {
                GLYPHCACHE_TRY(cache_.fonts().add_fallback(font_, *font));
                font_names_ += ", then ";
            }
            font_names_ += cache_.fonts().info(*font)->family;
        }
        return {};
    }

    [[nodiscard]] gc::Style style_for(const Settings& settings) const {
        gc::Style style(font_, settings.size);
        style.colour(settings.colour).blur(settings.blur);
        style.align(gc::Align::centre).anchor(gc::Anchor::middle);
        style.outline(gc::Outline(settings.outline).colour(settings.outline_colour));
        if (settings.shadow > 0) style.shadow(gc::Shadow({settings.shadow, settings.shadow}).blur(settings.shadow / 3));
        if (settings.glow > 0) style.glow(gc::Glow(settings.glow).colour(settings.glow_colour));
        if (settings.fields) style.field(gc::Field().em(48).range(range_for(settings)));
        return style;
    }

    /// Wide enough for the effects, in spans of half the size too. It doubles, so that few slides make new fields.
    static int range_for(const Settings& settings) {
        const float reach = settings.outline + 2 * settings.blur + std::max(2.5F * settings.glow, settings.shadow);
        int range = 8;
        while (range < gc::limits::field_range && static_cast<float>(range - 4) < 4 * 48 * reach / settings.size)
            range *= 2;
        return range;
    }

    void copy_texels(gc::ImageView page, gc::Rect part, std::uint8_t alpha) {
        for (int y = std::max(part.y, 0); y < std::min(part.bottom(), page.height); ++y) {
            for (int x = std::max(part.x, 0); x < std::min(part.right(), page.width); ++x) {
                const std::uint8_t* const texel = page.at(x, y);
                picture_[static_cast<std::size_t>(y * page.width + x)] = {texel[0], texel[1], texel[2], alpha};
            }
        }
    }

    std::deque<std::string> files_;
    std::string font_names_;
    int atlas_side_ = 512;
    bool has_fields_ = false;
    gc::Cache cache_;
    gc::Font font_;
    gc::Markup markup_;
    gc::StyledText text_;
    gc::FieldBatch batch_;
    gc::OpenGlBackend backend_;
    std::vector<gc::Colour> picture_;
};
