// Reads the Unicode Character Database, which tools/dev installs and names in $GLYPHCACHE_UNICODE_DIR.
#pragma once

#include <glyphcache/core/unicode.hpp>

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace test {

using Fields = std::vector<std::string>;

inline std::ifstream open_unicode_file(const std::string& name) {
    const char* folder = std::getenv("GLYPHCACHE_UNICODE_DIR");
    return std::ifstream(std::string(folder ? folder : "/usr/share/unicode") + "/" + name);
}

/// Skips a case unless the data is of our tables' version: another version's files prove nothing.
inline doctest::skip needs_unicode_data() {
    std::string title;
    std::getline(open_unicode_file("LineBreak.txt"), title);
    return doctest::skip(title.rfind(std::string("# LineBreak-") + glyphcache::detail::unicode_version + ".txt", 0) !=
                         0);
}

/// The fields of each line that is not blank or a comment.
inline std::vector<Fields> unicode_records(const std::string& name) {
    std::ifstream file = open_unicode_file(name);
    REQUIRE_MESSAGE(file.is_open(), name, " is missing from $GLYPHCACHE_UNICODE_DIR");
    std::vector<Fields> records;
    for (std::string line; std::getline(file, line);) {
        std::istringstream data(line.substr(0, line.find('#')));
        Fields fields;
        for (std::string field; std::getline(data >> std::ws, field, ';');)
            fields.push_back(field.substr(0, field.find_last_not_of(" \t\r") + 1));
        if (!fields.empty()) records.push_back(std::move(fields));
    }
    REQUIRE_FALSE(records.empty());
    return records;
}

inline Fields words_of(const std::string& field) {
    std::istringstream stream(field);
    Fields words;
    for (std::string word; stream >> word;) words.push_back(word);
    return words;
}

inline char32_t from_hex(const std::string& digits) { return static_cast<char32_t>(std::stoul(digits, nullptr, 16)); }

/// The first and last of "0041..005A" or "0041".
inline std::pair<char32_t, char32_t> range_from_hex(const std::string& field) {
    return {from_hex(field), from_hex(field.substr(field.rfind('.') + 1))};
}

inline std::u32string text_from_hex(const std::string& field) {
    std::u32string text;
    for (const std::string& word : words_of(field)) text += from_hex(word);
    return text;
}

} // namespace test
