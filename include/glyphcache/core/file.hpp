// Reads a whole file.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/limits.hpp"
#include "../api/result.hpp"
#include "../api/text_view.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A copy in UTF-8 with a terminating zero.
GLYPHCACHE_COLD inline Vector<char> to_c_string(TextView text, const Allocator& allocator) {
    Vector<char> out(allocator);
    if (text.unit_bytes() == 1) {
        out.append({static_cast<const char*>(text.data()), text.size()}); // a POSIX path need not be valid UTF-8
    } else {
        char bytes[4];
        for (std::size_t at = 0; at < text.size();) out.append({bytes, encode_utf8(text.next(at), bytes)});
    }
    out.push_back('\0');
    return out;
}

GLYPHCACHE_COLD inline std::FILE* open_for_reading(const Vector<char>& path) {
#ifdef _WIN32
    // fopen would read the path in the system's code page.
    const TextView text(path.data(), path.size());
    Vector<wchar_t> wide(path.allocator());
    for (std::size_t at = 0; at < text.size();) {
        const char32_t codepoint = text.next(at);
        if (codepoint > 0xFFFF) wide.push_back(static_cast<wchar_t>(0xD7C0 + (codepoint >> 10)));
        wide.push_back(static_cast<wchar_t>(codepoint > 0xFFFF ? 0xDC00 + (codepoint & 0x3FF) : codepoint));
    }
    std::FILE* file = nullptr;
    return _wfopen_s(&file, wide.data(), L"rb") == 0 ? file : nullptr;
#else
    return std::fopen(path.data(), "rb");
#endif
}

GLYPHCACHE_COLD inline Error unreadable_file(const char* path) {
#ifdef _MSC_VER
#pragma warning(suppress : 4996)
#endif
    return {Errc::file_unreadable, "cannot read the file (%s): %s", std::strerror(errno), path};
}

GLYPHCACHE_COLD inline Result<void> read_all(std::FILE* file, const char* path, Vector<std::uint8_t>& bytes) {
    // A folder opens, and claims a huge size; only a read tells.
    if (std::fgetc(file) == EOF && std::ferror(file) != 0) return unreadable_file(path);
    const long size = std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : -1;
    if (size < 0 || std::fseek(file, 0, SEEK_SET) != 0) return unreadable_file(path);
    if (static_cast<unsigned long>(size) > limits::file_bytes) {
        return Error(Errc::limit_exceeded, "the file is larger than the limit of %zu bytes: %s", limits::file_bytes,
                     path);
    }
    bytes.resize_unwritten(static_cast<std::size_t>(size));
    if (size != 0) bytes.truncate(std::fread(bytes.data(), 1, bytes.size(), file));
    if (std::ferror(file) != 0) return unreadable_file(path);
    return {};
}

/// Replaces the contents of `bytes`. The path is Unicode on Windows too.
GLYPHCACHE_COLD inline Result<void> read_file(TextView path, Vector<std::uint8_t>& bytes) {
    const Vector<char> name = to_c_string(path, bytes.allocator());
    if (std::strlen(name.data()) + 1 != name.size())
        return Error(Errc::invalid_value, "the path holds a zero character, after: %s", name.data());
    std::FILE* file = open_for_reading(name);
    if (!file) return unreadable_file(name.data());
    Result<void> result = read_all(file, name.data(), bytes);
    std::fclose(file);
    return result;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
