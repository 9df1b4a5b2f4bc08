// The strip at the foot of the README's picture: text that is turned, waving, graded, and drawn from fields.
#pragma once

#include "../common/animations.hpp"
#include "studio.hpp"

namespace poster {

/// It has a cache of its own, since fields need a page of their own.
inline void motion(Canvas& canvas, float top) {
    using namespace palette;
    canvas.fill({40, top, 1160, top + 184}, panel, 12);
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    or_throw(cache.add_page(gc::Page(512, 512).field()));
    const gc::Font bold =
        or_throw(cache.fonts().load_file("bold", canvas.studio.path_of("opentype/cantarell/Cantarell-ExtraBold.otf")));
    const gc::Style style = gc::Style(bold, 34).align(gc::Align::centre).anchor(gc::Anchor::baseline).snap(false);
    gc::FieldBatch batch;
    const auto draw = [&](const char* text, gc::Point at, const gc::Style& look, const gc::DrawOptions& options) {
        or_throw(gc::require_complete(gc::draw(cache, batch, text, {at.x, top + at.y}, look, options)));
    };
    const auto turned = [](float radians, float zoom) {
        return gc::DrawOptions().transform(gc::Transform::rotation(radians) * gc::Transform::scaling(zoom));
    };

    canvas.label("Turned and zoomed", {62, top + 14});
    draw("Critical!", {160, 104}, gc::Style(style).colour(coral).outline(gc::Outline(2)), turned(-0.24F, 1.35F));
    draw("+250 XP", {210, 154}, gc::Style(style).colour(mint), turned(0.16F, 0.7F));

    canvas.label("A hook for each letter", {322, top + 14});
    draw("making waves", {440, 82}, gc::Style(style).colour(sky),
         gc::DrawOptions().each_letter(animations::wave(0, 7)));
    draw("along a curve", {440, 132}, gc::Style(style).size(28).colour(violet),
         gc::DrawOptions().each_letter(animations::arch(150)));

    canvas.label("Gradients", {610, top + 14});
    draw("GOLD", {700, 98}, gc::Style(style).size(60),
         gc::DrawOptions().gradient(gc::CornerColours::vertical(gc::Colour::rgb(0xFFF2B0), gc::Colour::rgb(0xF07818))));
    draw("end to end", {700, 150}, style,
         gc::DrawOptions().gradient(gc::CornerColours::horizontal(mint, violet), gc::Across::text));

    canvas.label("Distance fields: one picture, any size", {840, top + 14});
    const gc::Style field = gc::Style(style).field(gc::Field()).colour(paper);
    draw("Ag", {852, 146}, gc::Style(field).size(16), {});
    draw("Ag", {904, 146}, gc::Style(field).size(44).colour(gold), {});
    draw("Ag", {1044, 138}, gc::Style(field).size(124).outline(gc::Outline(5).colour(gc::Colour::rgb(0x3F6FE0))),
         turned(-0.1F, 1));

    gc::SoftwareBackend backend;
    if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
    backend.draw(canvas.picture.view(), batch);
}

} // namespace poster
