// Holds every font under the given folders against FreeType (outlines, advances, characters) and HarfBuzz (kerning).
#include "support/fonts.hpp"
#include "support/kerning_comparison.hpp"
#include "support/source_comparison.hpp"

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
};

void compare_face(const std::string& path, gc::Bytes bytes, int index, Totals& totals) {
    const test::FreeTypeFace face(bytes, index);
    auto source =
        gc::detail::open_sfnt(bytes, {}, gc::FontOptions().face(index).image_decoder(gc::decode_with_stb_image), {});
    if (!source || !face) {
        const bool is_wrong = face && source.error().code() != gc::Errc::unsupported_format;
        std::printf("%s %s:%d: %s\n", is_wrong ? "WRONG" : "refused", path.c_str(), index,
                    source ? "by FreeType" : source.error().message());
        ++(is_wrong ? totals.wrong_faces : totals.refused);
        return;
    }
    const test::SourceCounts shapes = test::compare_source(**source, face);
    const test::KerningCounts kerning = test::compare_kerning(bytes, static_cast<unsigned>(index));
    ++totals.faces;
    if (!(*source)->table(gc::make_tag("CFF ")).empty()) ++totals.postscript_faces;
    totals.glyphs += shapes.glyphs;
    totals.characters += shapes.characters;
    totals.pairs += kerning.pairs;
    totals.contextual_pairs += kerning.contextual;
    if (shapes.wrong + kerning.wrong == 0) return;
    ++totals.wrong_faces;
    std::printf("WRONG %s:%d: %zu against FreeType (%s), %zu against HarfBuzz (%s)\n", path.c_str(), index,
                shapes.wrong, shapes.first_wrong.c_str(), kerning.wrong, kerning.first_wrong.c_str());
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
    std::printf("%zu faces refused, %zu wrong\n", totals.refused, totals.wrong_faces);
    return totals.wrong_faces == 0 ? 0 : 1;
}
