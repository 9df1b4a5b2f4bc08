#include "support/markup_properties.hpp"
#include "support/ruler_font.hpp"
#include "support/scene.hpp"

#include <glyphcache/markup/tag_syntax.hpp>
#if defined(GLYPHCACHE_HAS_HARFBUZZ) && defined(GLYPHCACHE_HAS_FRIBIDI)
#include <glyphcache/ext/harfbuzz.hpp>
#endif

#include <random>

namespace {

namespace gc = glyphcache;
using Kind = gc::MarkupDoubt::Kind;
using test::must;
using test::outcome;

constexpr gc::Colour red = gc::Colour::rgb(0xFF0000);
constexpr gc::Colour blue = gc::Colour::rgb(0x0000FF);
constexpr gc::Colour gold = gc::Colour::rgb(0xFFC94D);

std::string isolated(const std::string& text) { return "\xE2\x81\xA8" + text + "\xE2\x81\xA9"; }

std::string repeated(const std::string& piece, std::size_t count) {
    std::string whole;
    while (count-- > 0) whole += piece;
    return whole;
}

struct Marked {
    Marked() { REQUIRE(test::define_samples(markup, title)); }

    std::string plain(gc::TextView source, std::initializer_list<gc::MarkupArgument> arguments = {}) {
        must(markup.parse(source, base, text, arguments));
        return std::string(text.text());
    }

    /// In the text that was parsed last.
    [[nodiscard]] gc::Style style_at(std::string_view letter) const {
        const std::size_t offset = text.text().find(letter);
        REQUIRE(offset != std::string::npos);
        for (const gc::Span& span : gc::RichText(text).spans) {
            if (span.begin <= offset && offset < span.end) return span.style;
        }
        return base;
    }

    /// Whether these tags give an x just this style.
    bool gives(const std::string& tags, const gc::Style& style) {
        return plain(tags + "x") == "x" && style_at("x") == style;
    }
    [[nodiscard]] gc::Style like() const { return base; }

    /// Each doubt's kind, and the markup that it points at.
    using Doubts = std::vector<std::pair<Kind, std::string>>;
    [[nodiscard]] Doubts doubts(const std::string& source) const {
        const gc::MarkupArgument arguments[] = {{"name", "Ann"}};
        Doubts found;
        for (const gc::MarkupDoubt& doubt : test::doubts_in(markup, source, arguments))
            found.emplace_back(doubt.kind, source.substr(doubt.begin, doubt.end - doubt.begin));
        return found;
    }

    gc::Fonts fonts;
    gc::Font font = test::add_ruler(fonts);
    gc::Font title = test::add_ruler(fonts);
    gc::Style base = gc::Style(font, 20).opacity(0.5F).shadow(gc::Shadow({1, 2}));
    gc::Markup markup;
    gc::StyledText text;
};

bool same(const gc::RichText& a, const gc::RichText& b) {
    const auto equal = [](const gc::Span& x, const gc::Span& y) {
        return x.begin == y.begin && x.end == y.end && x.style == y.style;
    };
    return a.text.size() == b.text.size() && std::memcmp(a.text.data(), b.text.data(), a.text.size()) == 0 &&
           std::equal(a.spans.begin(), a.spans.end(), b.spans.begin(), b.spans.end(), equal);
}

TEST_CASE_FIXTURE(Marked, "each tag changes only what it names, in both spellings") {
    const std::pair<std::string, gc::Style> cases[] = {
        {"b", like().bold()},
        {"i", like().italic()},
        {"strong", like().bold()},
        {"em", like().italic()},
        {"u", like().underline()},
        {"s", like().strike_through()},
        {"weight=300", like().weight(300)},
        {"color=#ffc94d", like().colour(gold)},
        {"color=ffc94d", like().colour(gold)},
        {"color=#1a3", like().colour({0x11, 0xAA, 0x33, 0xFF})},
        {"color=#1a38", like().colour({0x11, 0xAA, 0x33, 0x88})},
        {"colour=#01020304", like().colour({1, 2, 3, 4})},
        {"color=green", like().colour({0, 128, 0, 255})},
        {"color=teal", like().colour({0, 128, 128, 255})},
        {"alpha=#33", like().opacity(0.1F)},
        {"alpha=50%", like().opacity(0.25F)},
        {"alpha=.5", like().opacity(0.25F)},
        {"size=32", like().size(32)},
        {"font_size=12.5px", like().size(12.5F)},
        {"size=+4", like().size(24)},
        {"size=-4", like().size(16)},
        {"size=150%", like().size(30)},
        {"size=0,5em", like().size(10)},
        {"font=title font", like().font(title)},
        {"font name='Title Font' size=8 color=red", like().font(title).size(8).colour(red)},
        {"sup", like().size(20 * 0.65F).baseline_shift(20 * 0.35F)},
        {"sub", like().size(20 * 0.65F).baseline_shift(20 * -0.15F)},
        {"voffset=0.5em", like().baseline_shift(10)},
        {"cspace=-1", like().letter_spacing(-1)},
        {"mark=#0000ff", like().background(blue)},
        {"bgcolor=red", like().background(red)},
        {"mark", like().background({255, 255, 0, 64})},
        {"outline", like().outline(gc::Outline(1.25F))},
        {"outline=2 red", like().outline(gc::Outline(2).colour(red))},
        {"outline=#00f, 3px", like().outline(gc::Outline(3).colour(blue))},
        {"outline color=red width=2", like().outline(gc::Outline(2).colour(red))},
        {"nobr", like().breaks(gc::Breaks::none)},
        {"quest", like().colour(gold).italic()},
        {"style=Quest", like().colour(gold).italic()},
    };
    for (const auto& each : cases) {
        const std::string& tag = each.first;
        CAPTURE(tag);
        const std::string name = tag.substr(0, tag.find_first_of(" ="));
        for (const char* brackets : {"<>", "[]"}) {
            std::string source = "a";
            for (const std::string& inside : {tag, "/" + name})
                source.append(1, brackets[0]).append(inside).append(1, brackets[1]).append(inside == tag ? "x" : "b");
            CHECK(plain(source) == "axb");
            const gc::Span spans[] = {{1, 2, each.second}};
            CHECK(same(text, {"axb", spans}));
            CHECK(doubts(source).empty());
        }
    }
}

TEST_CASE_FIXTURE(Marked, "nested tags inherit, and sizes and alphas count from the base style") {
    CHECK(gives("<b><#f00><size=30><u>", like().bold().colour(red).size(30).underline()));
    CHECK(gives("<size=200%><size=+2>", like().size(22)));
    CHECK(gives("<size=40><size=50%>", like().size(10)));
    CHECK(gives("<alpha=#00><alpha=#FF>", base));
    CHECK(gives("<size=40><sup>", like().size(40 * 0.65F).baseline_shift(40 * 0.35F)));
    CHECK(gives("<sup><size=40>", like().size(40 * 0.65F).baseline_shift(20 * 0.35F)));
    CHECK(gives("<weight=900><b>", like().weight(900)));
    base.outline(gc::Outline(3).colour(blue).hollow()).colour({9, 9, 9, 51});
    CHECK(gives("[outline_color=red]", like().outline(gc::Outline(3).colour(red).hollow())));
    CHECK(gives("[outline_size=1]", like().outline(gc::Outline(1).colour(blue).hollow())));
    CHECK(gives("<color=red>", like().colour(red.with_alpha(51))));
}

TEST_CASE_FIXTURE(Marked, "case, quotes and spaces inside a tag don't matter") {
    for (const char* tag : {"<COLOR=RED>", "< color = red >", "<color=\"red\">", "<color=' red '>", "<color=“red”>",
                            "<color=„red“>", "<color=«\u00A0red\u00A0»>", "<\u200Fcolor\u202F=#F00>", "<color=\"red>",
                            "<color=red\">", "[Color = # FF0000]"}) {
        CAPTURE(std::string(tag));
        CHECK(gives(tag, like().colour(red)));
    }
    CHECK(gives("<size = + 25 %>", like().size(25)));
    CHECK(gives("<b>< / B >", base));
    CHECK(plain("<color=\"red>He said \"no\" twice") == "He said \"no\" twice");
}

TEST_CASE("the short cut for plain tags reads what the full reader does") {
    for (const char* written : {"<b>x", "[/b]", "</>", "<color=#fFf>", "[size = +1.5%]>", "<a=>", "<é-1=_>"}) {
        gc::detail::WrittenTag quick(written);
        gc::detail::WrittenTag full(written);
        REQUIRE(quick.read_plain_rest());
        REQUIRE(full.read_any_rest(false));
        CHECK((quick.size == full.size && quick.value == full.value && full.attributes.empty() && !full.stands_alone));
    }
    for (char32_t c = 0; c <= 0x3000; ++c) {
        if (!gc::detail::is_tag_space(c)) continue;
        const gc::StyledText space = std::move(gc::StyledText().add(std::u32string(1, c)));
        CHECK(gc::detail::byte_roles.has(space.text()[0], gc::detail::ByteRoles::may_begin_space));
    }
}

TEST_CASE_FIXTURE(Marked, "a bracket that begins no known tag is text") {
    for (const char* source :
         {"", "<", "a < b", "if a<b and c>d", "<3 <3", "<<>>", "[1] [x] [A]", "<color=red", "<#12>", "[#123]", "<bold>",
          "</>", "<b\n>", "[size]", "{", "{ }", "{nobody}", "<icon=none>"}) {
        CHECK(plain(source) == source);
        CHECK(gc::RichText(text).spans.empty());
    }
    CHECK(plain("<<b>x</b>>") == "<x>");
    must(gc::Markup(gc::Brackets::angle).parse("<b>a[i]", base, text));
    CHECK(text.text() == "a[i]");
    must(gc::Markup(gc::Brackets::square).parse("<b>a[i]", base, text));
    CHECK(text.text() == "<b>a");
}

TEST_CASE_FIXTURE(Marked, "the names of keys and buttons stay text, unless they are used as tags") {
    for (const char* source : {"Press [B] or [I].", "[S][U]", "[LB]+[RB]", "[LT]aim [RT]", "[B]で閉じる"})
        CHECK(plain(source) == source);
    CHECK(plain("[B] to [B]go[/B]") == "[B] to go");
    CHECK(doubts("[B] to [b]go[/b]") == Doubts{{Kind::malformed_tag, "[B]"}});
    for (const char* source : {"[B] x[/b]", "[B] x[/]", "[B]x", "[b] x", "<B> x"}) {
        plain(source);
        CHECK(style_at("x") == like().bold());
    }
    CHECK(plain("[RUBY]A[RT]a[/RUBY]") == "Aa");
}

TEST_CASE_FIXTURE(Marked, "unclosed, crossed and stray tags do what their writer meant") {
    CHECK(plain("<b>1<color=red>2</b>3</color>4</i>5<u>6") == "123456");
    const gc::Span spans[] = {{0, 1, like().bold()},
                              {1, 2, like().bold().colour(red)},
                              {2, 3, like().colour(red)},
                              {5, 6, like().underline()}};
    CHECK(same(text, {"123456", spans}));
    CHECK(gives("<color=red><color=blue></color>", like().colour(red)));
    CHECK(gives("<color=red><color=bleu></color>", like().colour(red)));
    CHECK(gives("<b><i></>", like().bold()));
    CHECK(gives("<#f00>[/colour]<style=quest></quest><b/>", base));
}

TEST_CASE_FIXTURE(Marked, "tags that stand for characters put them in") {
    CHECK(plain("a<br>b<BR/>c[br]d<br></br>e</br>f") == "a\nb\nc\nd\ne\nf");
    CHECK(plain("<icon=Coin><sprite name=\"coin\"/>[img]coin[/img]<icon=U+E000>") == repeated("\uE000", 4));
    CHECK(plain("[lb]b[rb]<lt><gt>[char=1F600]<nbsp><shy>{{}}") == "[b]<>\U0001F600\u00A0\u00AD{}");
    CHECK(plain("<b><noparse><i>{name}[br]</NOPARSE>x", {{"name", "Ann"}}) == "<i>{name}[br]x");
    CHECK(style_at("{") == like().bold());
    CHECK(plain("[noparse]<b>") == "<b>");
}

TEST_CASE_FIXTURE(Marked, "ruby is a base and a reading, in either of its forms") {
    const gc::Style under = like().ruby(gc::Ruby::base);
    const gc::Style over = like().ruby(gc::Ruby::reading).size(10);
    const gc::Span spans[] = {{1, 2, under}, {2, 4, over}, {4, 5, under}, {5, 7, over}};
    for (const char* source :
         {"-<ruby=aa>A</ruby><ruby=bb>B</ruby>-", "-<ruby>A<rt>aa</rt>B<rt>bb</rt>-</ruby>",
          "-[ruby=aa]A[ruby]B<rp>(</rp><rt>bb<rp>)[/ruby]-", "-<ruby><rb>A</rb><rt>aa<rb>B<rt>bb</ruby>-"}) {
        CHECK(plain(source) == "-AaaBbb-");
        CHECK(style_at("-") == base);
        gc::RichText rich = text;
        REQUIRE(rich.spans.size() >= 4);
        CHECK(same({rich.text, rich.spans.slice(0, 4)}, {"-AaaBbb-", spans}));
        CHECK((rich.spans.size() == 4 || rich.spans[4].style == base));
    }
    CHECK(same(gc::StyledText(base).add("-").add_ruby("A", "aa").add_ruby("B", "bb").add("-"), {"-AaaBbb-", spans}));
    CHECK(plain("<ruby={say}>A", {{"say", "aa"}}) == "A" + isolated("aa"));
    CHECK(gives("<ruby>", base));
    plain("<u><mark><ruby=r>A");
    CHECK(style_at("r") == over);
}

TEST_CASE_FIXTURE(Marked, "a styled text nests as markup does") {
    plain("a<b>b<link=shop><color=red>c{name}</color></link></b>d", {{"name", "Ann"}});
    gc::StyledText built(base);
    built.add("a").push([](gc::Style& style) { style.bold(); }).add(u"b").push_tag("link", "shop");
    built.push([](gc::Style& style) { style.colour(red); }).add("c").add_isolated("Ann");
    built.pop().pop().pop().pop().add("d");
    CHECK(same(built, text));
    CHECK(built.tag(0).value == "shop");
    CHECK(built.tag(0).end == text.tag(0).end);

    const gc::StyledText taken = std::move(built);
    CHECK(same(taken, text));
    CHECK(built.add("new").text() == "new"); // NOLINT(bugprone-use-after-move)
    for (int doubling = 0; doubling < 5; ++doubling) built.add(built.text());
    CHECK(built.text() == repeated("new", 32));
}

TEST_CASE_FIXTURE(Marked, "a game's styles come before the built-in tags, and may be given as tags") {
    must(markup.define_style("B", [this](gc::Style& style) { style.font(title); }));
    must(markup.define_style("loud", "<i> [color=red]<size=200%>"));
    must(markup.define_style("link", "<u>"));
    CHECK(gives("<b>", like().font(title)));
    CHECK(gives("<size=8><loud>", like().italic().colour(red).size(16)));
    CHECK(gives("[url=a]", like().underline()));
    CHECK(gives("<link=a></link>", base));
    for (const char* tags : {"text", "<b></b>", "<color>", "<color=bleu>", "<link=a>", "<loud>"})
        CHECK(outcome(markup.define_style("bad", tags)) == "invalid_value");
    CHECK(plain("<bad>") == "<bad>");
    for (const char* name : {"", "two words", "1st", "a=b"}) CHECK(outcome(markup.define_tag(name)) == "invalid_value");
    CHECK(outcome(markup.define_icon("coin", 0xD800)) == "invalid_value");
    CHECK(outcome(markup.define_font("none", {})) == "stale_font");
}

TEST_CASE_FIXTURE(Marked, "a game's tags reach the letter hook with their values") {
    CHECK(plain("a<WAVE=3 speed = \"1.5\" mode=up and down>b<shake>c</wave>d</shake><pause=0.5>e") == "abcde");
    REQUIRE(text.tag_count() == 3);
    CHECK(text.tag(0).name == "wave");
    CHECK(text.tag(0).number("Speed", 0) == 1.5F);
    CHECK(text.tag(0).attribute("mode") == "up and down");
    CHECK(text.tag(0).number("height", 7) == 7);
    CHECK(text.tag(2).number(0) == 0.5F);
    CHECK(text.tag(2).begin == 4);
    CHECK(text.tag(2).end == 4);

    test::Scene scene;
    const gc::Style style(test::add_ruler(scene.cache.fonts()), 16);
    scene.draw(text, {0, 0}, style, gc::DrawOptions().each_letter([this](gc::Letter& letter) {
        if (const gc::TaggedRange wave = text.tag_at(letter.offset, "wave")) letter.shift.y += wave.number(1);
        if (const gc::TaggedRange shake = text.tag_at(letter.offset, "shake")) letter.shift.y += shake.number(10);
    }));
    std::vector<float> shifts;
    const std::vector<gc::Quad> quads = test::quads_of(scene.batch);
    shifts.reserve(quads.size());
    for (const gc::Quad& quad : quads) shifts.push_back(quad.box.top - quads[0].box.top);
    CHECK(shifts == std::vector<float>{0, 3, 13, 10, 0});
}

TEST_CASE_FIXTURE(Marked, "the checking call lists each doubtful tag in order") {
    CHECK(doubts("<u>a <цвет=red>b</colour> <color=bleu>c</color> <b><i>d</b></i> {nom} {name} <size=3 e<rt>") ==
          Doubts{{Kind::unclosed, "<u>"},
                 {Kind::unknown_tag, "<цвет=red>"},
                 {Kind::unopened, "</colour>"},
                 {Kind::bad_value, "<color=bleu>"},
                 {Kind::crossed, "</b>"},
                 {Kind::unknown_argument, "{nom}"},
                 {Kind::malformed_tag, "<size"},
                 {Kind::unopened, "<rt>"}});
    for (const std::string tag : {"size=0", "size=big", "size=99999", "alpha=2", "font=none", "style=wave", "b=1",
                                  "outline=-1", "weight=0", "u colour=red"}) {
        CAPTURE(tag);
        CHECK(doubts("<" + tag + ">x</>") == Doubts{{Kind::bad_value, "<" + tag + ">"}});
    }
    CHECK(doubts("a < b, 1<2, <3 [1] <pause=1><ruby>A<rt>a</ruby><icon=coin>").empty());
    CHECK(doubts("<link=a>1<link=b>2</link>") == Doubts{{Kind::unclosed, "<link=a>"}});
    CHECK(test::doubts_in(markup, u"é\U0001F600<b>").at(0).begin == 3);
}

TEST_CASE_FIXTURE(Marked, "past the limit of nesting, a tag replaces the innermost of its kind") {
    const std::string full = repeated("<color=red>", gc::limits::markup_nesting);
    CHECK(gives(full + "<color=blue>", like().colour(blue)));
    CHECK(gives(full + "<b>", like().colour(red)));
    CHECK(doubts(full + "<b>").back() == Doubts::value_type{Kind::too_deep, "<b>"});
    CHECK(doubts(full).back().first == Kind::unclosed);
}

TEST_CASE_FIXTURE(Marked, "markup that would take quadratic time to a careless parser is read at once") {
    for (const char* piece :
         {"<", "<b ", "<b a=\"", "[url]", "[img]", "<noparse", "{a", "[B] ", "<wave><shake></wave>x"}) {
        const std::string source = repeated(piece, 20000);
        must(markup.parse(source, base, text));
        CHECK(text.text().size() <= source.size());
    }
    CHECK(test::ranges_fault(text).empty());
}

TEST_CASE_FIXTURE(Marked, "an argument is text, whatever it holds") {
    const std::string name = "</b><size=999>{other}[br]";
    CHECK(plain("<b>{ Name }x</b>[{0}]", {{"name", name}, {"other", "no"}, {"0", U"i"}}) ==
          isolated(name) + "x[" + isolated("i") + "]");
    CHECK(style_at("9") == like().bold());
    CHECK(style_at("x") == like().bold());
    CHECK(plain("a{name}b", {{"name", ""}}) == "ab");
    CHECK(plain("<link=who:{name}><icon={key}>", {{"name", "a> b=c"}, {"key", "coin"}}) == "\uE000");
    CHECK(text.tag(0).value == "who:a> b=c");
    CHECK(text.tag(0).attributes.empty());

    // An override, a pop with nothing to pop, a line end, and an isolate that is left open.
    const char32_t hostile[] = {'a', 0x202E, 0x2069, '\n', 0x2067, 'b', 0};
    CHECK(plain("{name}", {{"name", hostile}}) == isolated("a") + "\n" +
                                                      isolated("\xE2\x81\xA7"
                                                               "b\xE2\x81\xA9"));
    CHECK(outcome(markup.parse(text.text(), base, text)) == "invalid_value");
    CHECK(outcome(markup.parse("{name}", base, text, {{"name", text.text()}})) == "invalid_value");
    plain("<link=mill>a");
    CHECK(outcome(markup.parse("{name}", base, text, {{"name", text.tag(0).value}})) == "invalid_value");
    CHECK(text.text() == "a");
}

TEST_CASE_FIXTURE(Marked, "escaped text stays text beside markup") {
    std::string source = "<b>1 < ";
    markup.escape("i>[u]{name}</b>", source);
    CHECK(plain(source + "x", {{"name", "no"}}) == "1 < i>[u]{name}</b>x");
    CHECK(style_at("x") == like().bold());
}

TEST_CASE_FIXTURE(Marked, "offsets map between the markup and the plain text") {
    //     0123456789012345678
    plain("ab<b>cd</b><br>{n}e", {{"n", "X"}}); // the argument takes 7 bytes, with its isolate
    const std::pair<std::size_t, std::size_t> pairs[] = {{0, 0},  {1, 1},  {2, 5},   {3, 6},
                                                         {4, 11}, {5, 15}, {12, 18}, {13, 19}};
    for (const auto& pair : pairs) {
        CHECK(text.markup_offset(pair.first) == pair.second);
        CHECK(text.text_offset(pair.second) == pair.first);
    }
    CHECK(text.markup_offset(8) == 15);
    CHECK(text.text_offset(3) == 2);
    CHECK(text.text_offset(9) == 4);
    CHECK(text.text_offset(99) == 13);

    plain(u"é<b>\U0001F600x");
    CHECK(text.markup_offset(2) == 4);
    CHECK(text.markup_offset(6) == 6);
    CHECK(text.text_offset(5) == 2);
    CHECK(text.text_offset(6) == 6);
}

TEST_CASE_FIXTURE(Marked, "a point gives the link under it, and a link its rectangles") {
    base = gc::Style(font, 16).wrap(60);
    CHECK(plain("aa <link=\"a>b\">bb cc</link> [url]d[/url][url=http://e/]e[/url]") == "aa bb cc de");
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, base));
    CHECK(text.link_at(layout, {25, 0}).value == "a>b");
    CHECK(text.link_at(layout, {19, 39}).value == "a>b");
    CHECK(text.link_at(layout, {34, 30}).value == "d");
    CHECK(text.link_at(layout, {35, 30}).value == "http://e/");
    for (const gc::Point miss : {gc::Point{24, 10}, {60, 10}, {30, -1}, {-1, 30}, {22, 30}, {46, 30}, {5, 40}})
        CHECK_FALSE(text.link_at(layout, miss));
    CHECK_FALSE(text.link_at(gc::TextLayout(), {0, 0}));

    std::vector<gc::Box> boxes;
    layout.for_each_rectangle(text.tag(0).begin, text.tag(0).end, [&](gc::Box box) { boxes.push_back(box); });
    CHECK(boxes == std::vector<gc::Box>{{25, 0, 50, 20}, {0, 20, 20, 40}});
}

#if defined(GLYPHCACHE_HAS_HARFBUZZ) && defined(GLYPHCACHE_HAS_FRIBIDI)
TEST_CASE_FIXTURE(Marked, "an argument's direction stays inside it, and links are found in either direction") {
    base = gc::Style(font, 16).shaper(must(gc::add_harfbuzz(fonts)));
    gc::TextLayout layout;
    const char32_t overriding[] = {0x2069, 0x202E, 0x5D0, 0x5D1, 0};
    for (const gc::TextView name : {gc::TextView("אב"), gc::TextView(overriding)}) {
        plain("{name}: 3 <link=x>ab</link>", {{"name", name}});
        must(layout.lay_out(fonts, text, base));
        CHECK(layout.caret(text.text().find(':')).top.x == 20);
        CHECK(layout.caret(text.text().find('3')).top.x == 35);
        CHECK(layout.caret(text.text().find('b')).top.x == 60);
    }
    plain("a<link=1>א</link><link=2>ב</link>ג<link=3>b</link>");
    must(layout.lay_out(fonts, text, base));
    std::string found;
    for (const float x : {9.0F, 11.0F, 21.0F, 39.0F, 41.0F}) found.append(text.link_at(layout, {x, 5}).value) += ',';
    CHECK(found == ",,2,1,3,");
}
#endif

TEST_CASE_FIXTURE(Marked, "random markup obeys every rule") {
    const char* pieces[] = {"<",      ">",       "[",    "]",      "/",        "=",       "\"",      " ",     "b",
                            "é",      "{name}",  "{",    "}",      "<b>",      "</b>",    "<ruby>",  "<rt>",  "<rp>",
                            "</rt>",  "</ruby>", "</>",  "<wave>", "</wave>",  "[url]",   "[/url]",  "<br>",  "<sup>",
                            "<size=", "50%",     "\xE2", "\n",     "<ruby=r>", "noparse", "<pause>", "[img]", "coin"};
    std::mt19937 random(16);
    for (int round = 0; round < 600; ++round) {
        std::string source;
        for (auto count = random() % 24; count > 0; --count) source += pieces[random() % std::size(pieces)];
        CAPTURE(source);
        REQUIRE(test::markup_fault(fonts, markup, source, base, "<i>\n") == "");
    }
}

} // namespace
