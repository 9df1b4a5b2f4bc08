// glyphcache-bench [--quick] [--json] [--list] [NAME...]: our time against each peer's.
// A NAME is a section, a row, a row without its ".font", or a pattern such as 'clip_*' or '*.noto'.
#include "timing.hpp"

#include <fnmatch.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <set>

namespace {

bool matches(const std::string& pattern, const std::string& name) {
    return fnmatch(pattern.c_str(), name.c_str(), 0) == 0 || pattern == name.substr(0, name.find('.'));
}

/// Takes out of the sections what no name asks for. Returns the names that ask for nothing.
std::set<std::string> keep_only(const std::set<std::string>& names) {
    std::set<std::string> unused = names;
    const auto is_wanted = [&](const std::string& section, const std::string& row) {
        bool wanted = names.empty();
        for (const std::string& name : names) {
            if (name != section && !matches(name, row)) continue;
            wanted = true;
            unused.erase(name);
        }
        return wanted;
    };
    for (auto& entry : bench::sections) {
        bench::Section& section = entry.second;
        const auto is_unwanted = [&](const bench::Row& row) { return !is_wanted(section.name, row.name); };
        section.rows.erase(std::remove_if(section.rows.begin(), section.rows.end(), is_unwanted), section.rows.end());
        if (!is_wanted(section.name, section.name)) section.report = nullptr;
    }
    return unused;
}

nlohmann::ordered_json run(const bench::Section& section, const bench::Row& row, bool prints) {
    const bench::Timing timing = row.run();
    const bool is_cliff = section.name == "cliffs";
    const double ratio = is_cliff ? timing.ours_ns / timing.peer_ns : timing.peer_ns / timing.ours_ns;
    const bool missed = is_cliff ? ratio > row.target : ratio < row.target;
    if (prints) {
        const char* verdict = timing.peer_ns == 0 ? " (absent)" : missed ? " (MISSED)" : "";
        std::printf("%-24s %-10s %10.2f %10.2f %7.2f %7.2f  %s%s%s%s\n", row.name.c_str(), row.unit, timing.ours_ns,
                    timing.peer_ns, ratio, row.target, row.peer, timing.remark.empty() ? "" : "; ",
                    timing.remark.c_str(), verdict);
        std::fflush(stdout);
    }
    nlohmann::ordered_json result = {{"section", section.name},
                                     {"ours_ns", timing.ours_ns},
                                     {"peer_ns", timing.peer_ns},
                                     {"ratio", ratio},
                                     {"target", row.target}};
    if (timing.peer_ns == 0) result["absent"] = row.peer;
    if (!timing.remark.empty()) result["remark"] = timing.remark;
    return result;
}

} // namespace

int main(int argc, char** argv) {
    std::set<std::string> names(argv + 1, argv + argc);
    const bool json = names.erase("--json") != 0;
    const bool list = names.erase("--list") != 0;
    if (names.erase("--quick") != 0) {
        bench::row_ns = 0.15e9;
        bench::row_rounds = 3;
    }
    if (const std::set<std::string> unused = keep_only(names); !unused.empty()) {
        std::fprintf(stderr, "there is no row or section named %s; --list shows them\n", unused.begin()->c_str());
        return 1;
    }

    nlohmann::ordered_json report = nlohmann::ordered_json::object();
    for (const auto& [place, section] : bench::sections) {
        if (list) {
            if (section.report) std::puts(section.name.c_str());
            for (const bench::Row& row : section.rows) std::printf("%s %s\n", section.name.c_str(), row.name.c_str());
            continue;
        }
        if (!json && !section.rows.empty()) {
            const bool is_cliff = section.name == "cliffs";
            std::printf("\n%-24s %-10s %10s %10s %7s %7s  %s\n", section.name.c_str(), "ns for one", "ours", "peer",
                        is_cliff ? "slower" : "faster", is_cliff ? "at most" : "target", "peer");
        }
        for (const bench::Row& row : section.rows) report[row.name] = run(section, row, !json);
        if (!json && section.report) section.report();
    }
    if (json) std::puts(report.dump(2).c_str());
}
