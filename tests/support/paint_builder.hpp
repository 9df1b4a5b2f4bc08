// Builds fonts with COLRv1 paints. A paint is the bytes of its table, followed by all that it points to.
#pragma once

#include "font_builder.hpp"

#include <cmath>
#include <utility>

namespace test {

inline long long f2dot14(double value) { return std::llround(value * 16384); }

/// The first palette of a PaintedFont. The second has red and blue changed round.
enum Ink { red, blue, half_green, amber, teal, text_ink = 0xFFFF };

struct Stop {
    double offset;
    int ink;
    double alpha = 1;
};

enum class Spread { pad, repeat, reflect };

/// Formats 4 to 8, with their fields.
inline Data gradient(int format, Data::Values fields, const std::vector<Stop>& stops, Spread extend = Spread::pad) {
    Data paint = Data().u8({format}).u24({4 + 2 * count_of(fields)}).u16(fields);
    paint.u8({static_cast<int>(extend)}).u16({count_of(stops)});
    for (const Stop& stop : stops) paint.u16({f2dot14(stop.offset), stop.ink, f2dot14(stop.alpha)});
    return paint;
}

inline Data solid(int ink, double alpha = 1) { return Data().u8({2}).u16({ink, f2dot14(alpha)}); }
inline Data clipped(int glyph, const Data& paint) { return Data().u8({10}).u24({6}).u16({glyph}).add(paint); }
inline Data reused(int glyph) { return Data().u8({11}).u16({glyph}); }

/// Formats 14 to 31, with their fields.
inline Data transformed(int format, Data::Values fields, const Data& paint) {
    return Data().u8({format}).u24({4 + 2 * count_of(fields)}).u16(fields).add(paint);
}

inline Data affine(const std::vector<double>& matrix, const Data& paint) {
    Data table = Data().u8({12}).u24({31, 7});
    for (const double value : matrix) table.u32({std::llround(value * 65536)});
    return table.add(paint);
}

inline Data composited(int mode, const Data& source, const Data& backdrop) {
    return Data().u8({32}).u24({8}).u8({mode}).u24({8 + source.length()}).add(source).add(backdrop);
}

/// Its shapes lie in the em's square, from (0, 0) to (1000, 1000).
class PaintedFont {
public:
    enum Shape { square = 1, left_half, lower_half, round };

    PaintedFont() {
        glyphs_.add(0, box_glyph(0, 0, 1000, 1000));
        glyphs_.add(0, box_glyph(0, 0, 500, 1000));
        glyphs_.add(0, box_glyph(0, 0, 1000, 500));
        glyphs_.add(0, simple_glyph({{{0, 0, false}, {0, 1000, false}, {1000, 1000, false}, {1000, 0, false}}}));
    }

    int add_shape(const Data& outline) { return glyphs_.add(0, outline); }

    /// Returns the glyph's id. `clip_box` is empty, or has left, bottom, right and top.
    int add(char32_t codepoint, const Data& paint, Data::Values clip_box = {}, const Data& plain_outline = {}) {
        const int glyph = glyphs_.add(codepoint, plain_outline, 1000);
        roots_.emplace_back(glyph, paint);
        if (clip_box.size() != 0) clips_.emplace_back(glyph, Data().u8({1}).u16(clip_box));
        return glyph;
    }

    Data layers(const std::vector<Data>& paints) {
        const long long first = count_of(layers_);
        layers_.insert(layers_.end(), paints.begin(), paints.end());
        return Data().u8({1, count_of(paints)}).u32({first});
    }

    /// Gives it the axis "wght", from its default of 400 to 900, where item N has changed by the Nth delta.
    void vary(Data::Values deltas) {
        store_ = Data().u16({1}).u32({12}).u16({1}).u32({22}).u16({1, 1, 0, 16384, 16384});
        store_.u16({count_of(deltas), 1, 1, 0}).u16(deltas);
    }

    [[nodiscard]] Tables tables() const {
        Data layers = Data().u32({count_of(layers_)});
        Data body;
        for (const Data& layer : layers_) {
            layers.u32({4 + 4 * count_of(layers_) + body.length()});
            body.add(layer);
        }
        layers.add(std::exchange(body, {}));
        Data roots = Data().u32({count_of(roots_)});
        for (const auto& [glyph, paint] : roots_) {
            roots.u16({glyph}).u32({4 + 6 * count_of(roots_) + body.length()});
            body.add(paint);
        }
        roots.add(std::exchange(body, {}));
        Data clips = Data().u8({1}).u32({count_of(clips_)});
        for (const auto& [glyph, box] : clips_) {
            clips.u16({glyph, glyph}).u24({5 + 7 * count_of(clips_) + body.length()});
            body.add(box);
        }
        clips.add(body);

        Tables tables = glyphs_.tables();
        const long long clips_at = 34 + store_.length();
        const long long layers_at = clips_at + clips.length();
        tables["COLR"].u16({1}).pad_to(14).u32({layers_at + layers.length(), layers_at, clips_at, 0});
        tables["COLR"].u32({store_.empty() ? 0 : 34}).add(store_).add(clips).add(layers).add(roots);
        tables["CPAL"].u16({0, 5, 2, 10}).u32({16}).u16({0, 5});
        tables["CPAL"].u32({0x0000FFFF, 0xFF0000FF, 0x00FF0080, 0x3399E6FF, 0x99B333FF});
        tables["CPAL"].u32({0xFF0000FF, 0x0000FFFF, 0x00FF0080, 0x3399E6FF, 0x99B333FF});
        if (store_.empty()) return tables;
        tables["fvar"]
            .u16({1, 0, 16, 2, 1, 20, 0, 8})
            .text("wght")
            .u32({400 << 16, 400 << 16, 900 << 16})
            .u16({0, 256});
        const long long count = roots_.back().first + 1;
        const long long size = 22 + 2 * count;
        tables["gvar"].u16({1, 0, 1, 0}).u32({size}).u16({count, 0}).u32({size}).pad_to(static_cast<std::size_t>(size));
        return tables;
    }

    [[nodiscard]] Data build() const { return pack_tables(tables()); }

private:
    FontBuilder glyphs_;
    std::vector<std::pair<int, Data>> roots_;
    std::vector<std::pair<int, Data>> clips_;
    std::vector<Data> layers_;
    Data store_;
};

/// From 'A' on: each gradient with each extend mode, each transform, and each composite mode.
inline Data paint_specimen() {
    PaintedFont font;
    char32_t next = U'A';
    const std::vector<Stop> stops = {{0, red}, {0.5, amber, 0.5}, {1, blue}};
    for (const Spread extend : {Spread::pad, Spread::repeat, Spread::reflect}) {
        for (const Data& fill : {gradient(4, {300, 200, 600, 300, 250, 900}, stops, extend),
                                 gradient(6, {450, 500, 50, 500, 500, 300}, stops, extend),
                                 gradient(6, {300, 400, 50, 600, 600, 200}, stops, extend),
                                 gradient(8, {503, 507, f2dot14(-0.75), f2dot14(0.25)}, stops, extend)})
            font.add(next++, clipped(font.round, fill));
    }
    const Data flag = font.layers({clipped(font.left_half, gradient(4, {0, 0, 0, 1000, 1000, 0}, stops)),
                                   clipped(font.lower_half, solid(half_green))});
    const long long half = f2dot14(0.5);
    const long long tenth = f2dot14(0.1);
    for (const Data& paint :
         {affine({0.7, 0.2, -0.1, 0.6, 150, 50}, flag), transformed(14, {100, -100}, flag),
          transformed(16, {half, 16384}, flag), transformed(18, {16384, half, 500, 500}, flag),
          transformed(20, {half}, flag), transformed(22, {half, 500, 500}, flag), transformed(24, {tenth}, flag),
          transformed(26, {tenth, 500, 500}, flag), transformed(28, {tenth, 0}, flag),
          transformed(30, {0, tenth, 500, 500}, flag), clipped(font.round, flag)})
        font.add(next++, paint);
    font.add(next++, transformed(26, {tenth, 500, 500}, flag), {100, 100, 900, 900});
    for (int mode = 1; mode < 28; ++mode) {
        font.add(next++, composited(mode, clipped(font.left_half, gradient(4, {0, 0, 0, 1000, 1000, 0}, stops)),
                                    clipped(font.lower_half, solid(teal, 0.9))));
    }
    return font.build();
}

} // namespace test
