// A brush whose style draws from fields: which pictures it asks for, and how they are shaded.
#pragma once

#include "../cache/store.hpp"
#include "../layout/field_reach.hpp"
#include "../raster/field/field_painter.hpp"
#include "quad_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

static_assert(em_of_field_ranges == usual_field_em);

/// The picture that shows a glyph or a bar.
struct FieldSource {
    Request request;
    float em = 0;    ///< in its texels
    float range = 0; ///< 0 for an ordinary picture
    Box own_box;     ///< in ems; empty unless it is a field that the font holds

    /// In ems from the pen, given the rectangle that the store has for it.
    [[nodiscard]] Box box_of(Rect picture) const { return own_box.empty() ? scaled(to_box(picture), 1 / em) : own_box; }
};

class FieldBrush {
public:
    /// `zoom` is how much larger than their logical size the quads will show, before the display's scale.
    FieldBrush(Registry& fonts, Store& store, const Brush& brush, float zoom = 1)
        : fonts_(fonts), store_(store), brush_(brush), zoom_(zoom) {}

    /// The same for all layers of a style, and at all sizes.
    [[nodiscard]] GLYPHCACHE_INLINE static FieldTable::Key key_of(const Brush& brush) {
        const BrushKey shape = BrushKey::of(without_effects(brush));
        FieldTable::Key key = {};
        static_assert(sizeof shape + sizeof(FieldValues) <= sizeof key);
        std::memcpy(key.words, &shape, sizeof shape);
        std::memcpy(key.words + sizeof shape / 8, brush.field, sizeof(FieldValues));
        return key;
    }

    /// Checks all that the key holds.
    [[nodiscard]] GLYPHCACHE_COLD Result<void> validate() const {
        const FieldValues& field = *brush_.field;
        if (field.kind > FieldKind::mtsdf) return Error(Errc::invalid_value, "a field's kind is none of FieldKind's");
        if (field.em != 0)
            GLYPHCACHE_TRY(validate_count("a field's em", field.em, limits::smallest_field_em, limits::field_em));
        if (field.range != 0) {
            GLYPHCACHE_TRY(
                validate_count("a field's range", field.range, limits::smallest_field_range, limits::field_range));
        }
        if (store_.has_page(page_kind())) return {};
        return Error(Errc::no_page, "the style draws from fields, but the cache has no Page::field of %s",
                     field.kind == FieldKind::automatic ? "any format"
                     : field.kind == FieldKind::sdf     ? "one byte a texel, for an SDF"
                                                        : "four bytes a texel, for an MTSDF");
    }

    /// Reads the glyph, unless it is known to be an outline.
    [[nodiscard]] Result<FieldSource> source_of(CharacterId id, bool is_outline = false) const {
        const CharacterTable& characters = fonts_.characters(brush_.font);
        const std::uint32_t index = characters.link_of(characters[id]).index;
        Face& face = *fonts_.face_at(index);
        FieldSource source = field_at(em_of(face));
        source.request = source.request.of(index, characters[id].glyph);
        if (is_outline) return source;
        const Artwork* artwork = store_.artwork_of(fonts_, source.request);
        if (!artwork) artwork = store_.artwork_of(fonts_, source.request.of(index, 0));
        if (!artwork || Painter::is_outline(*artwork)) return source;
        const ImagePlacement& image = artwork->image();
        if (!artwork->is_image() || !(image.field_range > 0) || image.box.empty()) return picture_of(id);
        const Box box = scaled(image.box, 1 / face.info().units_per_em);
        return FieldSource{source.request.as_tile(), static_cast<float>(image.size.width) / box.width(),
                           lesser(image.field_range, 255.0F), box};
    }

    /// An emoji or the like has ordinary effects. Its sizes are a doubling apart, so that a zoom makes few pictures.
    [[nodiscard]] Result<FieldSource> picture_of(CharacterId id) const {
        Target target = store_.target();
        float em = least_picture_em;
        while (em < brush_.size * zoom_ * target.scale && em < largest_picture_em) em *= 2;
        Brush brush = brush_;
        brush.size = em;
        // Whole steps, since a size that changes in every frame changes the effects' share of the em too.
        const auto enlarged = [&](float length) {
            return static_cast<float>(ceil_to_int(lesser(length * em / brush_.size, 1e6F) * 2 - 0.25F)) / 2;
        };
        brush.look.sigma = enlarged(brush.look.sigma);
        brush.look.spread = enlarged(brush.look.spread);
        target.scale = 1;
        const Result<Request> any = brush.request(target);
        GLYPHCACHE_TRY(any);
        return FieldSource{request_for(*any, fonts_.characters(brush_.font), id, 0, 1), em, 0, {}};
    }

    /// A short bar, and the stamp that makes it as long as one on the device, in its texels.
    [[nodiscard]] FieldSource bar_of(const Bar& on_device, Stamp& stamp) const {
        FieldSource source = field_at(em_of(fonts_.face(brush_.font)));
        const Bar bar = on_device.times(double{source.em} / double{store_.target().scale} / double{brush_.size});
        if (bar.stamp_for_wave) {
            stamp = bar.stamp_for_wave(source.request, bar);
        } else {
            const auto length = static_cast<float>(bar.right);
            // Its middle is out of reach of both ends.
            const int cached = static_cast<int>(clamped(length, 1.0F, source.range + 4));
            stamp = {source.request.as_bar(cached, 1).of_size(clamped(static_cast<float>(bar.thickness), 1.0F, 512.0F)),
                     {},
                     greater(length - static_cast<float>(cached), 0.0F),
                     bar.item,
                     Stamp::middle_column(cached)};
        }
        source.request = stamp.request;
        return source;
    }

    /// False if the effect is too wide for the field. The last half texel is left for antialiasing.
    [[nodiscard]] GLYPHCACHE_INLINE static bool shade(const Brush& brush, const FieldFinish& finish,
                                                      FieldShading& shading) {
        shading = {32768, 0, static_cast<std::uint16_t>(finish.range_texels * 256), 0};
        if (brush.look.spread == 0 && brush.look.sigma == 0) return true;
        const float levels_per_px = 1 / (finish.range_ems * brush.size);
        const float edge = 0.5F - brush.look.spread * levels_per_px;
        const float softness = fade_sigmas * brush.look.sigma * levels_per_px;
        if (edge - softness < 0.499F / finish.range_texels) return false;
        shading.edge = static_cast<std::uint16_t>(edge * 65536);
        shading.softness = static_cast<std::uint16_t>(softness * 65536);
        shading.hollow = brush.look.form.is(SpreadForm::hollow) && brush.look.spread != 0 ? 65535 : 0;
        return true;
    }

    GLYPHCACHE_COLD static Error too_wide(const Brush& brush, const FieldFinish& finish) {
        const float reach_px = brush.look.spread + fade_sigmas * brush.look.sigma;
        const float em = finish.range_texels / finish.range_ems;
        const float stated_em = static_cast<float>(brush.field->em != 0 ? brush.field->em : usual_field_em);
        return {Errc::limit_exceeded,
                "an effect reaches %.3g px at size %g, but the field's range allows %.3g: it needs Field::range(%.0f), "
                "or a BMFont exported so",
                double{reach_px},
                double{brush.size},
                double{greater(finish.range_texels - 1, 0.0F) / 2 / em * brush.size},
                double{std::ceil(2 * reach_px / brush.size * stated_em + 1)}};
    }

private:
    static constexpr float least_picture_em = 16;
    static constexpr float largest_picture_em = 256;

    GLYPHCACHE_INLINE static Brush without_effects(Brush brush) {
        LookValues& look = brush.look;
        look.sigma = look.spread = look.phase = 0;
        look.gamma = 1;
        look.form = {};
        look.mode = ColourMode::tinted;
        look.unsmoothed = false;
        look.silhouette = true;
        brush.size = usual_field_em;
        brush.snapping = {0};
        return brush;
    }

    [[nodiscard]] PageKind page_kind() const {
        const FieldKind kind = brush_.field->kind;
        const bool is_mtsdf =
            kind == FieldKind::automatic ? store_.has_page(PageKind::mtsdf) : kind == FieldKind::mtsdf;
        return is_mtsdf ? PageKind::mtsdf : PageKind::sdf;
    }

    [[nodiscard]] int em_of(Face& face) const {
        const FieldValues& field = *brush_.field;
        if (field.em != 0) return field.em;
        if (face.field_em() == 0) face.set_field_em(StrokeGauge(fonts_.allocator()).em_for(face.source(), face.info()));
        return lesser(face.field_em(), usual_field_em * limits::field_range / greater(field.range, 1));
    }

    /// It still lacks its face and glyph.
    [[nodiscard]] FieldSource field_at(int em) const {
        const FieldValues& field = *brush_.field;
        Brush brush = without_effects(brush_);
        brush.size = static_cast<float>(em);
        const float range = field.range == 0
                                ? brush.size / 4
                                : static_cast<float>(field.range) * (field.em != 0 ? 1 : brush.size / usual_field_em);
        brush.look.spread = range / 2;
        const Request request = brush.request(Target())->as_field(page_kind());
        return {request, brush.size, 2 * request.spread_px(), {}};
    }

    Registry& fonts_;
    Store& store_;
    const Brush& brush_;
    float zoom_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
