// Seeded texts, varied enough that the branch predictor cannot learn them.
#pragma once

#include <glyphcache/glyphcache.hpp>

#include <cmath>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace bench {

/// What each of a series of frames draws.
using Frames = std::vector<std::vector<std::string>>;

inline std::size_t characters_in(const Frames& frames) {
    std::size_t count = 0;
    for (const auto& frame : frames) {
        for (const std::string& text : frame) {
            for (const char byte : text) count += (byte & 0xC0) != 0x80;
        }
    }
    return count;
}

/// Early ranks are the most frequent, as words and characters are.
inline std::size_t zipf(std::mt19937& random, std::size_t count) {
    return static_cast<std::size_t>(
               std::pow(static_cast<double>(count), static_cast<double>(random()) / 4294967296.0)) -
           1;
}

inline std::string utf8(char32_t codepoint) {
    char bytes[4];
    return {bytes, glyphcache::detail::encode_utf8(codepoint, bytes)};
}

inline std::u32string utf32(const std::string& text) {
    std::u32string codepoints;
    const glyphcache::TextView view(text);
    for (std::size_t at = 0; at < view.size();) codepoints += view.next(at);
    return codepoints;
}

/// Words in no order, with a line end every 90 columns or so unless `flowing`.
inline std::string prose(std::mt19937& random, std::size_t bytes, bool flowing = false) {
    static const std::vector<std::string> words = [] {
        std::istringstream list("the of and to a in that it was for on with as at by from they we you had not but were "
                                "her his their there when which would "
                                "about over after before through river village harbour lantern winter quarry bridge "
                                "orchard valley captain weaver stranger "
                                "travelled answered remembered watched carried followed vanished gathered quietly "
                                "slowly always never perhaps yellow heavy "
                                "ancient narrow frozen twelve journey kingdom mountain whisper voyage puzzle fixed "
                                "jewel oxygen awkward 1847 well-known didn't");
        std::vector<std::string> all;
        for (std::string word; list >> word;) all.push_back(word);
        return all;
    }();
    std::string text;
    bool capital = true;
    for (std::size_t line_start = 0; text.size() < bytes;) {
        std::string word = words[random() % 2 == 0 ? zipf(random, words.size()) : random() % words.size()];
        if (capital) word[0] = static_cast<char>(std::toupper(word[0]));
        const auto dice = random() % 12;
        capital = dice == 0;
        text += word + (dice == 0 ? "." : dice == 1 ? "," : "");
        const bool ends_line = !flowing && text.size() - line_start > 85;
        text += ends_line ? '\n' : ' ';
        if (ends_line) line_start = text.size();
    }
    return text;
}

inline Frames hud_frames() {
    const char* const labels[] = {"Score: ", "Health ", "Ammo left ", "Wave ",    "Velocity ",
                                  "Gold x",  "Time ",   "Target ",    "FPS avg ", "Pos Y "};
    std::mt19937 random(1);
    Frames frames(64);
    for (auto& frame : frames) {
        for (int i = 0; i < 100; ++i)
            frame.push_back(labels[i % 10] + std::to_string(random() % 100000) + "/" + std::to_string(random() % 100));
    }
    return frames;
}

inline Frames latin_pages() {
    std::mt19937 random(2);
    Frames frames(48);
    for (auto& frame : frames) frame.push_back(prose(random, 3000));
    return frames;
}

/// One of 3,000 ideographs spread over the main block, or punctuation.
inline char32_t ideograph(std::mt19937& random) {
    if (random() % 12 == 0) return random() % 2 == 0 ? 0x3002 : 0xFF0C;
    return static_cast<char32_t>(0x4E00 + (random() % 2 == 0 ? zipf(random, 3000) : random() % 3000) * 2477 % 20900);
}

inline Frames cjk_pages() {
    std::mt19937 random(3);
    Frames frames(48);
    for (auto& frame : frames) {
        std::string& text = frame.emplace_back();
        for (int i = 1; i <= 1500; ++i) text += i % 50 == 0 ? "\n" : utf8(ideograph(random));
    }
    return frames;
}

} // namespace bench
