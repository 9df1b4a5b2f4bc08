// What a distance field should hold, worked out slowly in doubles and with none of the generator's code.
#pragma once

#include "fonts.hpp"

#include <glyphcache/font/sfnt/sfnt_source.hpp>
#include <glyphcache/raster/field/field_maker.hpp>

#include <algorithm>
#include <complex>

namespace test {

/// An outline in the picture of its field.
struct FieldSubject {
    FieldSubject(const glyphcache::Path& outline, float path_scale, float em_px, int range_px)
        : path(&outline), scale(path_scale), em(em_px), range(static_cast<float>(range_px)),
          rect(glyphcache::detail::grown(glyphcache::detail::touched_pixels(scaled(outline.bounds(), scale)),
                                         (range_px + 1) / 2)) {}

    [[nodiscard]] glyphcache::Point offset() const {
        return {static_cast<float>(-rect.x), static_cast<float>(-rect.y)};
    }

    template <class F = glyphcache::detail::Floats>
    glyphcache::Result<glyphcache::ImageView> make(glyphcache::detail::FieldMaker& maker,
                                                   glyphcache::detail::Canvas& canvas, bool is_mtsdf) const {
        glyphcache::detail::Recipe recipe;
        recipe.em = em;
        glyphcache::detail::PaintBudget budget(recipe, rect.size());
        const glyphcache::MutableImageView field =
            canvas.reset(rect.size(), is_mtsdf ? glyphcache::PixelFormat::rgba8 : glyphcache::PixelFormat::a8);
        GLYPHCACHE_TRY(maker.make<F>({path->verbs(), path->points(), scale, offset()}, range, budget, field));
        return glyphcache::ImageView(field);
    }

    const glyphcache::Path* path;
    float scale;
    float em;
    float range;
    glyphcache::Rect rect;
};

/// A font file's outlines, as the core decodes them.
class OutlineFile {
public:
    explicit OutlineFile(const std::string& path) : bytes(read_bytes(path)) {
        auto opened = glyphcache::detail::open_sfnt(bytes, {}, {}, {});
        if (!opened) return;
        source = std::move(*opened);
        units_per_em = source->info().units_per_em;
    }

    /// Null if the font has no plain outline for it. It lasts until the next call.
    const glyphcache::Path* outline_of(char32_t codepoint) {
        artwork_.clear();
        const glyphcache::GlyphId glyph = source ? source->glyph_id(codepoint) : 0;
        const bool has = glyph != 0 && source->describe(glyph, 48, artwork_) && artwork_.layers().empty();
        return has && !artwork_.path().bounds().empty() ? &artwork_.path() : nullptr;
    }

    std::vector<std::uint8_t> bytes;
    glyphcache::Owned<glyphcache::Source> source;
    float units_per_em = 1;

private:
    glyphcache::Artwork artwork_;
};

class ExactShape {
public:
    using Spot = std::complex<double>;

    explicit ExactShape(const FieldSubject& subject)
        : size_(subject.rect.size()), rows_(static_cast<std::size_t>(size_.height) + 1) {
        const glyphcache::Point* point = subject.path->points().data();
        Spot pen;
        Spot start;
        for (const glyphcache::Path::Verb verb : subject.path->verbs()) {
            std::vector<Spot> controls{pen};
            for (int i = 0; i < std::max(static_cast<int>(verb), 1); ++i, ++point)
                controls.push_back(Spot(point->x, point->y) * double{subject.scale} +
                                   Spot(subject.offset().x, subject.offset().y));
            if (verb == glyphcache::Path::Verb::move)
                add_line(pen, std::exchange(start, controls.back()));
            else
                add_curve(controls);
            pen = controls.back();
        }
        add_line(pen, start);
    }

    [[nodiscard]] bool contains(Spot spot) const {
        int winding = 0;
        for (const auto& [a, b] : rows_[static_cast<std::size_t>(std::max(spot.imag(), 0.0))]) {
            if ((a.imag() > spot.imag()) == (b.imag() > spot.imag())) continue;
            const double x = a.real() + (b.real() - a.real()) * (spot.imag() - a.imag()) / (b.imag() - a.imag());
            if (x < spot.real()) winding += a.imag() < b.imag() ? 1 : -1;
        }
        return winding != 0;
    }

    /// For each texel's centre, positive inside and at most `reach`. The outline is cut into bits of a twentieth
    /// of a texel, or finer if it is simple, and a bit counts if the fill is on just one side of it.
    [[nodiscard]] std::vector<double> distances(double reach) const {
        std::vector<double> nearest(static_cast<std::size_t>(size_.width * size_.height), reach);
        for (const auto& [a, b] : lines_) {
            const int bits = 1 + static_cast<int>((lines_.size() < 32 ? 150 : 20) * std::abs(b - a));
            const Spot step = (b - a) / static_cast<double>(bits);
            const Spot aside = step / std::abs(step) * Spot(0, 0.0002);
            for (int first = 0, i = 0; i <= bits; ++i) {
                const Spot middle = a + step * (i + 0.5);
                if (i < bits && contains(middle + aside) != contains(middle - aside)) continue;
                if (first < i) approach(a + step * (1.0 * first), a + step * (1.0 * i), reach, nearest);
                first = i + 1;
            }
        }
        for (int i = 0; i < size_.width * size_.height; ++i) {
            const int row = i / size_.width;
            if (!contains({i % size_.width + 0.5, row + 0.5})) nearest[static_cast<std::size_t>(i)] *= -1;
        }
        return nearest;
    }

    /// The greatest error, in texels, of the true distance in a field: its last byte.
    [[nodiscard]] double worst_error(glyphcache::ImageView field, double range) const {
        const std::vector<double> exact = distances(range / 2);
        double worst = 0;
        for (int i = 0; i < size_.width * size_.height; ++i) {
            const int level = field.at(i % size_.width + 1, i / size_.width)[-1];
            worst = std::max(worst, std::abs((level / 255.0 - 0.5) * range - exact[static_cast<std::size_t>(i)]));
        }
        return worst;
    }

    struct Tally {
        double ink = 0;
        double wrong = 0;
        [[nodiscard]] double share() const { return wrong / ink; }
    };

    /// Counts the pixels of the field, magnified bilinearly 8 times and thresholded, that differ from the shape.
    void count_wrong(glyphcache::ImageView field, Tally& tally) const {
        for (int y = 4; y < 8 * size_.height - 4; ++y) {
            for (int x = 4; x < 8 * size_.width - 4; ++x) {
                const double across = ((x - 4) % 8 + 0.5) / 8;
                const double down = ((y - 4) % 8 + 0.5) / 8;
                const int bytes = bytes_per_pixel(field.format);
                const int channels = std::min(bytes, 3);
                int votes = 0;
                for (int channel = 0; channel < channels; ++channel) {
                    const std::uint8_t* top = field.at((x - 4) / 8, (y - 4) / 8) + channel;
                    const auto mix = [&](const std::uint8_t* at) { return at[0] + (at[bytes] - at[0]) * across; };
                    votes += mix(top) * (1 - down) + mix(top + field.pitch) * down > 127.5;
                }
                const bool is_ink = contains({(x + 0.5) / 8, (y + 0.5) / 8});
                tally.ink += is_ink;
                tally.wrong += is_ink != (2 * votes > channels);
            }
        }
    }

private:
    void add_curve(const std::vector<Spot>& controls) {
        const int pieces = controls.size() == 2 ? 1 : 32;
        Spot from = controls[0];
        for (int i = 1; i <= pieces; ++i) {
            Spot mixed[4]; // de Casteljau
            std::copy(controls.begin(), controls.end(), mixed);
            for (std::size_t left = controls.size() - 1; left > 0; --left) {
                for (std::size_t k = 0; k < left; ++k) mixed[k] += (mixed[k + 1] - mixed[k]) * (1.0 * i / pieces);
            }
            const Spot to = i == pieces ? controls.back() : mixed[0];
            add_line(std::exchange(from, to), to);
        }
    }

    void add_line(Spot a, Spot b) {
        if (a == b) return;
        lines_.emplace_back(a, b);
        const auto [top, bottom] = std::minmax({a.imag(), b.imag()});
        for (auto row = static_cast<std::size_t>(top); row <= static_cast<std::size_t>(bottom); ++row)
            rows_[row].emplace_back(a, b);
    }

    void approach(Spot a, Spot b, double reach, std::vector<double>& nearest) const {
        const auto [left, right] = std::minmax({a.real(), b.real()});
        const auto [top, bottom] = std::minmax({a.imag(), b.imag()});
        const double dx = b.real() - a.real();
        const double dy = b.imag() - a.imag();
        for (int y = std::max(static_cast<int>(top - reach), 0); y < size_.height && y < bottom + reach; ++y) {
            for (int x = std::max(static_cast<int>(left - reach), 0); x < size_.width && x < right + reach; ++x) {
                const double px = x + 0.5 - a.real();
                const double py = y + 0.5 - a.imag();
                const double t = std::clamp((px * dx + py * dy) / (dx * dx + dy * dy), 0.0, 1.0);
                double& least = nearest[static_cast<std::size_t>(y * size_.width + x)];
                least = std::min(least, std::sqrt((px - t * dx) * (px - t * dx) + (py - t * dy) * (py - t * dy)));
            }
        }
    }

    glyphcache::Size size_;
    std::vector<std::pair<Spot, Spot>> lines_;
    std::vector<std::vector<std::pair<Spot, Spot>>> rows_; // the lines that reach each row of texels
};

} // namespace test
