// Where pictures can be put off, draws all the layers of a letter or none, so that no outline shows without its fill.
#pragma once

#include "../core/sort.hpp"
#include "emitter.hpp"
#include "stamper.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Fetches a text's pictures a letter at a time, and knows which letters were put off.
class PutOffLetters {
public:
    explicit PutOffLetters(const Easel& easel)
        : easel_(easel), requests_(easel.fonts.allocator()), by_letter_(easel.fonts.allocator()),
          put_off_(easel.fonts.allocator()) {}

    void note(const Stamp& stamp) {
        by_letter_.push_back(
            {letter_of(stamp.item, stamp.request.is_bar()), static_cast<std::uint32_t>(requests_.size())});
        requests_.push_back(stamp.request);
    }

    /// Fetches what was noted, in the text's order.
    void fetch() {
        Vector<Ranked> spare(put_off_.allocator());
        sort_by_rank(by_letter_, spare);
        Vector<Request> layers(put_off_.allocator());
        for (std::size_t at = 0; at < by_letter_.size(); layers.clear()) {
            const std::uint32_t letter = by_letter_[at].rank;
            while (at < by_letter_.size() && by_letter_[at].rank == letter)
                layers.push_back(requests_[by_letter_[at++].index]);
            const Store::Letter fetched = easel_.store.fetch_letter(easel_.fonts, layers);
            if (fetched.is_whole) {
                made_ += fetched.made;
            } else {
                put_off_.push_back(letter);
                deferred_ += layers.size();
            }
        }
        easel_.tables.follow(easel_.store);
    }

    /// The pictures of the letters that were put off.
    [[nodiscard]] std::size_t deferred() const { return deferred_; }

    /// Within a layer, letters are asked about in their order.
    void begin_layer() { next_ = 0; }
    bool holds(std::size_t item, bool is_bar) {
        const std::uint32_t letter = letter_of(item, is_bar);
        while (next_ < put_off_.size() && put_off_[next_] < letter) ++next_;
        return next_ < put_off_.size() && put_off_[next_] == letter;
    }

    /// Mends a report and the store's counts: drawing has met the new pictures as hits, and the deferred ones not at
    /// all.
    [[nodiscard]] Result<DrawReport> counted(Result<DrawReport> report, Store::RequestCounts before) const {
        Store::RequestCounts counts = easel_.store.request_counts();
        counts.hits -= lesser<std::uint64_t>(made_, counts.hits - before.hits);
        counts.misses += made_ + deferred_;
        easel_.store.set_request_counts(counts);
        if (report) report->deferred += deferred_;
        return report;
    }

private:
    /// The bars that end at an item count as one more letter, after its glyph.
    static std::uint32_t letter_of(std::size_t item, bool is_bar) {
        return static_cast<std::uint32_t>(2 * item) + is_bar;
    }

    const Easel& easel_;
    Vector<Request> requests_;
    Vector<Ranked> by_letter_;
    Vector<std::uint32_t> put_off_; // ascending
    std::size_t next_ = 0;
    std::size_t made_ = 0;
    std::size_t deferred_ = 0;
};

/// A visitor of LayerWalk that passes all on to another, but for the letters that are put off.
template <class Visitor> class WholeLetters {
public:
    WholeLetters(PutOffLetters& put_off, Visitor& visitor) : put_off_(put_off), visitor_(visitor) {}

    void begin_layer() {
        put_off_.begin_layer();
        visitor_.begin_layer();
    }

    Result<void> choose(const Brush& brush) { return visitor_.choose(brush); }

    std::size_t add_glyphs(const Layout& layout, const GlyphStretch& stretch) {
        for (std::size_t item = stretch.first; item < stretch.end; ++item) {
            GlyphStretch whole = stretch;
            whole.first = item;
            while (item < stretch.end && !put_off_.holds(item, false)) ++item;
            whole.end = item;
            visitor_.add_glyphs(layout, whole);
        }
        return stretch.end;
    }

    bool add_bar(const Bar& bar) { return put_off_.holds(bar.item, true) || visitor_.add_bar(bar); }

private:
    PutOffLetters& put_off_;
    Visitor& visitor_;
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
    PutOffLetters put_off(easel);
    const auto is_hidden = [&](const Stamp& stamp) {
        const Rect picture = store.rect_of(easel.fonts, stamp.request);
        return picture.empty() || emitter.culling().hides(scaled(stamp.box_of(picture), 1 / store.target().scale));
    };
    const auto note = [&](const Stamp& stamp) {
        if (!options.culls() || !is_hidden(stamp)) put_off.note(stamp);
    };
    GLYPHCACHE_TRY(
        Stamper::walk(easel.fonts, layout, store.target(), Stamper::Phases::as_placed, note, origin, options));
    put_off.fetch();
    WholeLetters<Emitter> letters(put_off, emitter);
    GLYPHCACHE_TRY(
        LayerWalk<WholeLetters<Emitter>>(easel.fonts, layout, store.target().scale, origin, options, letters).run());
    return put_off.counted(emitter.report(), before);
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
