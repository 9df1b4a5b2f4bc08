// Where pictures can be put off, draws all the layers of a letter or none, so that no outline shows without its fill.
#pragma once

#include "../core/sort.hpp"
#include "emitter.hpp"
#include "stamper.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A visitor of LayerWalk that passes all on to an Emitter, but for the letters that are put off.
class WholeLetters {
public:
    WholeLetters(const Easel& easel, Emitter& emitter)
        : easel_(easel), emitter_(emitter), put_off_(easel.fonts.allocator()) {}

    /// Fetches the pictures that the options show, a letter at a time and in the text's order.
    Result<void> fetch(const Layout& layout, Point origin, const DrawValues& options) {
        const Allocator& allocator = put_off_.allocator();
        Vector<Request> requests(allocator);
        Vector<Ranked> by_letter(allocator);
        const auto gather = [&](const Stamp& stamp) {
            if (options.culls() && is_hidden(stamp)) return;
            by_letter.push_back(
                {letter_of(stamp.item, stamp.request.is_bar()), static_cast<std::uint32_t>(requests.size())});
            requests.push_back(stamp.request);
        };
        GLYPHCACHE_TRY(Stamper::walk(easel_.fonts, layout, easel_.store.target(), Stamper::Phases::as_placed, gather,
                                     origin, options));
        Vector<Ranked> spare(allocator);
        sort_by_rank(by_letter, spare);

        Vector<Request> layers(allocator);
        for (std::size_t at = 0; at < by_letter.size(); layers.clear()) {
            const std::uint32_t letter = by_letter[at].rank;
            while (at < by_letter.size() && by_letter[at].rank == letter)
                layers.push_back(requests[by_letter[at++].index]);
            const Store::Letter fetched = easel_.store.fetch_letter(easel_.fonts, layers);
            if (fetched.is_whole) {
                made_ += fetched.made;
            } else {
                put_off_.push_back(letter);
                deferred_ += layers.size();
            }
        }
        easel_.tables.follow(easel_.store);
        return {};
    }

    /// The pictures that fetch() made, and those of the letters that it put off.
    [[nodiscard]] std::size_t made() const { return made_; }
    [[nodiscard]] std::size_t deferred() const { return deferred_; }

    void begin_layer() {
        next_ = 0;
        emitter_.begin_layer();
    }

    Result<void> choose(const Brush& brush) { return emitter_.choose(brush); }

    std::size_t add_glyphs(const Layout& layout, const GlyphStretch& stretch) {
        for (std::size_t item = stretch.first; item < stretch.end; ++item) {
            GlyphStretch whole = stretch;
            whole.first = item;
            while (item < stretch.end && !is_put_off(letter_of(item, false))) ++item;
            whole.end = item;
            emitter_.add_glyphs(layout, whole);
        }
        return stretch.end;
    }

    bool add_bar(const Bar& bar) { return is_put_off(letter_of(bar.item, true)) || emitter_.add_bar(bar); }

private:
    /// The bars that end at an item count as one more letter, after its glyph.
    static std::uint32_t letter_of(std::size_t item, bool is_bar) {
        return static_cast<std::uint32_t>(2 * item) + is_bar;
    }

    bool is_hidden(const Stamp& stamp) {
        const Rect picture = easel_.store.rect_of(easel_.fonts, stamp.request);
        return picture.empty() ||
               emitter_.culling().hides(scaled(stamp.box_of(picture), 1 / easel_.store.target().scale));
    }

    /// Within a layer, letters are asked about in their order.
    bool is_put_off(std::uint32_t letter) {
        while (next_ < put_off_.size() && put_off_[next_] < letter) ++next_;
        return next_ < put_off_.size() && put_off_[next_] == letter;
    }

    const Easel& easel_;
    Emitter& emitter_;
    Vector<std::uint32_t> put_off_; // ascending
    std::size_t next_ = 0;
    std::size_t made_ = 0;
    std::size_t deferred_ = 0;
};

/// An AddLayoutFn, for options without a cursor. A text whose pictures are all ready costs what it always does.
inline Result<DrawReport> add_whole_letters(const Easel& easel, QuadBuffer& out, const Layout& layout, Point origin,
                                            const DrawValues& options, Vector<EntryId>* used) {
    Store& store = easel.store;
    const std::size_t first = out.size();
    const std::size_t first_used = used ? used->size() : 0;
    const Store::RequestCounts before = store.request_counts();
    Emitter hopeful(easel, out, options, used, When::if_ready);
    GLYPHCACHE_TRY(hopeful.add_layout(layout, origin));
    if (hopeful.report().cursor.done()) return hopeful.report();
    out.truncate(first);
    if (used) used->truncate(first_used);
    store.set_request_counts(before);

    Emitter emitter(easel, out, options, used);
    WholeLetters letters(easel, emitter);
    GLYPHCACHE_TRY(letters.fetch(layout, origin, options));
    GLYPHCACHE_TRY(LayerWalk<WholeLetters>(easel.fonts, layout, store.target().scale, origin, options, letters).run());
    // The emitter has met the new pictures as hits, and the deferred ones not at all.
    Store::RequestCounts counts = store.request_counts();
    counts.hits -= lesser<std::uint64_t>(letters.made(), counts.hits - before.hits);
    counts.misses += letters.made() + letters.deferred();
    store.set_request_counts(counts);
    DrawReport report = emitter.report();
    report.deferred += letters.deferred();
    return report;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
