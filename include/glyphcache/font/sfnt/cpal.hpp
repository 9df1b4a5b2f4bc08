// One palette of `CPAL`.
#pragma once

#include "directory.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class Palette {
public:
    GLYPHCACHE_COLD Result<void> open(Reader cpal, std::uint32_t index) {
        const std::uint64_t first = cpal.u16(12 + 2 * index);
        entries_ = cpal.from(cpal.u32(8)).part(4 * first, 4 * std::uint64_t{cpal.u16(2)});
        if (!cpal.has(0, 12) || (entries_.empty() && cpal.u16(2) != 0)) return damaged_table("CPAL", "is cut short");
        return {};
    }

    GLYPHCACHE_NOINLINE Fault look_up(std::uint32_t entry, ColourStop& stop) const {
        stop.takes_text_colour = entry == 0xFFFF;
        if (stop.takes_text_colour) return nullptr;
        const Bytes bgra = entries_.part(4 * std::uint64_t{entry}, 4).bytes();
        if (bgra.empty()) return "a layer has a colour that 'CPAL' lacks";
        stop.colour = {bgra[2], bgra[1], bgra[0], bgra[3]};
        return nullptr;
    }

private:
    Reader entries_;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
