// The small pictures of docs/text.md and docs/effects.md.
#pragma once

#include "studio.hpp"

namespace figures {

using namespace palette;
using gc::Style;

inline gc::Box rounded(gc::Box box) {
    return {std::round(box.left), std::round(box.top), std::round(box.right), std::round(box.bottom)};
}

inline gc::TextLayout lay_out(Studio& studio, const gc::RichText& text, const Style& style) {
    gc::TextLayout layout;
    or_throw(layout.lay_out(studio.cache.fonts(), text, style));
    return layout;
}

inline Picture bounds(Studio& studio) {
    Canvas canvas(studio, {720, 150});
    const gc::Point origin{40, 26};
    const Style style = Style(studio.dejavu, 72).colour(paper).shadow(gc::Shadow({12, 14}).blur(2).colour(rule));
    const gc::TextLayout layout = lay_out(studio, "Jumpy fox", style);
    const gc::Box lines = rounded(moved(layout.metrics().box, origin));
    const float baseline = std::round(origin.y + layout.metrics().baseline);
    canvas.text("Jumpy fox", origin, style);
    canvas.frame(lines, sky);
    canvas.fill({lines.left, baseline, lines.right, baseline + 1}, mint);
    canvas.frame(moved(or_throw(gc::ink_bounds(studio.cache.fonts(), layout)), origin), coral);
    canvas.fill({origin.x - 4, origin.y - 4, origin.x + 4, origin.y + 4}, gold, 4);
    float y = 26;
    for (const auto& [name, colour] :
         {std::pair{"the origin", gold}, {"metrics.box", sky}, {"metrics.baseline", mint}, {"ink_bounds", coral}}) {
        canvas.text(name, {510, y}, Style(studio.cantarell, 18).colour(colour));
        y += 26;
    }
    return canvas.picture;
}

inline Picture wrapping(Studio& studio) {
    Canvas canvas(studio, {720, 146});
    const Style body = Style(studio.cantarell, 17).colour(paper).wrap(156);
    float x = 18;
    for (const auto& [name, style] : {std::pair{"Align::left", body},
                                      {"Align::centre", Style(body).align(gc::Align::centre)},
                                      {"Align::right", Style(body).align(gc::Align::right)},
                                      {"max_lines(2)", Style(body).max_lines(2)}}) {
        canvas.label(name, {x, 12});
        canvas.fill({x, 38, x + 156, 130}, panel);
        canvas.text("Lines break where a well-read eye expects. 日本語も、正しく折り返す。", {x, 40}, style);
        x += 176;
    }
    return canvas.picture;
}

inline Picture spans(Studio& studio) {
    Canvas canvas(studio, {720, 100});
    const Style body = Style(studio.cantarell, 22).colour(paper).wrap(680);
    gc::StyledText words;
    words.add("One paragraph holds any ").add("font", Style(body).font(studio.bold)).add(", ");
    words.add("size", Style(body).size(38)).add(", ").add("colour", Style(body).colour(gold)).add(" or ");
    words.add("effect", Style(body).glow(gc::Glow(4).colour(sky))).add(", with ");
    words.add("underlines", Style(body).colour(mint).underline()).add(", ");
    words.add("corrections", Style(body).colour(coral).strike_through()).add(" and icons \uE002 on one baseline.");
    canvas.text(words, {20, 12}, body);
    return canvas.picture;
}

inline Picture editing(Studio& studio) {
    Canvas canvas(studio, {720, 130});
    const std::string text = "A selection can run over the end of a line, and the caret follows.";
    const Style style = Style(studio.cantarell, 20).colour(paper).wrap(300);
    const gc::TextLayout layout = lay_out(studio, text, style);
    const gc::Point origin{30, 48};
    canvas.label("for_each_rectangle and caret", {18, 12});
    canvas.fill({18, 38, 350, 112}, panel, 6);
    const std::size_t end = text.find(',');
    layout.for_each_rectangle(text.find("run"), end,
                              [&](gc::Box box) { canvas.fill(rounded(moved(box, origin)), rule); });
    canvas.text(text, origin, style);
    const gc::Caret caret = layout.caret(end);
    canvas.fill(rounded(gc::moved({caret.top.x - 1, caret.top.y, caret.top.x + 1, caret.top.y + caret.height}, origin)),
                gold);

    canvas.label("reveal(41)", {370, 12});
    canvas.fill({370, 38, 702, 112}, panel, 6);
    canvas.text(text, {382, 48}, style, gc::DrawOptions().reveal(41));
    return canvas.picture;
}

inline Picture hiding(Studio& studio) {
    Canvas canvas(studio, {720, 160});
    const char* text = "Glyphs that nobody can see are neither rasterised nor emitted, and their icons are never "
                       "loaded, however long the text may be.";
    const Style style = Style(studio.cantarell, 20).colour(paper).wrap(332);
    const gc::Box clip{60, 52, 290, 128};
    canvas.label("clip", {18, 12});
    canvas.text(text, {18, 38}, Style(style).colour(rule));
    canvas.fill(clip, panel);
    canvas.text(text, {18, 38}, style, gc::DrawOptions().clip(clip));
    canvas.frame(clip, sky);

    const gc::Box windows[] = {{420, 56, 540, 122}, {530, 36, 640, 96}};
    canvas.label("occluders, shown as outlines", {370, 12});
    canvas.text(text, {370, 38}, style, gc::DrawOptions().occluders(windows));
    for (const gc::Box& window : windows) canvas.frame(window, coral);
    return canvas.picture;
}

using Samples = std::vector<std::pair<const char*, Style>>;

/// One word in each style, side by side.
inline Picture compare(Studio& studio, const char* word, gc::Colour backdrop, const Samples& samples) {
    Canvas canvas(studio, {720, 140});
    canvas.fill({0, 0, 720, 104}, backdrop);
    const float step = 720 / static_cast<float>(samples.size());
    float x = step / 2;
    for (const auto& [name, style] : samples) {
        canvas.text(word, {x, 50}, Style(style).align(gc::Align::centre).anchor(gc::Anchor::middle));
        canvas.label(name, {x, 112}, gc::Align::centre);
        x += step;
    }
    return canvas.picture;
}

inline Picture effects(Studio& studio) {
    const Style plain = Style(studio.bold, 56).colour(gold);
    const auto shadow = gc::Shadow({3, 4}).blur(2);
    const auto glow = gc::Glow(6).colour(coral);
    return compare(studio, "Ag", rule,
                   {{"plain", plain},
                    {"blur", Style(plain).blur(2)},
                    {"outline", Style(plain).outline(gc::Outline(2.5F))},
                    {"shadow", Style(plain).shadow(shadow)},
                    {"glow", Style(plain).glow(glow)},
                    {"together", Style(plain).outline(gc::Outline(2.5F)).shadow(shadow).glow(glow)}});
}

inline Picture hollow(Studio& studio) {
    const Style ghost = Style(studio.bold, 56).colour(paper.with_alpha(110));
    return compare(studio, "Ghost", gc::Colour::rgb(0x3C86C8),
                   {{"a solid outline", Style(ghost).outline(gc::Outline(2))},
                    {"a hollow one", Style(ghost).outline(gc::Outline(2).hollow())},
                    {"hollow, with no fill", Style(ghost).colour({0, 0, 0, 0}).outline(gc::Outline(2).hollow())}});
}

inline Picture spread(Studio& studio) {
    const auto with_spread = [&](float width) {
        return Style(studio.cantarell, 36).shadow(gc::Shadow({0, 2}).blur(5).spread(width));
    };
    return compare(
        studio, "thin lines", gc::Colour::rgb(0xB8C8E0),
        {{"blur(5)", with_spread(0)}, {"blur(5).spread(1)", with_spread(1)}, {"blur(5).spread(3)", with_spread(3)}});
}

/// Draws a text on the pixels of a display with this scale, and shows it so many times as large.
inline void enlarge(Canvas& canvas, const char* text, gc::Point at, const Style& style, float zoom, float scale = 1) {
    const gc::TextBitmap bitmap = or_throw(gc::render_bitmap(canvas.studio.cache.fonts(), text, style, scale));
    const gc::Box whole = gc::to_box({0, 0, bitmap.image.size().width, bitmap.image.size().height});
    const float by = zoom / scale;
    const gc::Point corner{at.x - bitmap.origin.x * by, at.y - bitmap.origin.y * by};
    const gc::Size size = canvas.picture.view().size();
    gc::composite(canvas.picture.view(), gc::moved({0, 0, whole.right * by, whole.bottom * by}, corner),
                  bitmap.image.view(), whole, gc::Colour(), {0, 0, size.width, size.height}, gc::Filter::nearest);
}

inline Picture crispness(Studio& studio) {
    Canvas canvas(studio, {720, 244});
    const Style small = Style(studio.dejavu, 11).colour(paper);
    gc::Point at{18, 12};
    const auto show = [&](const char* name, const Style& style, float scale = 1) {
        canvas.label(name, at);
        enlarge(canvas, "Illicit million waffles", {at.x, at.y + 22}, style, 3, scale);
        at = at.x < 360 ? gc::Point{370, at.y} : gc::Point{18, at.y + 76};
    };
    show("the default: snapped to pixels", small);
    show("subpixel_phases(4)", Style(small).subpixel_phases(4));
    show("advance_grid(1)", Style(small).advance_grid(1));
    show("gamma(1.8)", Style(small).gamma(1.8F));
    show("unsmoothed()", Style(small).unsmoothed());
    show("a display scale of 3", small, 3);
    return canvas.picture;
}

inline Picture looks(Studio& studio) {
    Canvas canvas(studio, {880, 200});
    canvas.fill({480, 0, 880, 200}, paper);
    const Style small(studio.cantarell, 12);
    float y = 12;
    const auto show = [&](const char* name, const Style& style) {
        const char* words = "illegal Hamburg = 38";
        canvas.label(name, {14, y + 18});
        enlarge(canvas, words, {88, y}, Style(style).colour(paper), 3);
        enlarge(canvas, words, {490, y}, Style(style).colour(ground), 3);
        y += 62;
    };
    show("default", small);
    show("even()", Style(small).even());
    show("sharp(1)", Style(small).sharp(1));
    return canvas.picture;
}

} // namespace figures
