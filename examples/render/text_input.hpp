// The text, from --text or --text-file. Its bytes are never changed, so that offsets count from the file's start.
#pragma once

#include "../common/command_line.hpp"
#include "../common/or_throw.hpp"
#include "arguments.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

inline void complain(const std::string& message) { std::fprintf(stderr, "glyphcache-render: %s\n", message.c_str()); }

/// A pipe has no size to ask for, so the limit is checked while reading.
inline std::string read_text_file(const std::string& path) {
    const auto failure = [&](const std::string& why) { return std::runtime_error("--text-file " + path + ": " + why); };
    const auto close = [](std::FILE* opened) { std::fclose(opened); };
    const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : open_file(path, "rb"), close);
    if (!file) throw failure(std::strerror(errno));
    std::string text;
    char block[1 << 16];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file.get())) {
        if (text.size() + count > gc::limits::text_units)
            throw failure("it is longer than the limit of " + std::to_string(gc::limits::text_units) + " bytes");
        text.append(block, count);
    }
    if (std::ferror(file.get()) != 0) throw failure(std::strerror(errno));

    using namespace std::string_view_literals;
    // The mark of UTF-32 LE begins with that of UTF-16 LE.
    constexpr std::pair<std::string_view, const char*> marks[] = {
        {"\xFF\xFE\0\0"sv, "UTF-32"}, {"\0\0\xFE\xFF"sv, "UTF-32"}, {"\xFF\xFE"sv, "UTF-16"}, {"\xFE\xFF"sv, "UTF-16"}};
    for (const auto& [mark, encoding] : marks) {
        if (text.rfind(mark, 0) == 0)
            throw failure(std::string("its byte-order mark says that it is ") + encoding + ": save it as UTF-8");
    }
    return text;
}

/// The library draws any bytes, but those of another encoding would come out wrong without a word.
inline void warn_unless_utf8(const std::string& text) {
    const gc::TextView view(text);
    for (std::size_t at = 0; at < view.size();) {
        const std::size_t begin = at;
        const char32_t codepoint = view.next(at);
        if (codepoint == 0)
            return complain("warning: byte " + std::to_string(begin) +
                            " is zero: if the text is UTF-16, save it as UTF-8");
        if (codepoint == 0xFFFD && text.compare(begin, 3, "\xEF\xBF\xBD") != 0)
            return complain("warning: the text is not UTF-8 at byte " + std::to_string(begin) +
                            ", which shows as U+FFFD");
    }
}

inline std::string read_text(const Arguments& flags) {
    const auto typed = flags.last("text");
    const auto file = flags.last("text-file");
    if (typed && file) throw std::runtime_error("give --text or --text-file, not both");
    if (!typed && !file) throw std::runtime_error("give a text with --text or --text-file; --help lists all flags");
    std::string text = typed ? typed->text : read_text_file(file->text);
    warn_unless_utf8(text);
    return text;
}
