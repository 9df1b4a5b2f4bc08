// glyphcache-bench [--json] [ROW...]: our time against each peer's. The row `growth` is how time and memory grow.
#include "harness.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace {

struct Row {
    const char* name;
    bench::Timing (*run)();
    const char* unit;
    const char* peer;
    double target;
};

const Row rows[] = {
    {"hud", bench::hud, "character", "Dear ImGui", 1.5},
    {"page", bench::page, "character", "Dear ImGui", 2},
    {"cjk", bench::cjk, "character", "Dear ImGui", 2},
    {"instances", bench::instances, "character", "Dear ImGui", 3},
    {"retained", bench::retained, "character", "Dear ImGui", 10},
    {"measure_latin", bench::measure_latin, "character", "Dear ImGui", 1},
    {"measure_cjk", bench::measure_cjk, "character", "Dear ImGui", 2},
    {"cold_latin", bench::cold_latin, "glyph", "stb_truetype, FreeType", 1.5},
    {"cold_cjk", bench::cold_cjk, "glyph", "stb_truetype, FreeType", 2},
    {"blur_small", bench::blur_small, "glyph", "exponential blur", 5},
    {"blur_large", bench::blur_large, "glyph", "exponential blur", 2},
    {"software", bench::software, "line", "SDL2_ttf", 6},
};

} // namespace

int main(int argc, char** argv) {
    std::set<std::string> wanted(argv + 1, argv + argc);
    const bool json = wanted.erase("--json") != 0;
    for (const std::string& name : wanted) {
        if (name == "growth" ||
            std::any_of(std::begin(rows), std::end(rows), [&](const Row& row) { return name == row.name; }))
            continue;
        std::fprintf(stderr, "there is no row named %s\n", name.c_str());
        return 1;
    }

    nlohmann::ordered_json report = nlohmann::ordered_json::object();
    if (!json)
        std::printf("%-14s %-10s %10s %10s %7s %7s  %s\n", "row", "ns for one", "ours", "peer", "ratio", "target",
                    "peer");
    for (const Row& row : rows) {
        if (!wanted.empty() && wanted.count(row.name) == 0) continue;
        const bench::Timing timing = row.run();
        const double ratio = timing.peer_ns / timing.ours_ns;
        report[row.name] = {{"ours_ns", timing.ours_ns}, {"peer_ns", timing.peer_ns}, {"ratio", ratio}};
        if (timing.peer_ns == 0) report[row.name]["absent"] = row.peer;
        const char* remark = timing.peer_ns == 0 ? " (absent)" : ratio < row.target ? " (short of the target)" : "";
        if (!json)
            std::printf("%-14s %-10s %10.2f %10.2f %7.2f %7.1f  %s%s\n", row.name, row.unit, timing.ours_ns,
                        timing.peer_ns, ratio, row.target, row.peer, remark);
    }
    if (json)
        std::puts(report.dump(2).c_str());
    else if (wanted.empty() || wanted.count("growth") != 0)
        bench::report_growth();
}
