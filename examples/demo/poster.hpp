// The picture at the head of the README.
#pragma once

#include "motion.hpp"
#include "studio.hpp"

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include <glyphcache/ext/harfbuzz.hpp>
#endif

namespace poster {

using namespace palette;
using gc::Style;

inline void title(Canvas& canvas) {
    const Studio& studio = canvas.studio;
    const Style name = Style(studio.bold, 88).colour(paper).anchor(gc::Anchor::baseline).letter_spacing(-1);
    const Style lit = Style(name).colour(gold).glow(gc::Glow(12).spread(2).colour(gc::Colour::rgba(0xFF8A2A90)));
    canvas.text(gc::StyledText().add("glyph").add("cache", lit), {38, 108}, name);
    canvas.text("Text for games, drawn lazily into an atlas of yours", {40, 134},
                Style(studio.cantarell, 22).colour(dim).subpixel_phases(4));

    float x = 700;
    for (const auto& [sigma, colour] : {std::pair{0, paper}, {1, mint}, {2, sky}, {4, violet}, {7, coral}}) {
        const Style letter =
            Style(studio.bold, 92).colour(colour).align(gc::Align::centre).anchor(gc::Anchor::baseline);
        canvas.text("a", {x, 108}, Style(letter).blur(static_cast<float>(sigma)));
        canvas.label("blur " + std::to_string(sigma), {x, 140}, gc::Align::centre);
        x += 104;
    }
}

inline void scripts(Canvas& canvas) {
    canvas.fill({40, 190, 1160, 272}, panel, 12);
    canvas.text("Hello  Καλημέρα  Привет  你好  こんにちは  안녕  🎮🐉🍄🚀", {600, 231},
                Style(canvas.studio.dejavu, 36).colour(paper).align(gc::Align::centre).anchor(gc::Anchor::middle));
}

inline void landscape(Canvas& canvas, gc::Box view) {
    constexpr float cell = 24;
    constexpr int left = 2012;
    constexpr int top = 3001;
    const auto grid =
        gc::CellGrid(canvas.studio.tiles, 4096, 4096).cell_size(cell, cell).colour_mode(gc::ColourMode::tinted);
    const gc::Point origin{view.left - left * cell, view.top - top * cell};
    canvas.cells(grid, origin, view, world::ground);
    canvas.cells(grid, origin, view, [](int x, int y) {
        const bool is_hero = x == left + 17 && y == top + 5;
        return is_hero ? gc::Cell::tile(world::hero, gc::Colour::rgb(0xFF8870)) : world::scenery(x, y);
    });
}

inline void hud(Canvas& canvas, gc::Box view) {
    const Style style = Style(canvas.studio.bold, 28)
                            .equal_digits()
                            .outline(gc::Outline(2.5F).colour(ground))
                            .shadow(gc::Shadow({0, 3}).blur(2).colour(ground.with_alpha(170)));
    canvas.text("\uE001\uE001\uE001  \uE002 248", {view.left + 18, view.top + 12}, style);
    canvas.text(gc::StyledText().add("SCORE ", Style(style).size(18).colour(gold)).add("012 450"),
                {view.right - 20, view.top + 12}, Style(style).align(gc::Align::right));
    canvas.text("Level up!", {view.left + 420, view.top + 84},
                Style(style)
                    .size(26)
                    .colour(gold)
                    .align(gc::Align::centre)
                    .glow(gc::Glow(6).colour(gc::Colour::rgb(0xFFF6C8))));
}

inline void dialogue(Canvas& canvas, gc::Box box) {
    const Studio& studio = canvas.studio;
    canvas.fill(box, ground.with_alpha(238), 12);
    canvas.frame(box, paper, 12, 2);
    const Style speech = Style(studio.cantarell, 21).colour(paper).wrap(box.width() - 44).subpixel_phases(4);
    const Style strong = Style(speech).font(studio.bold);
    canvas.text("The lighthouse keeper", {box.left + 22, box.top + 13}, Style(strong).size(17).colour(sky));
    gc::StyledText words;
    words.add("Take this ").add("Lantern of Tides", Style(strong).colour(gold)).add(" and follow the coast ");
    words.add("north", Style(speech).underline()).add(". The crossing is ");
    words.add("perfectly safe", Style(speech).colour(dim).strike_through()).add(" guarded by a ");
    words.add("sea dragon", Style(strong).colour(coral)).add(" 🐉, so keep the ");
    words.add("flame", Style(strong).glow(gc::Glow(4).colour(gc::Colour::rgb(0xFF7A1A))))
        .add(" low. Press \uE000 to set sail.");
    canvas.text(words, {box.left + 22, box.top + 39}, speech);
}

inline void game(Canvas& canvas) {
    const gc::Box view{40, 292, 744, 676};
    landscape(canvas, view);
    hud(canvas, view);
    dialogue(canvas, {view.left + 20, view.bottom - 150, view.right - 20, view.bottom - 16});
}

inline void specimens(Canvas& canvas) {
    const Studio& studio = canvas.studio;
    constexpr float x = 786;
    canvas.fill({764, 292, 1160, 676}, panel, 12);
    canvas.label("DejaVu Sans, TrueType", {x, 306});
    float y = 328;
    for (const float size : {10.0F, 13.0F, 17.0F, 23.0F}) {
        canvas.text("Sphinx of black quartz, judge my vow and pack my box with five dozen liquor jugs.", {x, y},
                    Style(studio.dejavu, size).colour(paper).wrap(352).max_lines(1).subpixel_phases(4).gamma(1.3F));
        y += size + 5;
    }
    canvas.label("Cantarell, CFF", {x, 424});
    canvas.text("AVATAR Types Wave", {x, 442}, Style(studio.cantarell, 37).colour(mint));
    canvas.label("Noto Sans CJK, a collection", {x, 504});
    canvas.text("春眠不覺曉 風の歌 별빛", {x, 522}, Style(studio.cjk, 33).colour(sky));
    canvas.label("A grid font", {x, 586});
    canvas.text("INSERT COIN", {x, 618},
                Style(studio.arcade, 40).shadow(gc::Shadow({4, 4}).colour(gc::Colour::rgb(0x5A2A80))));
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ

inline void variable_font(Canvas& canvas) {
    const gc::Font inter = canvas.studio.load("truetype/inter-vf/Inter.var.ttf");
    canvas.fill({40, 696, 300, 900}, panel, 12);
    canvas.label("Variable fonts", {62, 710});
    float y = 736;
    for (const int weight : {100, 400, 900}) {
        const Style style = Style(inter, 42).weight(static_cast<float>(weight)).colour(paper);
        canvas.text("Inter " + std::to_string(weight), {62, y}, style);
        y += 49;
    }
}

inline void shaping(Canvas& canvas) {
    Studio& studio = canvas.studio;
    gc::Fonts& fonts = studio.cache.fonts();
    const gc::Font serif = studio.load("truetype/noto/NotoSerif-Italic.ttf");
    const gc::Font sans = studio.load("truetype/noto/NotoSans-Regular.ttf");
    for (const std::string script : {"NaskhArabic", "SansHebrew", "SansDevanagari", "SansThai"})
        or_throw(fonts.add_fallback(sans, studio.load("truetype/noto/Noto" + script + "-Regular.ttf")));
    or_throw(fonts.add_fallback(sans, or_throw(fonts.find("truetype/noto/NotoColorEmoji.ttf"))));
    const Style shaped = Style(sans, 32).shaper(or_throw(gc::add_harfbuzz(fonts))).anchor(gc::Anchor::baseline);

    canvas.fill({320, 696, 1160, 900}, panel, 12);
    const auto sample = [&](const char* label, const char* text, gc::Point at, const Style& style) {
        canvas.label(label, at);
        canvas.text(text, {at.x, at.y + 58}, style);
    };
    sample("With HarfBuzz: ligatures", "official waffles", {342, 710}, Style(shaped).font(serif).colour(gold));
    sample("Arabic", "مَرْحَبًا بِالْعَالَمِ", {610, 710}, Style(shaped).colour(mint));
    sample("Hebrew, English and digits", "שלום World שלב 12", {840, 710}, Style(shaped).colour(sky));
    sample("Devanagari", "नमस्ते दुनिया", {342, 806}, Style(shaped).colour(coral));
    sample("Thai", "สวัสดีที่นี่", {610, 806}, Style(shaped).colour(violet));
    sample("Emoji sequences",
           "👩\u200D🚀 🧙\u200D♂\uFE0F 👍🏽 🏳\uFE0F\u200D🌈 🐻\u200D❄\uFE0F 🇯🇵", {840, 806},
           shaped);
}

#endif

inline Picture draw(Studio& studio) {
#ifdef GLYPHCACHE_HAS_HARFBUZZ
    Canvas canvas(studio, {1200, 1164});
    variable_font(canvas);
    shaping(canvas);
#else
    Canvas canvas(studio, {1200, 940});
#endif
    title(canvas);
    scripts(canvas);
    game(canvas);
    specimens(canvas);
    motion(canvas, static_cast<float>(canvas.picture.view().height) - 224);
    return canvas.picture;
}

/// The page as the uploads built it, on a ground that shows both dark and light glyphs.
inline Picture draw_atlas(Studio& studio) {
    const gc::ImageView page = studio.backend.texture(0);
    Picture picture(page.size(), rule);
    const gc::Box whole{0, 0, static_cast<float>(page.width), static_cast<float>(page.height)};
    gc::composite(picture.view(), whole, page, whole, gc::Colour(), {0, 0, page.width, page.height});
    return picture;
}

} // namespace poster
