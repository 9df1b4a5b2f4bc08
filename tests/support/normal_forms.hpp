// NFD and NFC as UAX #15 words them. core/unicode_test.cpp holds them to Unicode's own test file.
#pragma once

#include <glyphcache/core/equivalence.hpp>

#include <string>
#include <utility>

namespace test {

inline std::u32string nfd(const std::u32string& text) {
    using namespace glyphcache::detail;
    std::u32string parts;
    for (const char32_t codepoint : text) {
        const auto [first, second] = decompose(codepoint);
        if (first != 0) {
            parts += nfd(second != 0 ? std::u32string{first, second} : std::u32string{first});
        } else {
            parts += codepoint;
        }
    }
    for (std::size_t end = 1; end < parts.size(); ++end) {
        const int kind = combining_class(parts[end]);
        for (std::size_t at = end; kind != 0 && at > 0 && combining_class(parts[at - 1]) > kind; --at)
            std::swap(parts[at - 1], parts[at]);
    }
    return parts;
}

inline std::u32string nfc(const std::u32string& text) {
    using namespace glyphcache::detail;
    std::u32string composed;
    std::size_t starter = std::u32string::npos;
    for (const char32_t codepoint : nfd(text)) {
        const int kind = combining_class(codepoint);
        if (starter < composed.size() && (starter + 1 == composed.size() || combining_class(composed.back()) < kind)) {
            if (const Composite whole = compose(composed[starter], codepoint);
                whole.codepoint != 0 && !whole.excluded) {
                composed[starter] = whole.codepoint;
                continue;
            }
        }
        if (kind == 0) starter = composed.size();
        composed += codepoint;
    }
    return composed;
}

} // namespace test
