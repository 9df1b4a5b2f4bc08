// FreeType's outlines as our paths: plain or hinted, alone or as the shapes of a colour glyph.
#pragma once

#include "charstring_cost.hpp"

#include FT_ADVANCES_H
#include FT_FONT_FORMATS_H
#include FT_OUTLINE_H

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

inline Error glyph_error(GlyphId glyph, FT_Error error) {
    return {Errc::damaged_glyph, "FreeType cannot read glyph %u: %s", static_cast<unsigned>(glyph),
            describe_error(error)};
}

/// Appends to a path, multiplying by `scale` and turning y down.
struct Pen {
    Path& path;
    float scale;

    FT_Error trace(FT_Outline& outline) {
        const FT_Outline_Funcs funcs = {move, line, quadratic, cubic, 1, 0};
        // Doubling the points keeps exact the midpoints that TrueType leaves implied.
        scale /= 2;
        return FT_Outline_Decompose(&outline, &funcs, this);
    }

private:
    static Pen& of(void* pen) { return *static_cast<Pen*>(pen); }
    [[nodiscard]] Point at(const FT_Vector* point) const {
        return {static_cast<float>(point->x) * scale, -static_cast<float>(point->y) * scale};
    }
    static int move(const FT_Vector* to, void* pen) {
        of(pen).path.move_to(of(pen).at(to));
        return 0;
    }
    static int line(const FT_Vector* to, void* pen) {
        of(pen).path.line_to(of(pen).at(to));
        return 0;
    }
    static int quadratic(const FT_Vector* control, const FT_Vector* to, void* pen) {
        of(pen).path.quadratic_to(of(pen).at(control), of(pen).at(to));
        return 0;
    }
    static int cubic(const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* pen) {
        of(pen).path.cubic_to(of(pen).at(first), of(pen).at(second), of(pen).at(to));
        return 0;
    }
};

/// Loads a face's outlines under the same limits on points and steps as the core's.
class Outlines {
public:
    /// `file` holds the face. Both must outlive this.
    void open(Face& face, Bytes file, Hinting hinting) {
        face_ = face.get();
        hinting_ = hinting;
        most_steps_ = at_most(limits::glyph_steps, limits::small_file_steps + file.size() / 2);
        most_points_ = at_most(limits::glyph_points, limits::small_file_points + file.size() / 16);
        const char* format = FT_Get_Font_Format(face_);
        is_truetype_ = format && std::strcmp(format, "TrueType") == 0;
        if (!format || std::strcmp(format, "CFF") != 0) return;
        const Bytes cff2 = face.table_in(file, make_tag("CFF2"));
        charstrings_.open(!FT_IS_SFNT(face_) ? file : cff2.empty() ? face.table_in(file, make_tag("CFF ")) : cff2);
    }

    /// In font units.
    float advance(GlyphId glyph) {
        FT_Fixed units = 0;
        if (FT_Get_Advance(face_, glyph, FT_LOAD_NO_SCALE | FT_ADVANCE_FLAG_FAST_ONLY, &units) == 0)
            return static_cast<float>(units);
        steps_ = most_steps_;
        return load(glyph, false) == 0 ? static_cast<float>(face_->glyph->advance.x) : 0;
    }

    /// The glyph in colour if `colours` has it, or else its plain outline. `colours` may be null.
    Result<void> describe(GlyphId glyph, float size_px, ColourGlyphs* colours, Artwork& artwork) {
        steps_ = most_steps_;
        const auto append = [&](GlyphId shape, bool may_hint, Path& path) {
            return add_outline(shape, may_hint ? size_px : 0, path);
        };
        if (colours) GLYPHCACHE_TRY(colours->describe(glyph, append, artwork));
        return artwork.layers().empty() ? add_outline(glyph, size_px, artwork.path()) : Result<void>();
    }

private:
    static constexpr FT_Error too_costly = FT_Err_Execution_Too_Long;
    static constexpr std::size_t steps_per_component = 32;

    static std::size_t at_most(std::size_t limit, std::size_t value) { return value < limit ? value : limit; }

    bool spend(std::size_t steps) {
        if (steps > steps_) return false;
        steps_ -= steps;
        return true;
    }

    /// Loads a TrueType glyph without its components, and then each of those in the same way.
    FT_Error visit(GlyphId glyph, int depth) {
        if (const FT_Error error = FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE | FT_LOAD_NO_RECURSE)) return error;
        if (face_->glyph->format != FT_GLYPH_FORMAT_COMPOSITE) {
            const auto points = static_cast<std::size_t>(face_->glyph->outline.n_points);
            return spend(points * static_cast<std::size_t>(2 + depth) / 2) ? 0 : too_costly;
        }
        if (depth == limits::glyph_nesting || !spend(steps_per_component * face_->glyph->num_subglyphs))
            return too_costly;
        const std::size_t first = components_.size();
        for (FT_UInt i = 0; i < face_->glyph->num_subglyphs; ++i) {
            FT_Int component = 0;
            FT_UInt flags = 0;
            FT_Int x = 0;
            FT_Int y = 0;
            FT_Matrix matrix;
            FT_Get_SubGlyph_Info(face_->glyph, i, &component, &flags, &x, &y, &matrix);
            components_.push_back(static_cast<GlyphId>(component));
        }
        for (; components_.size() > first; components_.pop_back()) {
            if (const FT_Error error = visit(components_.back(), depth + 1)) return error;
        }
        return 0;
    }

    /// Leaves the glyph in the face's slot: unhinted in font units, unless `only_to_price`.
    FT_Error load(GlyphId glyph, bool only_to_price) {
        if (is_truetype_) {
            components_.clear();
            if (const FT_Error error = visit(glyph, 0)) return error;
            if (face_->glyph->glyph_index == glyph) return 0; // it has no components, so that was all of it
        } else if (!charstrings_.spend(glyph, steps_)) {
            return too_costly;
        }
        return only_to_price ? 0 : FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE);
    }

    /// In font units. A hinted outline is scaled back, so that drawing it at `size_px` puts it on the grid again.
    Result<void> add_outline(GlyphId glyph, float size_px, Path& path) {
        bool hinted = hinting_ != Hinting::none && is_number(size_px) && size_px >= 1 && size_px <= limits::text_size;
        FT_Error error = load(glyph, hinted);
        if (error == 0 && hinted) {
            const FT_Int32 target = hinting_ == Hinting::light ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_NORMAL;
            hinted = FT_Set_Char_Size(face_, 0, static_cast<FT_F26Dot6>(size_px * 128 + 1) / 2, 72, 72) == 0 &&
                     FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | target) == 0;
            // A font whose instructions fail is still worth drawing unhinted.
            if (!hinted) error = FT_Load_Glyph(face_, glyph, FT_LOAD_NO_SCALE);
        }
        if (error == 0 && face_->glyph->format != FT_GLYPH_FORMAT_OUTLINE) error = FT_Err_Invalid_Glyph_Format;
        if (error == 0)
            error = Pen{path, hinted ? face_->units_per_EM / (size_px * 64) : 1}.trace(face_->glyph->outline);
        if (error == too_costly || path.verbs().size() > most_points_) return past_limits(glyph);
        if (error != 0) return glyph_error(glyph, error);
        return {};
    }

    static Error past_limits(GlyphId glyph) {
        return {Errc::damaged_glyph, "glyph %u has too many points, or takes too many steps, for a file of this size",
                static_cast<unsigned>(glyph)};
    }

    FT_Face face_ = nullptr;
    Hinting hinting_ = Hinting::none;
    bool is_truetype_ = false;
    std::size_t most_steps_ = 0;
    std::size_t most_points_ = 0;
    std::size_t steps_ = 0; // left for the glyph at hand
    CharstringCost charstrings_;
    std::vector<GlyphId> components_; // that are still to be visited
};

/// Null, or the name of a format in which the glyph has artwork that we cannot draw.
inline const char* foreign_format(Face& face, GlyphId glyph) {
    const Bytes svg = face.table(make_tag("SVG "));
    const std::uint64_t documents = long_field(svg, 2);
    for (std::uint64_t i = 0; i < field(svg, documents) && 12 * i < svg.size(); ++i) {
        const std::uint64_t range = documents + 2 + 12 * i;
        if (glyph >= field(svg, range) && glyph <= field(svg, range + 2)) return "SVG";
    }
    return nullptr;
}

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache
