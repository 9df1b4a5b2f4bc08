// Times two pieces of work against each other on a noisy machine.
#pragma once

#include "support/fonts.hpp"

#include <glyphcache/glyphcache.hpp>

#include <algorithm>
#include <ctime>
#include <functional>

namespace bench {

namespace gc = glyphcache;

/// Nanoseconds of this thread's processor time, which other programs disturb less than they do the clock.
inline double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// Makes the compiler believe that the memory is read.
inline void consume(const void* output) { asm volatile("" : : "r"(output) : "memory"); }

template <class T> T must(gc::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message());
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// Does some work, and returns the nanoseconds that one unit of it took.
using Sample = std::function<double()>;

template <class WorkFn> double time_of(std::size_t units, WorkFn&& work) {
    const double start = now();
    work();
    return (now() - start) / static_cast<double>(units);
}

template <class WorkFn> Sample timed(std::size_t units, WorkFn work) {
    return [units, work]() mutable { return time_of(units, work); };
}

/// The median of each, from rounds in which they take turns, after one that warms them.
inline std::vector<double> medians(const std::vector<Sample>& samples) {
    for (const Sample& sample : samples) sample();
    std::vector<std::vector<double>> times(samples.size());
    for (const double start = now(); times[0].size() < 7 || now() - start < 1e9;) {
        for (std::size_t i = 0; i < samples.size(); ++i) times[i].push_back(samples[i]());
    }
    std::vector<double> result(times.size());
    std::transform(times.begin(), times.end(), result.begin(), median);
    return result;
}

/// Ours and then each peer, of which the fastest counts. With no peer, its time is 0.
struct Timing {
    explicit Timing(const std::vector<Sample>& samples) {
        const std::vector<double> times = medians(samples);
        ours_ns = times[0];
        if (times.size() > 1) peer_ns = *std::min_element(times.begin() + 1, times.end());
    }
    double ours_ns = 0;
    double peer_ns = 0;
};

/// Copies uploads into plain memory, as a driver would.
struct Texture {
    bool operator()(const gc::Upload& upload) {
        const gc::ImageView from = upload.image();
        const auto texel = static_cast<std::size_t>(gc::bytes_per_pixel(upload.format));
        const std::size_t pitch = static_cast<std::size_t>(upload.texture_size.width) * texel;
        bytes.resize(pitch * static_cast<std::size_t>(upload.texture_size.height));
        for (int y = 0; y < from.height; ++y) {
            std::memcpy(&bytes[static_cast<std::size_t>(upload.rect.y + y) * pitch +
                               static_cast<std::size_t>(upload.rect.x) * texel],
                        from.row(y), from.row_bytes());
        }
        return true;
    }
    std::vector<std::uint8_t> bytes;
};

/// A cache with one font and one page.
struct Stage {
    explicit Stage(const std::string& path, const gc::Page& page = gc::Page(2048, 2048).format(gc::PixelFormat::a8),
                   const gc::Allocator& allocator = {})
        : cache(allocator), font(must(cache.fonts().load_file("", path))) {
        must(cache.add_page(page));
    }

    void end_frame() {
        if (!cache.flush(texture).complete()) std::abort();
        cache.end_frame();
    }

    gc::Cache cache;
    gc::Font font;
    Texture texture;
};

Timing hud();
Timing page();
Timing cjk();
Timing instances();
Timing retained();
Timing measure_latin();
Timing measure_cjk();
Timing cold_latin();
Timing cold_cjk();
Timing blur_small();
Timing blur_large();
Timing software();

/// Prints how time and memory grow.
void report_growth();

} // namespace bench
