// BMFont in its three forms, as exporters write it and editors save it.
#include "support/pictures.hpp"

#include <glyphcache/glyphcache.hpp>

#include <filesystem>
#include <fstream>
#include <map>
#include <random>

namespace gc = glyphcache;
using gc::Errc;
using test::fails_with;
using test::LoadedSource;
using Values = std::vector<int>;

namespace {

const std::string text_form =
    R"(info face="Two Words" size=-10 bold=0 charset="" unicode=1 smooth=1 aa=1 padding=0,0,0,0 outline=0
common lineHeight=12 base=9 scaleW=4 scaleH=2 pages=2 packed=0 alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4
page id=0 file="a&b 0.png"
page id=1 file="a&b 1.png"
chars count=3
char id=65   x=1 y=0 width=3 height=2 xoffset=-1 yoffset=7 xadvance=5 page=0 chnl=15
char id=128512 x=0 y=1 width=2 height=1 xoffset=2 yoffset=-3 xadvance=300 page=1 chnl=15
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15
kernings count=2
kerning first=65 second=128512 amount=-2
kerning first=65 second=66 amount=7
)";

const std::string xml_form = R"(<?xml version="1.0"?>
<!-- <char id="66"/> -->
<font>
  <info face="Two&#32;W&#x6F;rds" size="-10" charset="" unicode="1" smooth="1"/>
  <common lineHeight="12" base="9" scaleW="4" scaleH="2" pages="2" packed="0"/>
  <pages><page id="1" file="a&amp;b 1.png"/><page id="0" file="a&amp;b 0.png"></page></pages>
  <chars count="3">
    <char id="65" x="1" y="0" width="3" height="2" xoffset="-1" yoffset="7" xadvance="5" page="0" chnl="15"/>
    <char id="128512" x="0" y="1" width="2" height="1"
          xoffset="2" yoffset="-3" xadvance="300" page="1" chnl="15" />
    <char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="4" page="0" chnl="15"/>
  </chars>
  <kernings count="1"><kerning first="65" second="128512" amount="-2"/></kernings>
</font>
)";

/// Little-endian fields; each digit of `sizes` is one field's bytes.
std::string fields(const std::string& sizes, const Values& values) {
    std::string bytes;
    for (std::size_t i = 0; i < values.size(); ++i) {
        for (int byte = 0; byte < sizes[i] - '0'; ++byte)
            bytes += static_cast<char>(static_cast<unsigned>(values[i]) >> 8 * byte);
    }
    return bytes;
}

std::string block(int type, const std::string& bytes) {
    return fields("14", {type, static_cast<int>(bytes.size())}) + bytes;
}

std::string binary_form(int info_flags = 0xC0, int common_flags = 0) {
    const std::string record = "4222222211";
    return "BMF\3" +
           block(1, fields("2112144", {-10, info_flags, 0, 100, 1, 0, 0}).substr(0, 14) + "Two Words" + '\0') +
           block(2, fields("2222211111", {12, 9, 4, 2, 2, common_flags, 0, 4, 4, 4})) +
           block(3, std::string("a&b 0.png") + '\0' + "a&b 1.png" + '\0') +
           block(4, fields(record, {65, 1, 0, 3, 2, -1, 7, 5, 0, common_flags != 0 ? 2 : 15}) +
                        fields(record, {128512, 0, 1, 2, 1, 2, -3, 300, 1, 15}) +
                        fields(record, {32, 0, 0, 0, 0, 0, 0, 4, 0, 15})) +
           block(5, fields("442", {65, 128512, -2}));
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(text.find(from) != std::string::npos);
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string utf16(const std::string& ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : ascii) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

gc::Bytes bytes_of(const std::string& file) {
    return {reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
}

gc::Result<void> load_page(const std::string& file, gc::Image& out) {
    if (file == "a&b 0.png") return out.assign(test::mask_of({".##.", "..##"}).view());
    if (file == "a&b 1.png") return out.assign(test::mask_of({"....", "#..."}).view());
    return gc::Error(Errc::file_unreadable, "there is no such page");
}

gc::Result<gc::Font> load(gc::Fonts& fonts, const std::string& file, const gc::BmFontOptions& options = {}) {
    return gc::load_bmfont(fonts, "", bytes_of(file), load_page, options);
}

void check_is_the_sample(const std::string& file) {
    INFO(file);
    CHECK(gc::is_bmfont(bytes_of(file)));
    gc::Fonts fonts;
    const gc::Result<gc::Font> font = load(fonts, file);
    const LoadedSource source(fonts, font);
    CHECK(std::string(source->info().family) == "Two Words");
    CHECK(source->info().glyph_count == 4);
    CHECK(fonts.metrics(*font, 20)->ascent == 18);
    CHECK(fonts.metrics(*font, 20)->line_height() == 24);
    CHECK(*fonts.advance(*font, 0x1F600, 10) == doctest::Approx(300));
    CHECK(*fonts.advance(*font, ' ', 10) == doctest::Approx(4));
    CHECK(*fonts.kerning(*font, 'A', 0x1F600, 10) == doctest::Approx(-2));
    CHECK(*fonts.kerning(*font, 0x1F600, 'A', 10) == 0);
    CHECK(source.placement(source->glyph_id('A')).box == gc::Box{-1, -2, 2, 0});
    CHECK(source.placement(source->glyph_id(0x1F600)).box == gc::Box{2, -12, 4, -11});
    CHECK_FALSE(source.placement(1).pixel_art);
    CHECK(source.drawing(1) == "##./.##");
    CHECK(source.drawing(2) == "#.");
    CHECK(source->glyph_id('B') == 0);
}

/// The bytes of the one glyph of a font whose page is a row of texels.
Values extracted(const std::string& info, const std::string& common, int channels,
                 const std::vector<gc::Colour>& texels, const gc::BmFontOptions& options = {}) {
    const std::string file = "info size=1 " + info + "\ncommon lineHeight=1 " + common + "\npage id=0 file=p\n" +
                             "char id=65 x=0 y=0 height=1 xadvance=1 width=" + std::to_string(texels.size()) +
                             " chnl=" + std::to_string(channels);
    const auto load_texels = [&](const char*, gc::Image& out) {
        return out.assign(test::picture_of(static_cast<int>(texels.size()), texels).view());
    };
    gc::Fonts fonts;
    return LoadedSource(fonts, gc::load_bmfont(fonts, "", bytes_of(file), load_texels, options)).bytes(1);
}

/// A folder of its own, in which a page's file holds the name that load_page knows it by.
class Folder {
public:
    explicit Folder(const std::map<std::string, std::string>& files) {
        for (const auto& [name, contents] : files) {
            std::filesystem::create_directories((path_ / name).parent_path());
            std::ofstream(path_ / name, std::ios::binary) << contents;
        }
    }
    ~Folder() { std::filesystem::remove_all(path_); }

    static gc::Result<void> decode(gc::Bytes file, gc::Image& out) {
        return load_page({file.begin(), file.end()}, out);
    }
    gc::Result<gc::Font> load(gc::Fonts& fonts, const char* name, gc::ImageDecoder decoder = decode) const {
        return gc::load_bmfont_file(fonts, "", (path_ / name).string(), gc::BmFontOptions().image_decoder(decoder));
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("glyphcache-bmfont-" + std::to_string(std::random_device()()));
};

/// A font of size 10 with a line of 12 and one page. Each of `characters` completes a `char` line.
std::string font_of(const std::string& common, const std::vector<std::string>& characters,
                    const std::string& info = "") {
    std::string file = "info " + info + " size=10\ncommon " + common + " lineHeight=12\npage id=0 file=\"a&b 0.png\"\n";
    for (const std::string& character : characters)
        file += "char " + character + " x=0 y=0 width=1 height=1 xadvance=1\n";
    return file;
}

bool is_refused(const std::string& file, Errc code, const std::string& words) {
    gc::Fonts fonts;
    return fails_with(load(fonts, file), code, words);
}

} // namespace

TEST_CASE("the text, XML and binary forms give the same font") {
    for (const std::string& file : {text_form, xml_form, binary_form(0xC0), binary_form(0x03)})
        check_is_the_sample(file);
}

TEST_CASE("a BMFont reads the same however an editor saves it") {
    for (const std::string& file : {text_form, xml_form}) {
        check_is_the_sample("\xEF\xBB\xBF" + file);
        check_is_the_sample(utf16(file, false));
        check_is_the_sample(utf16(replaced(file, "\n", "\r\n"), true));
        check_is_the_sample(replaced(file, "\n", "\r"));
        check_is_the_sample("\n \n" + replaced(file, "\n", " \t\n\n\t"));
        check_is_the_sample(file.substr(0, file.size() - 1));
        check_is_the_sample(replaced(file, "\"", "'"));
        check_is_the_sample(replaced(file, "=", " = "));
        check_is_the_sample(replaced(replaced(file, " x", "\tX"), "lineHeight", "lineheight"));
    }
    check_is_the_sample(replaced(xml_form, "\n", ""));
    check_is_the_sample("# edited\n" + text_form + "# char id=66\n");
}

TEST_CASE("what exporters add to the format, or leave unescaped, does no harm") {
    for (const char* letter : {R"(""")", R"("\"")", R"("\")", R"("")", R"(" ")", R"("=")", R"("<")", R"(">")", R"("/")",
                               R"("'")", "\"\n\"", "\"\xE9\""}) {
        for (const std::string& file : {text_form, xml_form})
            check_is_the_sample(replaced(file, " y=", " letter=" + std::string(letter) + " y="));
    }
    check_is_the_sample(replaced(text_form, R"(charset="" unicode=1)", "charset= unicode="));
    check_is_the_sample(replaced(text_form, R"(charset="")", R"(charset=" ,!,",#,<,=,>,x")"));
    check_is_the_sample(replaced(text_form, "count=3", "count=4"));
    check_is_the_sample(replaced(replaced(text_form, "xadvance=300", "xadvance=+3.0e2"), "=-2", "=-2.00"));
    check_is_the_sample(replaced(text_form, "size=-10", "size=10"));
    check_is_the_sample(replaced(text_form, "scaleW=4 scaleH=2", "scaleW=0 scaleH=0"));
}

TEST_CASE("fractions are kept, and the line height stands in for a missing size") {
    gc::Fonts fonts;
    const LoadedSource source(
        fonts, load(fonts, replaced(replaced(text_form, "xadvance=5", "xadvance=5.25"), "size=-10", "size=0")));
    CHECK(source->advance(1) == 5.25F);
    CHECK(source->info().units_per_em == 12);
}

TEST_CASE("character -1 is the missing glyph, and without it that is a box") {
    gc::Fonts fonts;
    CHECK_FALSE(LoadedSource(fonts, load(fonts, text_form)).artwork(0).path().empty());
    for (const std::string& file :
         {replaced(text_form, "id=65", "id=-1"), replaced(text_form, "id=65", "id=4294967295"),
          replaced(binary_form(), fields("42", {65, 1}), fields("42", {-1, 1}))}) {
        const LoadedSource source(fonts, load(fonts, file));
        CHECK(source.drawing(0) == "##./.##");
        CHECK(source->advance(0) == 5);
    }
}

TEST_CASE("ANSI ids are Windows-1252, and other code pages are refused once they differ from ASCII") {
    gc::Fonts fonts;
    const std::string file = replaced(text_form, "128512", "128");
    const auto in_charset = [](const std::string& font, const std::string& name) {
        return replaced(font, R"("" unicode=1)", name + " unicode=0");
    };
    const gc::Font ansi = *load(fonts, in_charset(file, "\"ANSI\""));
    CHECK(fonts.resolve(ansi, 0x20AC)->glyph == 2);
    CHECK(*fonts.kerning(ansi, 'A', 0x20AC, 10) == doctest::Approx(-2));
    CHECK(LoadedSource(fonts, load(fonts, in_charset(file, "\"\"")))->glyph_id(128) == 2);
    CHECK(is_refused(in_charset(file, "\"RUSSIAN\""), Errc::unsupported_format, "Unicode"));
    CHECK(load(fonts, in_charset(replaced(file, "128", "66"), "\"RUSSIAN\"")));

    // In the binary form, byte 12 is Windows' number of the character set.
    std::string binary = replaced(binary_form(0x80), fields("4", {128512}), fields("4", {128}));
    CHECK(fonts.resolve(*load(fonts, binary), 0x20AC)->glyph == 2);
    binary[12] = '\xCC';
    CHECK(is_refused(binary, Errc::unsupported_format, "Unicode"));
}

TEST_CASE("an unsmoothed BMFont is pixel art unless told otherwise") {
    gc::Fonts fonts;
    const std::string unsmoothed = replaced(text_form, "smooth=1", "smooth=0");
    const auto smooth = gc::BmFontOptions().pixel_art(false);
    CHECK(LoadedSource(fonts, load(fonts, unsmoothed)).placement(1).pixel_art);
    CHECK(LoadedSource(fonts, load(fonts, binary_form(0x40))).placement(1).pixel_art);
    CHECK_FALSE(LoadedSource(fonts, load(fonts, unsmoothed, smooth)).placement(1).pixel_art);
}

TEST_CASE("a packed character lies in the channel that chnl names") {
    const std::vector<gc::Colour> page{{10, 20, 30, 40}};
    CHECK(extracted("", "packed=1", 1, page) == Values{30});
    CHECK(extracted("", "packed=1", 2, page) == Values{20});
    CHECK(extracted("", "packed=1", 4, page) == Values{10});
    CHECK(extracted("", "packed=1", 8, page) == Values{40});
    CHECK(extracted("", "packed=1", 15, page) == Values{10, 20, 30, 40});
    CHECK(extracted("", "packed=0", 1, page) == Values{10, 20, 30, 40});
    for (const int flag : {0x01, 0x80}) {
        gc::Fonts fonts;
        const auto load_green = [](const char*, gc::Image& out) {
            return out.assign(test::picture_of(4, std::vector<gc::Colour>(8, {10, 20, 30, 40})).view());
        };
        CHECK(LoadedSource(fonts, gc::load_bmfont(fonts, "", bytes_of(binary_form(0xC0, flag)), load_green)).bytes(1) ==
              Values(6, 20));
    }
}

TEST_CASE("each of the exporter's channel settings gives the glyph's coverage") {
    CHECK(extracted("", "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", 15, {{255, 255, 255, 90}}) == Values{90});
    CHECK(extracted("", "alphaChnl=0 redChnl=3 greenChnl=3 blueChnl=3", 15, {{0, 0, 0, 90}}) == Values{90});
    CHECK(extracted("", "alphaChnl=1 redChnl=0 greenChnl=0 blueChnl=0", 15, {{90, 90, 90, 90}}) == Values{90});
    CHECK(extracted("", "alphaChnl=4 redChnl=0 greenChnl=0 blueChnl=0", 15, {{90, 90, 90, 255}}) == Values{90});
    CHECK(extracted("", "alphaChnl=3 redChnl=3 greenChnl=0 blueChnl=4", 15, {{0, 90, 255, 0}}) == Values{90});
    CHECK(extracted("", "alphaChnl=2", 15, {{90, 90, 90, 90}}) == Values{90});
    // An 8-bit page, which a decoder gives as opaque grey.
    CHECK(extracted("", "alphaChnl=0 redChnl=4 greenChnl=4 blueChnl=4", 15, {{90, 90, 90, 255}}) == Values{90});
    const auto keyed = gc::BmFontOptions().colour_key(gc::Colour::rgb(0x00FF00));
    CHECK(extracted("", "", 15, {gc::Colour::rgb(0x00FF00), {}}, keyed) == Values{0, 255});
}

TEST_CASE("an outline stays black around a glyph that takes the text's colour") {
    const Values outlined{0, 0, 0, 128, 1, 1, 1, 255, 255, 255, 255, 255};
    CHECK(extracted("outline=1", "alphaChnl=1", 15, {{0, 0, 0, 128}, {1, 1, 1, 255}, {}}) == outlined);
    CHECK(extracted("outline=1", "alphaChnl=2", 15, {{255, 255, 255, 64}, {255, 255, 255, 128}, {}}) == outlined);
    CHECK(extracted("outline=1", "alphaChnl=2 packed=1", 4, {{64, 0, 0, 0}, {128, 0, 0, 0}, {255, 0, 0, 0}}) ==
          outlined);
}

TEST_CASE("each page is loaded once, and one that fails leaves the others usable") {
    gc::Fonts fonts;
    std::string asked;
    const std::string file = replaced(text_form, "a&b 1", "lost");
    const LoadedSource source(fonts, gc::load_bmfont(fonts, "", bytes_of(file), [&](const char* name, gc::Image& out) {
                                  asked += name;
                                  return load_page(name, out);
                              }));
    CHECK(source.placement(1).size == gc::Size{3, 2});
    CHECK(asked.empty());
    for (int round = 0; round < 2; ++round) {
        CHECK(fails_with(source->image(2, 16), Errc::image_failed, "lost.png: there is no such page"));
        CHECK(source.drawing(1) == "##./.##");
    }
    CHECK(asked == "lost.pnga&b 0.png");
}

TEST_CASE("a character that reaches outside its page is damaged alone") {
    gc::Fonts fonts;
    const std::string file = replaced(text_form, "width=3", "width=4");
    for (const std::string& variant : {file, replaced(file, "scaleW=4 scaleH=2", "")}) {
        const LoadedSource source(fonts, load(fonts, variant));
        CHECK(fails_with(source->image(1, 16), Errc::damaged_glyph, "character 65"));
        CHECK(source.drawing(2) == "#.");
    }
}

TEST_CASE("pages are read from the font's folder when first needed") {
    namespace fs = std::filesystem;
    const fs::path folder = fs::temp_directory_path() / ("glyphcache-bmfont-" + std::to_string(std::random_device()()));
    fs::create_directories(folder / "pages");
    std::ofstream(folder / "font.fnt") << replaced(replaced(text_form, "a&b 0", "pages\\0"), "a&b 1", "C:\\Art\\1");
    gc::Fonts fonts;
    gc::BmFontOptions options;
    const std::string path = (folder / "font.fnt").string();
    CHECK(fails_with(gc::load_bmfont_file(fonts, "", path, options), Errc::invalid_value, "decoder"));
    options.image_decoder([](gc::Bytes file, gc::Image& out) { return load_page({file.begin(), file.end()}, out); });
    CHECK(fails_with(gc::load_bmfont_file(fonts, "", path + "x", options), Errc::file_unreadable, "font.fntx"));
    const LoadedSource source(fonts, gc::load_bmfont_file(fonts, "", path, options));
    std::ofstream(folder / "pages" / "0.png") << "a&b 0.png";
    std::ofstream(folder / "1.png") << "a&b 1.png";
    CHECK(source.drawing(1) == "##./.##");
    CHECK(source.drawing(2) == "#.");
    fs::remove_all(folder);
}

TEST_CASE("what is no drawable BMFont is refused with the way out") {
    for (const char* other :
         {"", "information", "<svg><font horiz-adv-x=\"1\"/></svg>", "\1\2\ninfo size=1", "BMFont notes"}) {
        CHECK_FALSE(gc::is_bmfont(bytes_of(other)));
        CHECK(is_refused(other, Errc::not_a_font, "BMFont"));
    }
    CHECK(is_refused(text_form + "distanceField fieldType=other distanceRange=4", Errc::unsupported_format,
                     "distance fields"));
    CHECK(is_refused(replaced(xml_form, "<pages>", "<distanceField fieldType=\"sdf\"/><pages>"), Errc::invalid_value,
                     "a range"));
    CHECK(is_refused(replaced(binary_form(), "BMF\3", "BMF\2"), Errc::unsupported_format, "version 2"));
    CHECK(is_refused(utf16(text_form, false).substr(2), Errc::unsupported_format, "UTF-16"));
}

TEST_CASE(
    "an opaque page of strong colours, as multi-channel distance fields are, is reported and not drawn as greys") {
    gc::Fonts fonts;
    const auto load_colours = [](const char*, gc::Image& out) {
        return out.assign(test::picture_of(4, std::vector<gc::Colour>(8, {255, 0, 90, 255})).view());
    };
    const LoadedSource source(fonts, gc::load_bmfont(fonts, "", bytes_of(text_form), load_colours));
    CHECK(fails_with(source->image(1, 16), Errc::unsupported_format, "distance fields"));
}

TEST_CASE("a damaged BMFont is refused with the place and the cause") {
    const auto damaged = [](const std::string& file, const char* words) {
        return is_refused(file, Errc::damaged_font, words);
    };
    for (const char* value : {"5,5", "nan", "1e99", "1e999", "-", "70000", "0x5"}) {
        CHECK(damaged(replaced(replaced(text_form, "\n", "\r\n"), "xadvance=5", "xadvance=" + std::string(value)),
                      "line 6 of the BMFont: xadvance="));
    }
    CHECK(damaged(replaced(text_form, "x=1", "x=-1"), "x=-1"));
    CHECK(damaged(text_form.substr(0, text_form.find(" xadvance=300")), "line 7 of the BMFont has no xadvance"));
    CHECK(damaged(text_form.substr(0, text_form.find("chars count")), "no characters"));
    CHECK(damaged(replaced(text_form, "common", "uncommon"), "`common`"));
    CHECK(damaged(replaced(text_form, "lineHeight=12", "lineHeight=0"), "lineHeight"));
    CHECK(damaged(replaced(text_form, "page=1", "page=2"), "page 2"));
    CHECK(damaged(replaced(text_form, "page id=1", "page id=0"), "page 0 is given twice"));
    CHECK(damaged(replaced(text_form, "char id=32", "char id=1114112"), "1114112"));
    CHECK(damaged(xml_form.substr(0, xml_form.find("</chars>")), "cut short"));
    CHECK(damaged(binary_form().substr(0, binary_form().size() - 1), "block 5 is cut short"));
    CHECK(damaged(binary_form() + block(4, "x"), "block 4"));
    CHECK(is_refused(replaced(text_form, "page id=1", "page id=1024"), Errc::limit_exceeded, "pages"));
    CHECK(is_refused(replaced(text_form, "scaleW=4", "scaleW=65535"), Errc::limit_exceeded, "65535x2"));
}

TEST_CASE("a BMFont cut anywhere, or with bytes changed, is refused or gives pictures of the size it describes") {
    std::mt19937 random(3);
    const auto try_font = [](const std::string& file) {
        gc::Fonts fonts;
        const std::vector<std::uint8_t> exact(file.begin(), file.end());
        const gc::Result<gc::Font> font = gc::load_bmfont(fonts, "", exact, load_page);
        if (!font) return;
        const LoadedSource source(fonts, font);
        for (gc::GlyphId glyph = 0; glyph < source->info().glyph_count; ++glyph) {
            if (source->image(glyph, 16)) CHECK_FALSE(source.drawing(glyph).empty());
        }
    };
    for (const std::string& file : {text_form, xml_form, binary_form()}) {
        for (std::size_t at = 0; at < file.size(); ++at) {
            try_font(file.substr(0, at));
            std::string changed = file;
            changed[at] = at % 2 == 0 ? static_cast<char>(random()) : "\"<>= \n-9"[random() % 8];
            try_font(changed);
        }
    }
}

TEST_CASE("the JSON form is known for a BMFont, and refused by name, however it was saved") {
    for (const std::string json : {R"({"pages":["a.png"],"chars":[]})", R"({ "font": { "info": { "face": "A" } } })"}) {
        for (const std::string& file : {json, "\xEF\xBB\xBF\r\n " + json, utf16(json, false)}) {
            CHECK(gc::is_bmfont(bytes_of(file)));
            CHECK(is_refused(file, Errc::unsupported_format, "JSON"));
        }
        gc::Fonts fonts;
        CHECK(fails_with(fonts.load_copy("", bytes_of(json)), Errc::not_a_font,
                         "JSON file, not a font: if it is a BMFont"));
    }
    CHECK_FALSE(gc::is_bmfont(bytes_of(R"({"name": "settings"})")));
}

TEST_CASE("a BMFont without a space gets a blank one that suits its characters") {
    const auto space_among = [](const std::vector<std::string>& characters) {
        gc::Fonts fonts;
        const LoadedSource source(fonts, load(fonts, font_of("", characters)));
        const gc::GlyphId space = source->glyph_id(' ');
        REQUIRE(space != 0);
        CHECK(source.artwork(space).bounds().empty());
        return source->advance(space);
    };
    CHECK(space_among({"id=65 xadvance=7", "id=105 xadvance=3", "id=109 xadvance=8"}) == 3);
    CHECK(space_among({"id=0 xadvance=9", "id=48 xadvance=7", "id=49 xadvance=7", "id=769 xadvance=0"}) == 7);
    CHECK(space_among({"id=65 xadvance=7", "id=160 xadvance=2"}) == 2);
}

TEST_CASE("a space stays blank when its page is lost or it lies outside it") {
    gc::Fonts fonts;
    const std::string file = font_of("", {"id=32 x=9 width=3"});
    for (const std::string& variant : {file, replaced(file, "a&b 0", "lost")})
        CHECK(LoadedSource(fonts, load(fonts, variant)).drawing(1) == "...");
}

TEST_CASE("a page that was padded or trimmed draws, and one that was scaled is reported") {
    for (const char* stated : {"scaleW=3 scaleH=2", "scaleW=2 scaleH=1", "scaleW=8 scaleH=2", "scaleW=256 scaleH=256"})
        check_is_the_sample(replaced(text_form, "scaleW=4 scaleH=2", stated));

    gc::Fonts fonts;
    const std::string shrunk = font_of("scaleW=8 scaleH=4", {"id=65", "id=66 x=7"});
    CHECK(fails_with(LoadedSource(fonts, load(fonts, shrunk))->image(1, 16), Errc::image_failed,
                     "4x2 pixels, but the characters were placed on a page of 8x4"));
    const auto on_page = [&](const std::vector<std::string>& rows) {
        const auto load_rows = [=](const char*, gc::Image& out) { return out.assign(test::mask_of(rows).view()); };
        return LoadedSource(
            fonts, gc::load_bmfont(fonts, "", bytes_of(font_of("scaleW=2 scaleH=1", {"id=65 x=1"})), load_rows));
    };
    CHECK(on_page({".#..", "...."}).drawing(1) == "#");
    CHECK(fails_with(on_page({"..#.", "..#."})->image(1, 16), Errc::image_failed, "page of 2x1"));
}

TEST_CASE("a page is found after its files were moved, converted or renamed") {
    gc::Fonts fonts;
    const std::string one_page = replaced(font_of("", {"id=65 width=4"}), "a&b 0.png", "art/Old_0.TGA");
    for (const char* name : {"Old_0.TGA", "old_0.tga", "Old_0.png", "new.v2.TGA", "new.v2.png", "new.v2_0.png"}) {
        CAPTURE(name);
        const Folder folder({{"new.v2.fnt", one_page}, {name, "a&b 0.png"}});
        CHECK(LoadedSource(fonts, folder.load(fonts, "new.v2.fnt")).drawing(1) == ".##.");
    }
    const Folder both({{"new.fnt", one_page}, {"art/Old_0.TGA", "a&b 0.png"}, {"new.png", "a&b 1.png"}});
    CHECK(LoadedSource(fonts, both.load(fonts, "new.fnt")).drawing(1) == ".##.");

    // Of several pages, none may be taken for another.
    const Folder several({{"new.fnt", text_form}, {"new.png", "a&b 0.png"}, {"new_1.png", "a&b 1.png"}});
    const LoadedSource source(fonts, several.load(fonts, "new.fnt"));
    CHECK(fails_with(source->image(1, 16), Errc::image_failed, "cannot load a&b 0.png"));
    CHECK(source.drawing(2) == "#.");
}

TEST_CASE("a base that contradicts the letters gives way to their feet, and the letters stay where they were") {
    const auto ascent = [](const std::string& base, const std::vector<std::string>& characters,
                           const std::string& info = "") {
        gc::Fonts fonts;
        const LoadedSource source(fonts, load(fonts, font_of("base=" + base, characters, info)));
        const gc::FontMetrics metrics = source->info().metrics;
        CHECK(metrics.line_height() == 12);
        CHECK(metrics.ascent + source.placement(1).box.top == 1);
        return metrics.ascent;
    };
    const std::vector<std::string> letters = {"id=65 yoffset=1 height=8", "id=103 yoffset=4 height=8",
                                              "id=112 yoffset=4 height=8"};
    for (const char* wrong : {"26", "12", "0", "-3"}) CHECK(ascent(wrong, letters) == 9);
    CHECK(ascent("26", letters, "padding=0,0,1,0 outline=1") == 7);
    CHECK(ascent("10", letters) == 10);
    CHECK(ascent("9", {"id=65 yoffset=1 height=11"}) == 9); // whole cells
    CHECK(ascent("26", {"id=1046 yoffset=1 height=8"}) == 9);
    CHECK(ascent("12", {"id=94 yoffset=1 height=2"}) == 12); // a caret says nothing of the baseline
}

TEST_CASE("coloured letters on opaque black keep their colour, and look the same on black") {
    const gc::Colour black = gc::Colour::rgb(0);
    CHECK(extracted("", "", 15, {{0, 100, 100, 255}, {0, 40, 40, 255}, black}) ==
          Values{0, 100, 100, 255, 0, 100, 100, 102, 0, 0, 0, 0});
    CHECK(extracted("", "", 15, {{255, 0, 0, 255}, black}) == Values{255, 0, 0, 255, 0, 0, 0, 0});
    CHECK(extracted("", "", 15, {{200, 150, 100, 255}, {50, 100, 50, 255}, black}) ==
          Values{200, 150, 100, 255, 100, 200, 100, 128, 0, 0, 0, 0});
    CHECK(extracted("", "", 15, {{250, 250, 246, 255}, black}) == Values{250, 0}); // noise on a grey page

    const std::vector<gc::Colour> on_white = {{0, 100, 100, 255}, {}};
    const std::vector<gc::Colour> fields = {{255, 0, 255, 255}, {0, 255, 0, 255}, black};
    for (const std::vector<gc::Colour>& texels : {on_white, fields}) {
        gc::Fonts fonts;
        const auto load_texels = [&](const char*, gc::Image& out) {
            return out.assign(test::picture_of(1, texels).view());
        };
        const LoadedSource source(fonts, gc::load_bmfont(fonts, "", bytes_of(font_of("", {"id=65"})), load_texels));
        CHECK(fails_with(source->image(1, 16), Errc::unsupported_format, "colours but no alpha"));
    }
}

TEST_CASE("a font's page files decode to no more pixels than their bytes warrant, under whatever names") {
    // The start of a PNG of 4096x2048 pixels, which is half of what any files may hold.
    const std::string half("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x10\0\0\0\x08\0", 24);
    const auto pages_drawn = [&](std::size_t file_bytes, const std::vector<std::string>& names) {
        std::string file = "common lineHeight=1\n";
        std::map<std::string, std::string> files;
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string number = std::to_string(i);
            file.append("page id=").append(number).append(" file=").append(names[i]).append("\nchar id=6");
            file.append(number).append(" page=").append(number).append(" x=0 y=0 width=1 height=1 xadvance=1\n");
            files[names[i]] = half + std::string(file_bytes, names[i].back());
        }
        files["font.fnt"] = file;
        const Folder folder(files);
        gc::Fonts fonts;
        const LoadedSource source(fonts, folder.load(fonts, "font.fnt", [](gc::Bytes, gc::Image& out) {
            return load_page("a&b 0.png", out);
        }));
        int drawn = 0;
        for (gc::GlyphId glyph = 1; glyph <= names.size(); ++glyph) {
            const gc::Result<gc::ImageView> image = source->image(glyph, 16);
            CHECK((image || fails_with(image, Errc::damaged_glyph, "too many pixels")));
            drawn += image ? 1 : 0;
        }
        return drawn;
    };
    CHECK(pages_drawn(1000, {"a", "b", "c", "d"}) == 2);
    CHECK(pages_drawn(40000, {"a", "b", "c", "d"}) == 4);
    CHECK(pages_drawn(40000, {"a", "./a", "././a", "./././a"}) == 2);
}

TEST_CASE("large characters cannot all lie on the same pixels, nor dwarf the font's size") {
    std::vector<std::string> characters;
    for (int id = 65; id < 65 + 17; ++id) characters.push_back("id=" + std::to_string(id) + " width=1024 height=1024");
    const auto load_blank = [](const char*, gc::Image& out) { return out.reset({1024, 1024}, gc::PixelFormat::a8); };
    gc::Fonts fonts;
    const auto light = gc::BmFontOptions().transparency(gc::Transparency::luminance);
    const LoadedSource source(fonts, gc::load_bmfont(fonts, "", bytes_of(font_of("", characters)), load_blank, light));
    for (gc::GlyphId glyph = 1; glyph <= 16; ++glyph) CHECK(source->image(glyph, 1));
    CHECK(fails_with(source->image(17, 1), Errc::damaged_glyph, "overlap"));
    CHECK(source->image(1, 1));

    // At 102.4 em a side, it comes to 256 pixels a side at a size of 2.5.
    gc::Artwork artwork;
    CHECK(source->info().depends_on_size);
    CHECK(source->describe(1, 2.4F, artwork));
    CHECK(fails_with(source->describe(1, 2.6F, artwork), Errc::damaged_glyph, "far larger"));
}
