// Long runs. $GLYPHCACHE_MODEL_STEPS and $GLYPHCACHE_SOAK_FRAMES make them longer.
#include "support/jobs.hpp"
#include "support/pattern_source.hpp"

#include <glyphcache/engine/cache_state.hpp>

#include <cmath>
#include <memory>
#include <random>

namespace {

using namespace test;

long length_of_run(const char* variable, long usual) {
    const char* value = std::getenv(variable);
    return value ? std::atol(value) : usual;
}

/// The least helpful GPU: it writes uploads at once, and may sample any quad until its frame has left flight.
class Model {
public:
    explicit Model(unsigned seed) : random_(seed), in_flight_(pick(4)) {
        must(cache_.set_frames_in_flight(static_cast<int>(in_flight_)));
        const auto gutter = static_cast<int>(pick(3));
        const gc::Page pages[] = {gc::Page(96, 80).region({9, 5, 70, 66}).max_pages(1 + static_cast<int>(pick(3))),
                                  gc::Page(32, 32).max_size(128, 64)};
        const unsigned kinds = 1 + pick(3);
        if ((kinds & 1U) != 0) must(cache_.add_page(gc::Page(pages[pick(2)]).gutter(gutter)));
        if ((kinds & 2U) != 0)
            must(cache_.add_page(gc::Page(pages[pick(2)]).gutter(gutter).format(gc::PixelFormat::a8)));
        for (unsigned slot = 0; slot < 3; ++slot) load_font(slot);
    }

    /// What went wrong, or null.
    const char* step() {
        const unsigned choice = pick(1000);
        if (choice < 310)
            draw();
        else if (choice < 396)
            work_on_jobs();
        else if (choice < 400)
            set_flush_budget();
        else if (choice < 480)
            update_text(retained_[pick(3)]);
        else if (choice < 730)
            flush();
        else if (choice < 935)
            end_frame();
        else if (choice < 950)
            look_for_pinned(pick(2));
        else if (choice < 960)
            load_font(pick(3));
        else if (choice < 965)
            static_cast<void>(cache_.fonts().unload(fonts_[pick(3)].font));
        else if (choice < 971)
            static_cast<void>(gc::prewarm(cache_, random_line().text, style_of(random_line())));
        else if (choice < 975)
            pin(pick(2));
        else if (choice < 979)
            unpin(pick(2));
        else if (choice < 980)
            clear();
        else if (choice < 984)
            lose_device();
        else if (choice < 988)
            finish_gpu();
        else if (choice < 994)
            must(cache_.set_scale(pick(2) == 0 ? 1.0F : 2.0F));
        else
            cache_.set_budget(pick(3) == 0 ? 4 : 0);
        return fault_;
    }

    std::size_t quads_checked = 0;
    std::size_t moves = 0;
    std::size_t pins_checked = 0;
    std::size_t painted_by_jobs = 0;

private:
    struct Line {
        std::string text;
        unsigned font = 0;
        float size = 4;
        gc::Colour colour;
        gc::ColourMode mode = gc::ColourMode::automatic;
    };
    struct Texture {
        gc::Image image;
        std::uint32_t generation;
    };
    struct Drawn {
        gc::Quad quad;
        unsigned version;
        gc::GlyphId glyph;
        float size_px;
        gc::Colour colour;
        unsigned frame;
        std::shared_ptr<Texture> texture; // null until it is submitted
    };
    struct Loaded {
        gc::Font font;
        unsigned version = 0;
    };
    struct Pinned {
        Line line;
        unsigned version;
        float scale;
    };
    struct Retained {
        gc::Text text;
        Line line;
    };

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    void load_font(unsigned slot) {
        const char name[] = {static_cast<char>('a' + slot), '\0'};
        ++versions_;
        fonts_[slot] = {add_pattern(cache_.fonts(), name, versions_).font, versions_};
    }

    Line random_line() {
        Line line{std::string(1 + pick(6), ' '), pick(3), static_cast<float>(2U << pick(4)),
                  gc::Colour::rgb(0x102030U << pick(3)), static_cast<gc::ColourMode>(pick(3))};
        for (char& letter : line.text) letter = static_cast<char>('a' + pick(9));
        return line;
    }
    [[nodiscard]] gc::Style style_of(const Line& line) const {
        return gc::Style(fonts_[line.font].font, line.size).colour(line.colour).colour_mode(line.mode);
    }

    void note(const Line& line, const gc::AnyBatch& batch, const gc::Result<gc::DrawReport>& report) {
        if (report.ok() != cache_.fonts().contains(fonts_[line.font].font))
            fault_ = "drawing failed, or worked with a stale font";
        if (report && batch.quad_count() + report->dropped + report->deferred != line.text.size())
            fault_ = "a glyph vanished unreported";
        batch.for_each_quad([&](const gc::Quad& quad) {
            const gc::GlyphId glyph = static_cast<unsigned char>(line.text.at(
                static_cast<std::size_t>(std::lround(quad.box.left / line.size / PatternSource::advance_ems))));
            drawn_.push_back(
                {quad, fonts_[line.font].version, glyph, line.size * cache_.scale(), line.colour, frame_, nullptr});
        });
    }

    void draw() {
        const Line line = random_line();
        batch_.clear();
        const unsigned way = pick(4);
        const gc::DrawOptions options = way == 0 ? gc::DrawOptions().reveal(100) : gc::DrawOptions();
        note(line, batch_,
             way == 1 ? gc::draw_cached(cache_, batch_, line.text, {}, style_of(line))
                      : gc::draw(cache_, batch_, line.text, {}, style_of(line), options));
    }

    void update_text(Retained& retained) {
        if (pick(10) == 0) retained.line = random_line();
        retained.text.set_text(retained.line.text);
        retained.text.set_style(style_of(retained.line));
        note(retained.line, retained.text.batch(), retained.text.update(cache_, {}));
    }

    void pin(unsigned set) {
        const Line line = random_line();
        const auto report =
            gc::prewarm(cache_, line.text, style_of(line), gc::PrewarmOptions().pin(static_cast<int>(set)));
        if (report && report->evicted != 0) fault_ = "a pinned set reports a loss";
        if (report && report->dropped == 0 && (report->deferred == 0 || finish_all_jobs()))
            pinned_[set].push_back({line, fonts_[line.font].version, cache_.scale()});
    }

    /// Jobs stay out for any number of steps, and come back in any order or never.
    void work_on_jobs() {
        const unsigned choice = pick(40);
        if (choice < 2) return cache_.use_jobs(choice == 0);
        if (choice < 20 || jobs_.empty()) {
            if (gc::PaintJob job = cache_.take_job(1 + pick(12))) jobs_.push_back(std::move(job));
            return;
        }
        std::swap(jobs_.back(), jobs_[pick(static_cast<unsigned>(jobs_.size()))]);
        if (choice < 26) return jobs_.back().run();
        if (choice < 38) painted_by_jobs += must(cache_.finish_job(std::move(jobs_.back()))).quads;
        jobs_.pop_back();
    }

    /// False if a picture found no room.
    bool finish_all_jobs() {
        std::size_t dropped = finish_jobs(cache_, std::exchange(jobs_, {})).dropped;
        while (gc::PaintJob job = cache_.take_job()) dropped += must(cache_.finish_job(std::move(job))).dropped;
        if (cache_.statistics().pending != 0) fault_ = "a picture is pending with no job left";
        return dropped == 0;
    }

    void set_flush_budget() {
        flush_budget_ = pick(2) == 0 ? 0 : 300U << pick(5);
        must(cache_.set_flush_budget(flush_budget_));
        may_pass_flush_budget_ = true;
    }

    void look_for_pinned(unsigned set) {
        for (const auto& [line, version, scale] : pinned_[set]) {
            if (version != fonts_[line.font].version || scale != cache_.scale()) continue;
            const std::uint64_t misses = cache_.statistics().misses;
            pins_checked += gc::prewarm(cache_, line.text, style_of(line)).ok();
            if (cache_.statistics().misses != misses) fault_ = "a pinned glyph was evicted";
        }
    }

    void unpin(unsigned set) {
        look_for_pinned(set);
        must(cache_.unpin(static_cast<int>(set)));
        pinned_[set].clear();
    }

    void clear() {
        cache_.clear();
        for (std::vector<Pinned>& set : pinned_) set.clear();
        if (cache_.statistics().glyphs != 0) fault_ = "a cleared cache holds glyphs";
    }

    /// Where each entry lies, by id; empty if it is unused.
    std::vector<std::pair<gc::PageId, gc::Rect>> places() {
        const gc::detail::Store& store = state_of(cache_).store();
        std::vector<std::pair<gc::PageId, gc::Rect>> all(store.entry_end());
        for (gc::detail::EntryId id = 1; id < all.size(); ++id) {
            if (store.room().entries()[id].used()) all[id] = {store.page_of(id), store.texture_rect(id)};
        }
        return all;
    }

    bool upload(const gc::Upload& region) {
        if (intersection(region.rect, cache_.page(region.page).region) != region.rect)
            fault_ = "an upload left its region";
        if (pick(8) == 0) return false;
        textures_.resize(cache_.page_count());
        std::shared_ptr<Texture>& texture = textures_[region.page];
        if (!texture || texture->generation != region.generation) {
            texture =
                std::make_shared<Texture>(Texture{blank_image(region.texture_size, region.format), region.generation});
            std::memset(texture->image.view().pixels, 0xA5,
                        texture->image.view().pitch * static_cast<std::size_t>(region.texture_size.height));
        }
        gc::detail::copy_pixels(region.image(), texture->image.view().part(region.rect));
        return true;
    }

    /// Textures change nowhere else, so checking here checks every step.
    void flush() {
        const gc::FlushReport report =
            cache_.flush([&](const gc::Upload& region) { return upload(region); },
                         gc::FlushOptions().whole_region(flush_budget_ == 0 && pick(8) == 0));
        const bool complete = report.complete();
        if (flush_budget_ != 0 && report.bytes > flush_budget_ && !may_pass_flush_budget_)
            fault_ = "a flush is past its budget";
        may_pass_flush_budget_ &= !complete;
        for (Drawn& drawn : drawn_) {
            if (complete && !drawn.texture && drawn.frame == frame_) drawn.texture = textures_.at(drawn.quad.page);
            if (drawn.texture && !shows_its_glyph(drawn)) fault_ = "a live quad samples something else than its glyph";
        }
    }

    bool shows_its_glyph(const Drawn& drawn) {
        ++quads_checked;
        const gc::ImageView texture = drawn.texture->image.view();
        const gc::Rect rect = drawn.quad.source();
        if (drawn.quad.texture_size != texture.size() ||
            rect.size() != PatternSource::size_of(drawn.glyph, drawn.size_px))
            return false;
        const bool mask = gc::is_mask(texture.format);
        const int gutter = state_of(cache_).store().room().atlas()[drawn.quad.page].values.gutter;
        for (int y = -gutter; y < rect.height + gutter; ++y) {
            for (int x = -gutter; x < rect.width + gutter; ++x) {
                const std::uint8_t* texel = texture.at(rect.x + x, rect.y + y);
                const bool inside = x >= 0 && y >= 0 && x < rect.width && y < rect.height;
                if (texel[mask ? 0 : 3] != (inside ? PatternSource::pixel(drawn.version, drawn.glyph, x, y) : 0))
                    return false;
                if ((mask ? 255 : texel[1]) * drawn.quad.colour.g != 255 * drawn.colour.g) return false;
            }
        }
        return true;
    }

    void end_frame() {
        const auto before = places();
        cache_.end_frame();
        const auto after = places();
        for (std::size_t id = 0; id < before.size(); ++id)
            moves += !after[id].second.empty() && after[id] != before[id];
        ++frame_;
        drawn_.erase(std::remove_if(drawn_.begin(), drawn_.end(),
                                    [&](const Drawn& drawn) { return frame_ - drawn.frame > in_flight_; }),
                     drawn_.end());
    }

    void lose_device() {
        cache_.invalidate();
        may_pass_flush_budget_ = true;
        textures_.clear();
        for (Drawn& drawn : drawn_) drawn.texture = nullptr;
    }

    void finish_gpu() {
        cache_.gpu_finished();
        drawn_.clear();
    }

    std::mt19937 random_;
    unsigned in_flight_;
    gc::Cache cache_;
    gc::Batch batch_;
    Loaded fonts_[3];
    Retained retained_[3];
    std::vector<Pinned> pinned_[2];
    std::vector<gc::PaintJob> jobs_;
    std::size_t flush_budget_ = 0;
    bool may_pass_flush_budget_ = false; // to send what quads of this frame show
    unsigned versions_ = 0;
    unsigned frame_ = 0;
    std::vector<std::shared_ptr<Texture>> textures_;
    std::vector<Drawn> drawn_;
    const char* fault_ = nullptr;
};

TEST_CASE("under random operations, every live quad samples exactly its glyph") {
    constexpr long steps_in_a_run = 2000;
    const long runs = length_of_run("GLYPHCACHE_MODEL_STEPS", 40000) / steps_in_a_run;
    std::size_t quads = 0;
    std::size_t moves = 0;
    std::size_t pins = 0;
    std::size_t by_jobs = 0;
    for (long seed = 0; seed < runs; ++seed) {
        Model model(static_cast<unsigned>(seed));
        const char* fault = nullptr;
        long step = 0;
        while (!fault && step++ < steps_in_a_run) fault = model.step();
        if (fault) FAIL_CHECK(std::string(fault) << " with seed " << seed << " at step " << step);
        quads += model.quads_checked;
        moves += model.moves;
        pins += model.pins_checked;
        by_jobs += model.painted_by_jobs;
    }
    CHECK(quads > static_cast<std::size_t>(runs * steps_in_a_run / 2));
    CHECK(moves > static_cast<std::size_t>(10 * runs));
    CHECK(by_jobs > static_cast<std::size_t>(10 * runs));
    CHECK(pins > static_cast<std::size_t>(runs));
    if (runs > 100)
        MESSAGE((runs * steps_in_a_run) << " operations, " << moves << " moves, " << by_jobs << " pictures from jobs; "
                                        << quads << " quads and " << pins << " pinned lines checked");
}

/// Scenes of random glyphs that need a known part of the atlas.
class Soak {
public:
    Soak(int in_flight, int pages, const gc::Allocator& allocator)
        : cache(allocator), random_(static_cast<unsigned>(in_flight)), texels_(160 * 160 * pages) {
        font_ = load(cache.fonts(), dejavu_sans());
        must(cache.fonts().add_fallback(font_, load(cache.fonts(), noto_cjk())));
        for (int page = 0; page < pages; ++page) must(cache.add_page(gc::Page(160, 160)));
        must(cache.set_frames_in_flight(in_flight));
    }

    /// Keeps some of the last scene, which is what scatters glyphs, and fills up to under half of the atlas.
    void next_scene() {
        const unsigned keep = pick(4);
        glyphs_.erase(std::remove_if(glyphs_.begin(), glyphs_.end(), [&](const Wanted&) { return pick(4) >= keep; }),
                      glyphs_.end());
        long room = texels_ * (5 + static_cast<long>(pick(45))) / 100;
        for (const Wanted& glyph : glyphs_) room -= glyph.texels;
        const unsigned largest = pick(3) == 0 ? 70 : 14;
        for (;;) {
            static constexpr char32_t scripts[] = {'A', 0x3B1, 0x430, 0x4E00};
            Wanted glyph{
                {scripts[pick(4)] + pick(24)},
                gc::Style(font_, 6 + static_cast<float>(pick(8 * largest)) / 8).colour(gc::Colour::rgb(pick(1U << 24))),
                0};
            must(layout_.lay_out(cache.fonts(), glyph.text, glyph.style));
            const gc::Box ink = must(gc::ink_bounds(cache.fonts(), layout_));
            glyph.texels = std::lround((ink.width() + 2) * (ink.height() + 2));
            if ((room -= glyph.texels) < 0) return;
            glyphs_.push_back(glyph);
        }
    }

    bool frame_is_whole() {
        bool whole = true;
        batch_.clear();
        for (const Wanted& glyph : glyphs_)
            whole &= must(gc::draw(cache, batch_, glyph.text, {}, glyph.style)).complete();
        cache.end_frame();
        return whole;
    }

    unsigned pick(unsigned count) { return static_cast<unsigned>(random_() % count); }

    gc::Cache cache;

private:
    struct Wanted {
        std::u32string text;
        gc::Style style;
        long texels;
    };

    std::mt19937 random_;
    long texels_;
    gc::Font font_;
    gc::Batch batch_;
    gc::TextLayout layout_;
    std::vector<Wanted> glyphs_;
};

TEST_CASE("in a long run memory stays flat, and a repeated frame that needs under half of the atlas becomes whole") {
    const long frames = length_of_run("GLYPHCACHE_SOAK_FRAMES", 4000) / 4;
    for (int in_flight = 0; in_flight < 4; ++in_flight) {
        CountingHeap heap;
        Soak soak(in_flight, in_flight == 1 ? 2 : 1, heap.allocator());
        long incomplete = 0;
        long late = 0;
        std::size_t memory[2] = {};
        for (long frame = 0; frame < frames;) {
            soak.next_scene();
            // Some scenes pass at once, so that a repack is often under way when the next begins.
            for (int shown = 1, times = soak.pick(3) == 0 ? 1 : in_flight + 3; shown <= times; ++shown, ++frame) {
                const bool whole = soak.frame_is_whole();
                incomplete += !whole;
                late += !whole && shown >= in_flight + 2;
                // Until a scene is whole, the cache also keeps the pictures that are waiting for a place.
                if (whole) memory[2 * frame > frames] = std::max(memory[2 * frame > frames], heap.bytes);
            }
        }
        CHECK(late == 0);
        CHECK(incomplete > 0);
        CHECK(memory[1] <= memory[0] + memory[0] / 20);
        if (frames > 10000)
            MESSAGE(in_flight << " in flight: " << incomplete << " of " << frames << " frames dropped a glyph; bytes "
                              << memory[0] << ", then " << memory[1]);
    }
}

} // namespace
