// Font files: reading one, counting its faces, and the encodings of old ones.
#pragma once

#include "detail/vector.hpp"
#include "result.hpp"
#include "text_view.hpp"
#include "view.hpp"

namespace glyphcache {
inline namespace v0 {

/// Owns the bytes of a file, for a Source of your own. They stay where they are when it is moved.
class FileBytes {
public:
    explicit FileBytes(const Allocator& allocator = {}) : bytes_(allocator) {}

    /// The path is Unicode on Windows too. A file past limits::file_bytes is refused.
    Result<void> read(TextView path);
    /// Takes a copy.
    void assign(Bytes bytes) { bytes_.assign(bytes); }

    [[nodiscard]] Bytes bytes() const { return bytes_; }

private:
    detail::Vector<std::uint8_t> bytes_;
};

/// How many faces a collection (.ttc, .otc) has; 1 for a plain font. FontOptions::face chooses among them.
Result<int> count_faces(Bytes bytes);

/// For a Source of your own: the byte under which a Macintosh `cmap` subtable, with this encoding id and this value in
/// its language field, lists a character. Negative if it has none. An encoding that isn't known has only ASCII.
int macintosh_byte(char32_t codepoint, std::uint32_t encoding, std::uint32_t language);

} // namespace v0
} // namespace glyphcache
