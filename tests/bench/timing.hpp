// Times pieces of work against each other on a noisy machine, and lists them as rows. It knows nothing of glyphcache.
#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench {

/// How long a row is timed for, at least. --quick lowers both.
inline double row_ns = 1e9;
inline std::size_t row_rounds = 7;

/// Nanoseconds of this thread's processor time, which other programs disturb less than they do the clock.
inline double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

/// Makes the compiler believe that the memory is read.
inline void consume(const void* output) { asm volatile("" : : "r"(output) : "memory"); }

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
    for (const double start = now(); times[0].size() < row_rounds || now() - start < row_ns;) {
        for (std::size_t i = 0; i < samples.size(); ++i) times[i].push_back(samples[i]());
    }
    std::vector<double> result(times.size());
    std::transform(times.begin(), times.end(), result.begin(), median);
    return result;
}

/// Ours and then each peer, of which the fastest counts. An empty sample is an absent peer; with none, the time is 0.
struct Timing {
    explicit Timing(std::vector<Sample> samples) {
        samples.erase(std::remove(samples.begin(), samples.end(), nullptr), samples.end());
        const std::vector<double> times = medians(samples);
        ours_ns = times[0];
        if (times.size() > 1) peer_ns = *std::min_element(times.begin() + 1, times.end());
    }
    double ours_ns = 0;
    double peer_ns = 0;
    std::string remark;
};

struct Row {
    std::string name;
    const char* unit;
    const char* peer;
    double target; ///< how many times as fast as the peer; for a cliff, how many times as slow at most
    std::function<Timing()> run;
};

/// A table of rows, or a report that prints itself.
struct Section {
    std::string name;
    std::vector<Row> rows;
    void (*report)() = nullptr;
};

/// Each file adds its own, so that any of the files make a program with main.cpp.
inline std::multimap<int, Section> sections;

/// Sections run in the order of their `place`.
inline bool add_section(int place, Section section) {
    sections.emplace(place, std::move(section));
    return true;
}

} // namespace bench
