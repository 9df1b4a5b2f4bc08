// Defines what api/file.hpp declares.
#pragma once

#include "../api/file.hpp"
#include "../core/file.hpp"
#include "../font/sfnt/directory.hpp"

namespace glyphcache {
inline namespace v0 {

GLYPHCACHE_API Result<void> FileBytes::read(TextView path) { return detail::read_file(path, bytes_); }

GLYPHCACHE_API Result<int> count_faces(Bytes bytes) { return detail::sfnt::faces_in(bytes); }

} // namespace v0
} // namespace glyphcache
