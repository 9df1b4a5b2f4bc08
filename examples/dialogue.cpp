// One dialogue box and its buttons, from a table of strings in eight languages: dialogue [OUT.png [SCALE]]
#include "common/picture.hpp"
#include "dialogue/strings.hpp"

#include <glyphcache/backends/software.hpp>
#include <glyphcache/ext/harfbuzz.hpp>
#include <glyphcache/ext/icu.hpp>

#include <cmath>
#include <cstdlib>

namespace {

constexpr gc::Point panel_size{480, 208};
constexpr char32_t coin = 0xE000;
constexpr gc::Colour gold = gc::Colour::rgb(0xFFC94D);

// A player chose the name. Whatever it holds is text, and its direction stays inside it.
const gc::MarkupArgument arguments[] = {{"name", "Mira"}, {"price", "12"}};

gc::Result<void> paint_coin(char32_t /*codepoint*/, gc::Image& out) {
    GLYPHCACHE_TRY(out.reset({64, 64}, gc::PixelFormat::rgba8));
    const gc::MutableImageView pixels = out.view();
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            const double radius = std::hypot(x - 31.5, y - 31.5);
            const gc::Colour colour = radius > 17 && radius < 23 ? gc::Colour::rgb(0xB07818) : gold;
            const gc::Colour texel = colour.with_alpha(radius < 31 ? 255 : 0);
            std::memcpy(pixels.at(x, y), &texel, sizeof texel);
        }
    }
    return {};
}

gc::Font load_fonts(gc::Fonts& fonts) {
    const char* const folder = std::getenv("GLYPHCACHE_FONT_DIR");
    const auto load_family = [&](const char* stem, const char* extension) {
        const std::string start = std::string(folder ? folder : "/usr/share/fonts") + stem;
        const gc::Font regular = or_throw(fonts.load_file("", start + "-Regular" + extension));
        or_throw(fonts.join_family(regular, or_throw(fonts.load_file("", start + "-Bold" + extension))));
        return regular;
    };
    const gc::Font font = load_family("/truetype/noto/NotoSans", ".ttf");
    or_throw(fonts.add_fallback(font, load_family("/truetype/noto/NotoSansThai", ".ttf")));
    or_throw(fonts.add_fallback(font, load_family("/truetype/noto/NotoSansArabic", ".ttf")));
    or_throw(fonts.add_fallback(font, load_family("/opentype/noto/NotoSansCJK", ".ttc")));
    const gc::Icon icons[] = {gc::Icon(coin, {64, 64})};
    or_throw(fonts.add_fallback(font, or_throw(gc::load_icons(fonts, "", icons, paint_coin))));
    or_throw(gc::use_icu_breaks(fonts));
    return font;
}

gc::Markup define_tags() {
    gc::Markup markup;
    or_throw(markup.define_style("item", [](gc::Style& style) { style.bold().colour(gold); }));
    or_throw(markup.define_style("link", "<u><color=#80c8ff>"));
    or_throw(markup.define_style("alarm", "<size=115%><color=#ff9080>"));
    or_throw(markup.define_tag("wave"));
    or_throw(markup.define_icon("coin", coin));
    return markup;
}

class Screen {
public:
    Screen(gc::Point size, float scale)
        : picture_({static_cast<int>(size.x * scale), static_cast<int>(size.y * scale)}, gc::Colour::rgb(0x12141C)) {
        or_throw(cache.add_page(gc::Page(2048, 2048)));
        or_throw(cache.set_scale(scale));
    }

    void fill(gc::Box box, gc::Colour colour) {
        const auto pixel = [this](float at) { return static_cast<int>(at * cache.scale()); };
        for (int y = pixel(box.top); y < pixel(box.bottom); ++y) {
            for (int x = pixel(box.left); x < pixel(box.right); ++x) picture_.at(x, y) = colour;
        }
    }

    /// In the largest size that fits, up to the style's own, and midway between the top and the bottom of the box.
    void write(gc::Box box, const char* source, gc::Style style) {
        // A game would check its whole table once, as it is built.
        or_throw(markup_.list_doubts(source, arguments, [&](const gc::MarkupDoubt& doubt) {
            throw std::runtime_error(std::string(source + doubt.begin, source + doubt.end) + ": " + doubt.message());
        }));
        or_throw(markup_.parse(source, style.anchor(gc::Anchor::middle), text_, arguments));
        const auto room = gc::FitOptions(box.right - box.left, box.bottom - box.top).smallest(10).step(0.5F);
        or_throw(fitted_.fit(cache.fonts(), text_, style, room));
        if (fitted_.overflows()) throw std::runtime_error(std::string("this does not fit: ") + source);

        const auto wave = [this](gc::Letter& letter) {
            if (const gc::TaggedRange tag = text_.tag_at(letter.offset, "wave"))
                letter.shift.y = tag.number(2.5F) * std::sin(letter.pen.x / 9);
        };
        or_throw(gc::require_complete(gc::draw(cache, batch_, fitted_, {box.left, (box.top + box.bottom) / 2},
                                               fitted_.style(), gc::DrawOptions().each_letter(wave))));
    }

    void save(const std::string& path) {
        gc::SoftwareBackend backend;
        backend.set_scale(cache.scale());
        if (!backend.flush(cache).complete()) throw std::runtime_error("the page could not be uploaded");
        backend.draw(picture_.view(), batch_);
        cache.end_frame();
        save_png(path, picture_.view());
    }

    gc::Cache cache;

private:
    Picture picture_;
    gc::Batch batch_;
    gc::Markup markup_ = define_tags();
    gc::StyledText text_;
    gc::FittedText fitted_;
};

void draw_panel(Screen& screen, gc::Font font, const Translation& strings, gc::Point corner) {
    const gc::ShaperId shaper = or_throw(gc::add_harfbuzz(
        screen.cache.fonts(), gc::HarfBuzzOptions().language(strings.language).direction(strings.direction)));
    const gc::Style body = gc::Style(font, 22).shaper(shaper).breaks(gc::Breaks::keep_korean).align(gc::Align::start);

    screen.fill(gc::moved({8, 8, 472, 152}, corner), gc::Colour::rgb(0x262C44));
    screen.write(gc::moved({20, 12, 460, 42}, corner), strings.speaker,
                 gc::Style(body).size(16).bold().colour(gc::Colour::rgb(0xA8B4E0)));
    screen.write(gc::moved({20, 42, 460, 146}, corner), strings.line, body);
    for (int button = 0; button < 3; ++button) {
        const auto place = static_cast<float>(strings.direction == leftward ? 2 - button : button);
        const gc::Point at{corner.x + 8 + 157 * place, corner.y + 158};
        screen.fill(gc::moved({0, 0, 150, 42}, at), gc::Colour::rgb(0x39426E));
        screen.write(gc::moved({8, 2, 142, 40}, at), strings.buttons[button],
                     gc::Style(body).size(19).align(gc::Align::centre));
    }
}

void draw_panels(const std::string& path, float scale) {
    if (!(scale >= 0.5F && scale <= 4)) throw std::runtime_error("the scale must be from 0.5 to 4");
    Screen screen({2 * panel_size.x, 4 * panel_size.y}, scale);
    const gc::Font font = load_fonts(screen.cache.fonts());
    gc::Point corner;
    for (const Translation& strings : translations) {
        draw_panel(screen, font, strings, corner);
        corner = corner.x == 0 ? gc::Point{panel_size.x, corner.y} : gc::Point{0, corner.y + panel_size.y};
    }
    screen.save(path);
}

} // namespace

int main(int argc, char** argv) {
    use_utf8(argc, argv);
    try {
        if (argc > 3 || (argc > 1 && argv[1][0] == '-')) throw std::runtime_error("usage: dialogue [OUT.png [SCALE]]");
        draw_panels(argc > 1 ? argv[1] : "dialogue.png", argc > 2 ? std::strtof(argv[2], nullptr) : 1);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
