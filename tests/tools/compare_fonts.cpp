// Holds every font under the given folders against FreeType (outlines, advances, characters) and HarfBuzz (kerning,
// marks), and each variable one again at its extremes and at random coordinates.
#include "support/fonts.hpp"
#include "support/instance_comparison.hpp"
#include "support/mark_comparison.hpp"

#include <glyphcache/ext/stb_image.hpp>

#include <cctype>
#include <filesystem>
#include <set>

namespace {

namespace gc = glyphcache;

struct Totals {
    std::size_t faces = 0;
    std::size_t postscript_faces = 0;
    std::size_t refused = 0;
    std::size_t wrong_faces = 0;
    std::size_t glyphs = 0;
    std::size_t characters = 0;
    std::size_t pairs = 0;
    std::size_t contextual_pairs = 0;
    std::size_t marks = 0;
    std::size_t moved_marks = 0;
    std::size_t variable_faces = 0;
    std::size_t instances = 0;
};

gc::FontOptions options_for(int face) { return gc::FontOptions().face(face).image_decoder(gc::decode_with_stb_image); }

/// At one place on its axes, or with none as it loads. False if anything differs.
bool compare_at(const test::Place& place, const std::string& path, gc::Bytes bytes, int index, gc::Source& source,
                Totals& totals) {
    constexpr int clusters_in_script = 1500;
    const auto face = static_cast<unsigned>(index);
    const test::SourceCounts shapes = place.empty() ? test::compare_source(source, test::FreeTypeFace(bytes, index))
                                                    : test::compare_instance(source, bytes, index, place);
    const test::KerningCounts kerning = test::compare_kerning(bytes, face, place, place.empty() ? 1 : 7);
    gc::Fonts fonts;
    const gc::Result<gc::Font> font = fonts.load_borrowed("", bytes, test::at_place(place, options_for(index)));
    const test::MarkCounts marks = font ? test::compare_marks(fonts, *font, bytes, face, place, clusters_in_script)
                                        : test::MarkCounts{0, 0, 1, font.error().message()};
    totals.glyphs += shapes.glyphs;
    totals.characters += shapes.characters;
    totals.pairs += kerning.pairs;
    totals.contextual_pairs += kerning.contextual;
    totals.marks += marks.marks;
    totals.moved_marks += marks.moved;
    if (shapes.wrong + kerning.wrong + marks.wrong == 0) return true;
    std::printf("WRONG %s:%d", path.c_str(), index);
    for (const gc::Variation variation : place) {
        char tag[5] = {};
        hb_tag_to_string(variation.axis, tag);
        std::printf(" %s=%g", tag, double{variation.value});
    }
    std::printf(": %zu in glyphs and metrics (%s), %zu in kerning (%s), %zu in marks (%s)\n", shapes.wrong,
                shapes.first_wrong.c_str(), kerning.wrong, kerning.first_wrong.c_str(), marks.wrong,
                marks.first_wrong.c_str());
    return false;
}

void compare_face(const std::string& path, gc::Bytes bytes, int index, Totals& totals) {
    const test::FreeTypeFace face(bytes, index);
    auto source = gc::detail::open_sfnt(bytes, {}, options_for(index), {});
    if (!source || !face) {
        const bool is_wrong = face && source.error().code() != gc::Errc::unsupported_format;
        std::printf("%s %s:%d: %s\n", is_wrong ? "WRONG" : "refused", path.c_str(), index,
                    source ? "by FreeType" : source.error().message());
        ++(is_wrong ? totals.wrong_faces : totals.refused);
        return;
    }
    constexpr int random_places = 4;
    const std::vector<test::Place> places = test::places_to_try((*source)->info().axes, random_places);
    ++totals.faces;
    if (!(*source)->table(gc::make_tag("CFF ")).empty()) ++totals.postscript_faces;
    if (!places.empty()) ++totals.variable_faces;
    totals.instances += places.size();
    bool agrees = compare_at({}, path, bytes, index, **source, totals);
    for (const test::Place& place : places) agrees &= compare_at(place, path, bytes, index, **source, totals);
    if (!agrees) ++totals.wrong_faces;
}

void collect_fonts(const std::filesystem::path& path, std::set<std::string>& fonts) {
    if (!std::filesystem::is_directory(path)) {
        fonts.insert(path.string());
        return;
    }
    const std::set<std::string> extensions = {".ttf", ".otf", ".ttc", ".otc", ".otb"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
        std::string extension = entry.path().extension().string();
        for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        if (entry.is_regular_file() && extensions.count(extension) != 0)
            fonts.insert(std::filesystem::canonical(entry.path()).string());
    }
}

} // namespace

int main(int argc, char** argv) {
    std::set<std::string> fonts;
    for (int i = 1; i < argc; ++i) collect_fonts(argv[i], fonts);
    if (fonts.empty()) {
        std::fputs("no fonts found; usage: compare_fonts FOLDER_OR_FONT...\n", stderr);
        return 2;
    }
    Totals totals;
    for (const std::string& path : fonts) {
        const std::vector<std::uint8_t> bytes = test::read_bytes(path);
        const gc::Result<int> faces = gc::count_faces(bytes);
        for (int index = 0; index < (faces ? *faces : 1); ++index) compare_face(path, bytes, index, totals);
        std::fflush(stdout);
    }
    std::printf("%zu faces (%zu with CFF outlines): %zu glyphs, %zu characters, %zu pairs (%zu left to a shaper)\n",
                totals.faces, totals.postscript_faces, totals.glyphs, totals.characters, totals.pairs,
                totals.contextual_pairs);
    std::printf("%zu marks (%zu moved by anchors); the counts include %zu instances of %zu variable faces\n",
                totals.marks, totals.moved_marks, totals.instances, totals.variable_faces);
    std::printf("%zu faces refused, %zu wrong\n", totals.refused, totals.wrong_faces);
    return totals.wrong_faces == 0 ? 0 : 1;
}
