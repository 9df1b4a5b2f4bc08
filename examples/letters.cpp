// Waves, shakes, pop-ins and text along a curve, at three moments: letters [FONT [OUT.png]].
#include "common/animations.hpp"
#include "common/picture.hpp"

#include <glyphcache/backends/software.hpp>

static void draw_moment(gc::Cache& cache, gc::Batch& batch, gc::Font font, float x, float time) {
    const gc::Style style = gc::Style(font, 28)
                                .outline(gc::Outline(2))
                                .shadow(gc::Shadow({2, 3}).blur(2))
                                .align(gc::Align::centre)
                                .anchor(gc::Anchor::baseline)
                                .snap(false);
    const auto draw = [&](const gc::RichText& text, float y, const gc::Style& look, const gc::DrawOptions& options) {
        or_throw(gc::require_complete(gc::draw(cache, batch, text, {x, y}, look, options)));
    };
    const auto sea = gc::CornerColours::vertical(gc::Colour(), gc::Colour::rgb(0x2090FF));
    const auto fire = gc::CornerColours::horizontal(gc::Colour::rgb(0xFFE060), gc::Colour::rgb(0xFF5070));
    gc::StyledText warning;
    warning.add("It is ").add("freezing", gc::Style(style).colour(gc::Colour::rgb(0x9FE8FF))).add("!");

    draw("Over the waves", 50, style, gc::DrawOptions().each_letter(animations::wave(time, 6)).gradient(sea));
    draw(warning, 110, style, gc::DrawOptions().each_letter(animations::shake(time, 0)));
    draw("Level complete", 170, style, gc::DrawOptions().each_letter(animations::pop_in(time)));
    draw("The Dragon's Arms", 230, gc::Style(style).underline(),
         gc::DrawOptions().each_letter(animations::arch(80 + 150 * time)).gradient(fire, gc::Across::text));
}

static void draw_all(const char* font_path, const std::string& path) {
    gc::Cache cache;
    or_throw(cache.add_page(gc::Page(1024, 1024).format(gc::PixelFormat::a8)));
    const gc::Font font =
        or_throw(font_path ? cache.fonts().load_file("ui", font_path) : gc::load_builtin(cache.fonts()));
    gc::Batch batch;
    for (const float moment : {0.0F, 1.0F, 2.0F})
        draw_moment(cache, batch, font, 160 + 320 * moment, 0.3F + 0.3F * moment);

    gc::SoftwareBackend backend;
    Picture screen({960, 320}, gc::Colour::rgb(0x39426E));
    if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
    backend.draw(screen.view(), batch);
    save_png(path, screen.view());
}

int main(int argc, char** argv) {
    use_utf8(argc, argv);
    try {
        if (argc > 3) throw std::runtime_error("usage: letters [FONT [OUT.png]]");
        draw_all(argc > 1 ? argv[1] : nullptr, argc > 2 ? argv[2] : "letters.png");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
