// Choices for loading a font through FreeType, and what a variable font offers to choose from.
#pragma once

#include "../../glyphcache.hpp"

#include <string>
#include <vector>

namespace glyphcache {
inline namespace v0 {

/// Hinting moves outlines onto the pixel grid at each size. It never changes an advance.
enum class Hinting : std::uint8_t {
    none,
    light, ///< only up and down, which keeps the letters' shapes
    full,  ///< by the font's own instructions, or FreeType's if it has none
};

class FreeTypeOptions {
public:
    /// Which face of a collection to load. The default is 0. As in FreeType and fontconfig, the bits from 16 up may
    /// number a named instance of a variable font, from 1.
    FreeTypeOptions& face(int index) {
        face_ = index;
        return *this;
    }
    /// Starts from a named instance of a variable font, such as "Bold", and not from its default.
    FreeTypeOptions& instance(std::string_view name) {
        instance_ = name;
        return *this;
    }
    /// Sets one axis of a variable font. A value outside the axis's range counts as its nearer end, as in CSS.
    FreeTypeOptions& axis(Tag tag, float value) {
        axes_.push_back({tag, value});
        return *this;
    }
    /// The default is Hinting::none.
    FreeTypeOptions& hinting(Hinting mode) {
        hinting_ = mode;
        return *this;
    }
    /// Keeps a bitmap font to its strike of this many pixels to the em, and to that strike's spacing. By default
    /// each size draws the strike that suits it, and all are spaced in the proportions of the largest.
    FreeTypeOptions& strike(int size_px) {
        strike_ = size_px;
        return *this;
    }
    /// These two are as in FontOptions.
    FreeTypeOptions& palette(int index) {
        palette_ = index;
        return *this;
    }
    FreeTypeOptions& plain_outlines(bool plain = true) {
        plain_outlines_ = plain;
        return *this;
    }

    [[nodiscard]] int face() const { return face_; }
    [[nodiscard]] std::string_view instance() const { return instance_; }
    [[nodiscard]] View<const Variation> axes() const { return axes_; }
    [[nodiscard]] Hinting hinting() const { return hinting_; }
    [[nodiscard]] int strike() const { return strike_; }
    [[nodiscard]] int palette() const { return palette_; }
    [[nodiscard]] bool has_plain_outlines() const { return plain_outlines_; }

private:
    int face_ = 0;
    std::string instance_;
    std::vector<Variation> axes_;
    Hinting hinting_ = Hinting::none;
    int strike_ = 0;
    int palette_ = 0;
    bool plain_outlines_ = false;
};

struct FontAxis {
    Tag tag = 0;
    std::string name; ///< UTF-8
    float lowest = 0;
    float default_value = 0;
    float highest = 0;
};

struct NamedInstance {
    std::string name;                   ///< UTF-8
    std::vector<Variation> coordinates; ///< one for each axis
};

/// What FreeTypeOptions can ask of one face.
struct FontChoices {
    int face_count = 0; ///< in its file
    std::vector<FontAxis> axes;
    std::vector<NamedInstance> instances;
    std::vector<int> strikes; ///< in pixels to the em
};

} // namespace v0
} // namespace glyphcache
