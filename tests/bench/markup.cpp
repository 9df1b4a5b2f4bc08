// Lines of dialogue with five tags, parsed and drawn in every frame, against the same spans given directly.
#include "harness.hpp"

namespace bench {
namespace {

constexpr const char* mixed_tags = "<b>Mira</b>, take the <color=#ffc94d>brass lantern</color> to the <i>old mill</i> "
                                   "before <size=120%>midnight</size>, and <u>mind the geese</u>.";
// Spans that differ only in colour are the cheapest to draw, so parsing weighs most here.
constexpr const char* colour_tags =
    "[color=aqua]Mira[/color], take the [color=#ffc94d]brass lantern[/color] to the [color=lime]old mill[/color] "
    "before [color=#ff6060]midnight[/color], and [color=silver]mind the geese[/color].";

Timing dialogue(const char* source, float wrap) {
    constexpr std::size_t lines = 200;
    Stage stage(test::dejavu_sans());
    gc::Markup markup;
    must(markup.define_tag("wave"));
    const gc::Style style = gc::Style(stage.font, 16).wrap(wrap);
    gc::StyledText given;
    must(markup.parse(source, style, given));

    gc::Batch batch;
    const auto drawing = [&](auto text_of) {
        return timed(lines, [&, text_of] {
            for (std::size_t line = 0; line < lines; ++line) {
                batch.clear();
                whole(gc::draw(stage.cache, batch, text_of(), {10, 10}, style));
                consume(&batch);
            }
            stage.end_frame();
        });
    };
    gc::StyledText parsed;
    const auto parse = [&, view = std::string_view(source)]() -> gc::RichText {
        if (!markup.parse(view, style, parsed)) std::abort();
        return parsed;
    };
    return Timing({drawing(parse), drawing([rich = gc::RichText(given)] { return rich; })});
}

const bool added =
    add_section(6, {"cliffs",
                    {{"markup_dialogue", "line", "its spans", 2, [] { return dialogue(mixed_tags, 400); }},
                     {"markup_unwrapped", "line", "its spans", 2, [] { return dialogue(mixed_tags, 0); }},
                     {"markup_colours", "line", "its spans", 2, [] { return dialogue(colour_tags, 0); }}}});

} // namespace
} // namespace bench
