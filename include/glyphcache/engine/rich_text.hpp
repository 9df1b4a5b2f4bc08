// The members of StyledText.
#pragma once

#include "../api/rich_text.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API StyledText& StyledText::add(TextView piece) {
    char encoded[4];
    for (std::size_t at = 0; at < piece.size();) bytes_.append({encoded, detail::encode_utf8(piece.next(at), encoded)});
    return *this;
}

GLYPHCACHE_API StyledText& StyledText::add(TextView piece, const Style& style) {
    const std::size_t begin = bytes_.size();
    add(piece);
    spans_.push_back({begin, bytes_.size(), style});
    return *this;
}

} // namespace v0
} // namespace glyphcache
