// Emoji sequences with no shaper, by their font's substitutions.
#include "support/font_builder.hpp"
#include "support/scene.hpp"
#include "support/unicode_data.hpp"

#include <glyphcache/ext/stb_image.hpp>

#ifdef GLYPHCACHE_HAS_HARFBUZZ
#include "support/emoji_comparison.hpp"
#endif

#include <random>

namespace {

using namespace test;
using Ids = std::vector<gc::GlyphId>;

/// The glyphs of emoji_font(); those after `keycap` have no character.
enum { man = 1, woman, girl, tone, joiner, one, keycap, couple, family, toned_man, key_one, other };

const std::u32string man_text = U"\U0001F468";
const std::u32string couple_text = U"\U0001F468\u200D\U0001F469";
const std::u32string family_text = couple_text + U"\u200D\U0001F467";

/// `head`, then an offset to each child, then `tail`, and then the children.
Data with_children(Data head, const std::vector<Data>& children, const Data& tail = {}) {
    long long offset = head.length() + 2 * count_of(children) + tail.length();
    for (const Data& child : children) head.u16({std::exchange(offset, offset + child.length())});
    head.add(tail);
    for (const Data& child : children) head.add(child);
    return head;
}

Data list_of(const std::vector<Data>& children) { return with_children(Data().u16({count_of(children)}), children); }
Data coverage(int glyph) { return Data().u16({1, 1, glyph}); }
Data lookup(int type, const Data& subtable, int flags = 0) { return Data().u16({type, flags, 1, 8}).add(subtable); }

/// A subtable of format 1 that covers one glyph, and has one table for it.
Data for_glyph(int glyph, const Data& table) { return Data().u16({1, 8, 1, 14}).add(coverage(glyph)).add(table); }

Data single(int from, int to) { return lookup(1, Data().u16({1, 6, to - from}).add(coverage(from))); }
Data multiple(int from, Data::Values to) { return lookup(2, for_glyph(from, Data().u16({count_of(to)}).u16(to))); }
Data ligature(int to, Data::Values rest) { return Data().u16({to, count_of(rest) + 1}).u16(rest); }
Data ligatures(int first, const std::vector<Data>& set, int flags = 0) {
    return lookup(4, for_glyph(first, list_of(set)), flags);
}

/// The feature has the first `in_feature` lookups. The others are for contexts to call.
Tables emoji_font(const std::vector<Data>& lookups, int in_feature = 1, const std::string& feature = "ccmp") {
    FontBuilder builder;
    for (const char32_t codepoint : U"\U0001F468\U0001F469\U0001F467\U0001F3FD\u200D1\u20E3\0\0\0\0")
        builder.add(codepoint, box_glyph(0, 0, 500, 500), codepoint == 0 ? 900 : 600);
    Data features = Data().u16({1}).text(feature).u16({8, 0, in_feature});
    for (int i = 0; i < in_feature; ++i) features.u16({i});
    Tables tables = builder.tables();
    tables["GSUB"] = with_children(
        Data().u16({1, 0}), {Data().u16({1}).text("DFLT").u16({8, 4, 0, 0, 0xFFFF, 1, 0}), features, list_of(lookups)});
    return tables;
}

Ids glyphs_of(gc::Fonts& fonts, gc::Font font, const std::u32string& text) {
    gc::TextLayout layout;
    must(layout.lay_out(fonts, text, gc::Style(font, 10)));
    Ids glyphs;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& placed) { glyphs.push_back(placed.glyph); });
    return glyphs;
}

Ids glyphs_of(const Tables& tables, const std::u32string& text) {
    gc::Fonts fonts;
    return glyphs_of(fonts, must(fonts.load_copy("", pack_tables(tables))), text);
}

/// HarfBuzz must agree with what the test expects.
void check_glyphs(const Tables& tables, const std::u32string& text, const Ids& expected) {
    CHECK(glyphs_of(tables, text) == expected);
#ifdef GLYPHCACHE_HAS_HARFBUZZ
    const Data bytes = pack_tables(tables);
    CHECK(EmojiShaper(bytes).glyphs(text) == expected);
#endif
}

Data men_ligatures() {
    return ligatures(man, {ligature(family, {joiner, woman, joiner, girl}), ligature(couple, {joiner, woman}),
                           ligature(toned_man, {tone})});
}

gc::FontOptions with_decoder() { return gc::FontOptions().image_decoder(gc::decode_with_stb_image); }

} // namespace

TEST_CASE("an emoji sequence becomes the first ligature that fits, and what is left over stays apart") {
    const Tables font = emoji_font({men_ligatures(), ligatures(one, {ligature(key_one, {keycap})})}, 2);
    check_glyphs(font, family_text + couple_text, {family, couple});
    check_glyphs(font, man_text + U"\U0001F3FD\u200D\U0001F467", {toned_man, girl});
    check_glyphs(font, man_text + U"\u200D\U0001F467", {man, girl});
    check_glyphs(font, U"11\uFE0F\u20E31\u20E3", {one, key_one, key_one});
    check_glyphs(font, man_text + U"\uFE0F\u200D\U0001F469", {couple});
}

TEST_CASE("a joined emoji has its glyph's advance, and is one cluster") {
    gc::Fonts fonts;
    const gc::Font font = must(fonts.load_copy("", pack_tables(emoji_font({men_ligatures()}))));
    gc::TextLayout layout;
    must(layout.lay_out(fonts, U"1" + family_text + U"1", gc::Style(font, 10)));
    CHECK(layout.cluster_count() == 3);
    std::vector<std::pair<std::size_t, long>> places;
    layout.for_each_glyph(fonts, [&](const gc::PlacedGlyph& placed) {
        places.emplace_back(placed.offset, std::lround(placed.position.x));
    });
    CHECK(places == std::vector<std::pair<std::size_t, long>>{{0, 0}, {1, 6}, {6, 15}});
}

TEST_CASE("only features that are on by default join emoji, and no other text is joined") {
    check_glyphs(emoji_font({men_ligatures()}, 1, "liga"), couple_text, {couple});
    check_glyphs(emoji_font({men_ligatures()}, 1, "ss01"), couple_text, {man, woman});
    CHECK(glyphs_of(emoji_font({ligatures(one, {ligature(other, {joiner})})}), U"1\u200D") == Ids{one});
}

TEST_CASE("emoji go through single, multiple and extension lookups, and past what a lookup skips") {
    check_glyphs(emoji_font({single(girl, woman), men_ligatures()}, 2), man_text + U"\u200D\U0001F467", {couple});
    check_glyphs(emoji_font({multiple(joiner, {other, one})}), couple_text, {man, other, one, woman});
    check_glyphs(emoji_font({multiple(tone, {})}), man_text + U"\U0001F3FD", {man});
    const Data extended =
        lookup(7, Data().u16({1, 4}).u32({8}).add(for_glyph(man, list_of({ligature(couple, {woman})}))));
    check_glyphs(emoji_font({extended}), couple_text, {couple});

    constexpr int skips_marks = 8;
    Tables marked = emoji_font({ligatures(man, {ligature(couple, {joiner, woman})}, skips_marks)});
    marked["GDEF"].u16({1, 0, 12, 0, 0, 0}).u16({1, tone, 1, 3});
    check_glyphs(marked, man_text + U"\U0001F3FD\u200D\U0001F469", {couple, tone});
}

TEST_CASE("each format of context changes an emoji only among the right neighbours") {
    const Data classes = Data().u16({1, man, 3, 1, 2, 3});
    const Data chained_rule = Data().u16({1, man, 1, 1, girl, 1, 0, 1});
    const Data plain_rule = Data().u16({2, 1, girl, 0, 1});
    // A glyph's class is its id, so a rule serves both formats.
    const auto by_class = [&](int type, const Data& rule) {
        const std::vector<Data> tables =
            type == 6 ? std::vector{coverage(woman), classes, classes, classes} : std::vector{coverage(woman), classes};
        Data subtable = with_children(Data().u16({2}), tables, Data().u16({3, 0, 0, 0}));
        subtable.set16(2 + 2 * tables.size() + 6, subtable.length());
        return lookup(type, subtable.add(list_of({rule})));
    };
    const Data by_coverage = Data().u16({3, 1, 20, 1, 26, 1, 32, 1, 0, 1}).add(coverage(man)).add(coverage(woman));
    const Data contexts[] = {
        lookup(5, for_glyph(woman, list_of({plain_rule}))),
        by_class(5, plain_rule),
        lookup(5, with_children(Data().u16({3, 2, 1}), {coverage(woman), coverage(girl)}, Data().u16({0, 1}))),
        lookup(6, for_glyph(woman, list_of({chained_rule}))),
        by_class(6, chained_rule),
        lookup(6, Data(by_coverage).add(coverage(girl)))};
    for (const Data& context : contexts) {
        INFO("type ", int{context[1]}, ", format ", int{context[9]});
        const Tables font = emoji_font({context, single(woman, other)});
        check_glyphs(font, family_text, {man, other, girl});
        check_glyphs(font, couple_text, {man, woman});
    }
}

TEST_CASE("a context's later actions count the glyphs that its earlier ones left") {
    const auto acting = [](Data::Values actions) {
        const Data rule = Data().u16({5, 2, joiner, woman, joiner, girl}).u16(actions);
        return emoji_font({lookup(5, for_glyph(man, list_of({rule}))),
                           ligatures(man, {ligature(couple, {joiner, woman})}), multiple(man, {man, one}),
                           single(girl, other)});
    };
    check_glyphs(acting({0, 1, 2, 3}), family_text, {couple, other});
    check_glyphs(acting({0, 2, 5, 3}), family_text, {man, one, woman, other});
}

TEST_CASE("substitutions that never end, grow without bound or name no glyph leave an emoji in its parts") {
    const Data calling_itself = lookup(5, for_glyph(man, list_of({Data().u16({1, 2, 0, 0, 0, 0})})));
    CHECK(glyphs_of(emoji_font({calling_itself}), couple_text) == Ids{man, woman});
    CHECK(glyphs_of(emoji_font(std::vector(8, multiple(man, {man, man})), 8), couple_text) == Ids{man, woman});
    CHECK(glyphs_of(emoji_font({single(man, 999)}), couple_text) == Ids{man, woman});
}

TEST_CASE("a GSUB table with random damage gives only glyphs of the font") {
    const Data rule = Data().u16({1, man, 2, joiner, 1, girl, 2, 0, 2, 1, 1});
    const Tables whole = emoji_font(
        {lookup(6, for_glyph(woman, list_of({rule}))), men_ligatures(), multiple(woman, {man, joiner, woman})}, 3);
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
        Tables font = whole;
        Data& gsub = font["GSUB"];
        for (int i = 0; i < 3; ++i) gsub[random() % gsub.size()] = static_cast<std::uint8_t>(random() % 12);
        for (const gc::GlyphId glyph : glyphs_of(font, family_text)) CHECK((glyph >= man && glyph <= other));
    }
}

TEST_CASE("flags, keycaps, skin tones and joined emoji are one glyph each behind a font of plain text") {
    gc::Fonts fonts;
    const gc::Font text = load(fonts, dejavu_sans());
    must(fonts.add_fallback(text, load(fonts, noto_emoji(), with_decoder())));
    const std::u32string scotland = U"\U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F";
    const std::u32string all = U"\U0001F1EF\U0001F1F5\U0001F1E7\U0001F1F7#\uFE0F\u20E3\u261D\U0001F3FD" + family_text +
                               U"\u2764\uFE0F\u200D\U0001F525" + scotland;
    CHECK(glyphs_of(fonts, text, all).size() == 7);
}

#ifdef GLYPHCACHE_HAS_HARFBUZZ
TEST_CASE("every fully-qualified emoji of Noto Color Emoji has HarfBuzz's glyphs" * needs_unicode_data()) {
    const char* const folder = std::getenv("GLYPHCACHE_UNICODE_DIR");
    auto sequences = emoji_sequences(std::string(folder ? folder : "/usr/share/unicode") + "/emoji/emoji-test.txt");
    // Two flags that no font has.
    sequences.emplace_back(U"\U0001F1E6\U0001F1E6");
    sequences.emplace_back(U"\U0001F3F4\U000E0075\U000E0073\U000E0074\U000E0078\U000E007F");
    const std::vector<std::uint8_t> bytes = read_bytes(noto_emoji());
    gc::Fonts fonts;
    const EmojiCounts counts =
        compare_emoji(fonts, must(fonts.load_borrowed("", bytes, with_decoder())), bytes, sequences);
    CHECK(counts.joined > 2400);
    CHECK(counts.different == 0);
}
#endif
