// Compares line breaks, grapheme clusters and character properties with ICU's. Its arguments are UTF-8 files.
#include "support/normal_forms.hpp"

#include <glyphcache/core/grapheme_breaks.hpp>
#include <glyphcache/core/line_breaks.hpp>
#include <glyphcache/core/scripts.hpp>

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace glyphcache::detail;

struct Counts {
    long lines = 0;
    long positions = 0;
    long clusters = 0;
    long breaks = 0;
    long normal_forms = 0;
    long dictionary_breaks = 0;
};

void require(UErrorCode status) {
    if (U_SUCCESS(status)) return;
    std::fprintf(stderr, "ICU: %s\n", u_errorName(status));
    std::exit(2);
}

std::u32string codepoints_of(const icu::UnicodeString& text) {
    std::u32string codepoints;
    for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1))
        codepoints += static_cast<char32_t>(text.char32At(at));
    return codepoints;
}

/// For each codepoint, whether a boundary lies before it.
std::vector<bool> boundaries(icu::BreakIterator& iterator, const icu::UnicodeString& text) {
    std::vector<bool> found;
    iterator.setText(text);
    for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) found.push_back(iterator.isBoundary(at) != 0);
    return found;
}

/// ICU finds the words of Thai, Lao, Khmer and Burmese in dictionaries, which UAX #14 leaves to a tailoring.
bool needs_dictionary(char32_t codepoint) {
    return u_getIntPropertyValue(static_cast<UChar32>(codepoint), UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
}

class Comparison {
public:
    Comparison() {
        lines_.reset(icu::BreakIterator::createLineInstance(icu::Locale::getRoot(), status_));
        clusters_.reset(icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status_));
        nfc_ = icu::Normalizer2::getNFCInstance(status_);
        nfd_ = icu::Normalizer2::getNFDInstance(status_);
        require(status_);
    }

    void compare(const std::string& line, Counts& counts) {
        const auto text = icu::UnicodeString::fromUTF8(line);
        const std::u32string codepoints = codepoints_of(text);
        const auto differs = [&](long& count, const char* what, std::size_t at) {
            if (++count <= 3) std::printf("  %s at character %zu of: %s\n", what, at, line.c_str());
        };
        std::vector<CharProperties> characters;
        for (const char32_t codepoint : codepoints) characters.push_back(properties_of(codepoint));
        std::vector<Break> breaks(characters.size());
        find_line_breaks(characters, breaks);
        const std::vector<bool> their_breaks = boundaries(*lines_, text);
        const std::vector<bool> their_clusters = boundaries(*clusters_, text);
        GraphemeBreaker breaker;
        for (std::size_t at = 0; at < characters.size(); ++at) {
            if (breaker.starts_cluster(characters[at]) != their_clusters[at]) differs(counts.clusters, "cluster", at);
            if (at == 0 || (breaks[at] != Break::prohibited) == their_breaks[at]) continue;
            if (their_breaks[at] && needs_dictionary(codepoints[at - 1]) && needs_dictionary(codepoints[at])) {
                ++counts.dictionary_breaks;
            } else {
                differs(counts.breaks, their_breaks[at] ? "only ICU breaks" : "only we break", at);
            }
        }
        if (!same_normal_forms(text)) differs(counts.normal_forms, "normal form", 0);
        ++counts.lines;
        counts.positions += static_cast<long>(characters.size());
    }

    /// How many of all the codepoints have another property than in ICU.
    long count_different_characters() {
        long count = 0;
        for (UChar32 codepoint = 0; codepoint <= UCHAR_MAX_VALUE; ++codepoint) {
            if (same_properties(codepoint) && same_normal_forms(icu::UnicodeString(codepoint))) continue;
            if (++count <= 3) std::printf("  U+%04X\n", static_cast<unsigned>(codepoint));
        }
        return count;
    }

private:
    bool same_normal_forms(const icu::UnicodeString& text) {
        const std::u32string codepoints = codepoints_of(text);
        return test::nfc(codepoints) == codepoints_of(nfc_->normalize(text, status_)) &&
               test::nfd(codepoints) == codepoints_of(nfd_->normalize(text, status_));
    }

    bool same_properties(UChar32 codepoint) {
        const CharProperties ours = properties_of(static_cast<char32_t>(codepoint));
        const auto has = [&](UProperty property) { return u_hasBinaryProperty(codepoint, property) != 0; };
        const UScriptCode script = uscript_getScript(codepoint, &status_);
        const bool shared = script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN;
        return std::string(script_codes + 4 * ours.script, 4) == (shared ? "Zyyy" : uscript_getShortName(script)) &&
               ours.ignorable() == has(UCHAR_DEFAULT_IGNORABLE_CODE_POINT) &&
               ours.variation_selector() == has(UCHAR_VARIATION_SELECTOR) &&
               ours.emoji_presentation() == has(UCHAR_EMOJI_PRESENTATION) &&
               ours.emoji_modifier() == has(UCHAR_EMOJI_MODIFIER) &&
               ours.mark() == ((U_GET_GC_MASK(codepoint) & U_GC_M_MASK) != 0) &&
               combining_class(static_cast<char32_t>(codepoint)) == u_getCombiningClass(codepoint);
    }

    UErrorCode status_ = U_ZERO_ERROR;
    std::unique_ptr<icu::BreakIterator> lines_;
    std::unique_ptr<icu::BreakIterator> clusters_;
    const icu::Normalizer2* nfc_ = nullptr;
    const icu::Normalizer2* nfd_ = nullptr;
};

void print(const std::string& name, const Counts& counts) {
    std::printf("%-8s %8ld %10ld | %8ld %8ld %8ld | %10ld\n", name.c_str(), counts.lines, counts.positions,
                counts.clusters, counts.breaks, counts.normal_forms, counts.dictionary_breaks);
}

} // namespace

int main(int argc, char** argv) {
    std::printf("Differences from ICU %s (Unicode %s; ours is %s)\n", U_ICU_VERSION, U_UNICODE_VERSION,
                unicode_version);
    std::printf("language    lines characters | clusters   breaks NFC, NFD | dictionary\n");
    Comparison comparison;
    Counts all;
    for (int i = 1; i < argc; ++i) {
        std::ifstream file(argv[i]);
        Counts counts;
        for (std::string line; std::getline(file, line);) comparison.compare(line, counts);
        if (counts.lines == 0) {
            std::fprintf(stderr, "%s is missing or empty\n", argv[i]);
            return 2;
        }
        print(std::filesystem::path(argv[i]).stem().string(), counts);
        for (long Counts::*count : {&Counts::lines, &Counts::positions, &Counts::clusters, &Counts::breaks,
                                    &Counts::normal_forms, &Counts::dictionary_breaks})
            all.*count += counts.*count;
    }
    print("all", all);
    std::printf("The last column is breaks between words that ICU finds in its dictionaries; glyphcache has none.\n");
    const long characters = comparison.count_different_characters();
    std::printf("%ld of all codepoints differ in a property.\n", characters);
    return all.clusters + all.breaks + all.normal_forms + characters == 0 ? 0 : 1;
}
