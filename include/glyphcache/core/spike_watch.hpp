// Tells when working memory has stayed far larger than the work needs.
#pragma once

#include "../api/detail/maths.hpp"

#include <utility>

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Decides when working memory that one large task has grown is given back: at once if it is huge, and otherwise when
/// some frames have passed with no call that needed a good part of it.
class SpikeWatch {
public:
    static constexpr std::size_t modest = std::size_t{256} << 10;
    static constexpr std::size_t huge = std::size_t{32} << 20;

    void note_need(std::size_t bytes) { needed_ = greater(needed_, bytes); }

    bool should_release_after_frame(std::size_t held) {
        idle_frames_ = held > modest && std::exchange(needed_, 0) < held / 8 ? idle_frames_ + 1 : 0;
        return idle_frames_ >= 4;
    }

private:
    std::size_t needed_ = 0;
    unsigned idle_frames_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
