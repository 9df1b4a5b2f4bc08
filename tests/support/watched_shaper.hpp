// The HarfBuzz shaper, wrapped in one that notes what it is asked.
#pragma once

#include <glyphcache/ext/harfbuzz.hpp>

namespace test {

struct ShaperLog {
    std::vector<glyphcache::Tag> scripts; // one for each run
    std::size_t characters = 0;
    int releases = 0;
};

class WatchedShaper final : public glyphcache::Shaper {
public:
    WatchedShaper(ShaperLog& log, bool repeatable) : log_(log), repeatable_(repeatable) {}

    glyphcache::Result<glyphcache::View<const glyphcache::ShapedGlyph>>
    shape(const glyphcache::ShapingRun& run) override {
        log_.scripts.push_back(run.script);
        log_.characters += run.end - run.begin;
        return inner_->shape(run);
    }
    std::uint8_t resolve_levels(glyphcache::View<const char32_t> text, glyphcache::View<std::uint8_t> levels) override {
        return inner_->resolve_levels(text, levels);
    }
    void order_line(glyphcache::View<const char32_t> line, std::uint8_t level, glyphcache::View<std::uint8_t> levels,
                    glyphcache::View<std::uint32_t> order) override {
        inner_->order_line(line, level, levels, order);
    }
    void forget(std::uint64_t source_id) override { inner_->forget(source_id); }
    [[nodiscard]] bool is_repeatable() const override { return repeatable_ || Shaper::is_repeatable(); }
    void release_memory() override {
        ++log_.releases;
        inner_->release_memory();
    }

private:
    ShaperLog& log_;
    bool repeatable_;
    glyphcache::Owned<Shaper> inner_ = *glyphcache::make_harfbuzz({});
};

inline glyphcache::ShaperId add_watched_shaper(glyphcache::Fonts& fonts, ShaperLog& log, bool repeatable) {
    return *fonts.add_shaper(glyphcache::make_owned<WatchedShaper>({}, log, repeatable));
}

} // namespace test
