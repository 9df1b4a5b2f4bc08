// The fast paths through drawing: plain text goes straight from its bytes to vertices, by way of the quick tables.
#pragma once

#include "layout/typesetter.hpp"
#include "quad_writer.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The part of a quick drawing that only a miss or a change of style or page needs.
class QuickDrawing {
public:
    /// Null if the style is not valid or shows nothing, or there is no page; the general path then deals with it.
    GLYPHCACHE_INLINE static Strike* strike_for(Registry& fonts, Store& store, const StyleValues& style) {
        store.follow(fonts);
        Strike* strike = store.room.quick.latest(key_of(store, style));
        return GLYPHCACHE_LIKELY(strike && strike->colour_and_opacity == pair_of(style.colour, style.opacity))
                   ? strike
                   : change_strike(fonts, store, style);
    }

    /// For one layer of a valid style.
    GLYPHCACHE_NOINLINE static Strike& strike_for(Registry& fonts, Store& store, const StyleValues& style,
                                                  const Request& request) {
        // A request's last word is never 0, as that of key_of() is.
        const StrikeKey key{{bit_cast<std::uint64_t>(style.font), pair_of(style.size, std::uint32_t{request.baked}),
                             request.key.word(0), request.key.word(1)}};
        Strike* strike = store.room.quick.find(key);
        if (!strike) strike = &add_strike(fonts, store, style, key, request);
        strike->request = request;
        set_run(store, *strike, strike->run);
        return *strike;
    }

    QuickDrawing(Registry& fonts, Store& store, Strike& strike, QuadBuffer& out)
        : fonts_(fonts), store_(store), strike_(strike), out_(out), first_(out.size()) {}

    /// Fills the character's slot if need be, and makes its run the strike's. False if it can't be drawn as it is.
    GLYPHCACHE_NOINLINE bool prepare(std::uint32_t character, std::size_t uncommitted) {
        commit(uncommitted);
        QuickTables& quick = store_.room.quick;
        const std::uint32_t slot = quick.slot_for(strike_, character);
        if (slot == 0 ||
            (quick.slots()[slot].run == QuickSlot::unfilled && !fill(slot, (*strike_.characters)[character])))
            return false;
        QuickSlot& filled = quick.slots()[slot];
        if (filled.shows == 0) filled.run = strike_.run; // a blank fits into any run
        set_run(store_, strike_, filled.run);
        return true;
    }

    GLYPHCACHE_INLINE std::size_t finish(std::size_t uncommitted) {
        commit(uncommitted);
        out_.regroup(first_);
        const std::size_t quads = out_.size() - first_;
        store_.counts.hits += quads - made_;
        return quads;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void abandon() {
        out_.truncate(first_);
        store_.made_ahead = made_;
        if (store_.room.quick.full()) store_.room.quick.clear(store_.room.entries);
    }

private:
    template <class A, class B> static std::uint64_t pair_of(A a, B b) {
        return bit_cast<std::uint32_t>(a) | std::uint64_t{bit_cast<std::uint32_t>(b)} << 32;
    }

    GLYPHCACHE_INLINE static StrikeKey key_of(const Store& store, const StyleValues& style) {
        const std::uint32_t baked_colour = store.target.bakes(style.mode) ? rgb_of(style.colour) : 0;
        return {{bit_cast<std::uint64_t>(style.font), pair_of(style.size, style.blur),
                 pair_of(baked_colour, static_cast<std::uint32_t>(style.mode)), 0}};
    }

    static void set_run(const Store& store, Strike& strike, std::uint32_t run) {
        strike.run = run;
        strike.quad_colour = strike.request.quad_colour((run & 1U) != 0, store.room.atlas[run / 2].values.format);
    }

    GLYPHCACHE_NOINLINE static Strike* change_strike(Registry& fonts, Store& store, const StyleValues& style) {
        const Colour colour = faded(style.colour, within(style.opacity, 0, 1) ? style.opacity : 0);
        if (colour.a == 0) return nullptr;
        Strike* strike = store.room.quick.find(key_of(store, style));
        if (!strike) {
            const Result<Request> request =
                store.target.request(style.size, style.colour, {style.blur, 0, 1, 0, style.mode});
            if (!request || !fonts.holds(style.font) || !store.require_page()) return nullptr;
            strike = &add_strike(fonts, store, style, key_of(store, style), *request);
        }
        strike->colour_and_opacity = pair_of(style.colour, style.opacity);
        strike->request.colour = colour;
        set_run(store, *strike, strike->run);
        return strike;
    }

    GLYPHCACHE_NOINLINE static Strike& add_strike(Registry& fonts, Store& store, const StyleValues& style,
                                                  const StrikeKey& key, const Request& request) {
        const LineBox box = LineBox::of(fonts.face(style.font), style.size);
        return store.room.quick.add(
            {key, request, &fonts.characters(style.font), pixels_per_em_unit(style.size), box.above, box.height()},
            store.room.entries);
    }

    /// The quads up to here belong to the strike's run.
    GLYPHCACHE_INLINE void commit(std::size_t quads) {
        const PageValues& page = store_.room.atlas[strike_.run / 2].values;
        out_.commit(quads, strike_.run / 2, page.format, page.size);
    }

    bool fill(std::uint32_t slot, Character character) {
        const Request request = strike_.request.of(strike_.characters->link_of(character).index, character.glyph);
        const Fetched fetched = store_.fetch(fonts_, request);
        if (fetched.outcome == Fetched::made) {
            ++store_.counts.misses;
            ++made_;
        }
        if (fetched.damaged || (fetched.entry == 0 && fetched.outcome != Fetched::blank)) return false;
        QuickSlot contents;
        if (fetched.entry != 0) {
            const Key& key = store_.room.entries[fetched.entry].key;
            const bool own_colours = key.get(Key::own_colours) != 0;
            // Its layers may hold the text's colour, which a tinted strike does not fix.
            if (own_colours && !request.baked && Pictures::of(fonts_).takes_text_colour(fonts_, key)) return false;
            const Quad quad = store_.quad_of(fetched.entry, request);
            contents = {quad.box, quad.uv, 2 * quad.page + own_colours, fetched.entry, ~0U, 0};
        }
        store_.room.quick.fill(slot, contents, store_.room.entries);
        return true;
    }

    Registry& fonts_;
    Store& store_;
    Strike& strike_;
    QuadBuffer& out_;
    std::size_t first_;
    std::size_t made_ = 0;
};

/// The visitor of walk_plain_text. Nothing takes its address, so that all of it can live in registers.
template <Form F> class QuickPen {
public:
    /// `offset` is in whole device pixels.
    GLYPHCACHE_INLINE QuickPen(QuickDrawing& drawing, Store& store, const Strike& strike, std::uint8_t* out,
                               Point origin, Point offset = {})
        : drawing_(drawing), store_(store), strike_(strike), out_(out), committed_(out),
          frame_(store.room.clock().frame), scale_(static_cast<double>(store.target.scale)),
          x_(static_cast<double>(origin.x) * scale_ + static_cast<double>(offset.x)),
          y_(static_cast<double>(origin.y) * scale_ + static_cast<double>(offset.y)),
          writer_(strike.pixels_per_unit * scale_, 1 / store.target.scale) {
        reload();
        begin_line(0, strike.ascent);
    }

    GLYPHCACHE_INLINE void begin_line(double left, double baseline) {
        writer_.begin_line(left * scale_ + x_, baseline * scale_ + y_);
    }

    GLYPHCACHE_INLINE bool glyph(std::size_t character, std::int64_t pen) {
        return (GLYPHCACHE_LIKELY(character < index_count_) || prepare(character)) && ascii_glyph(character, pen);
    }

    /// A blank glyph writes a quad too, which the next one overwrites: that is cheaper than a branch.
    GLYPHCACHE_INLINE bool ascii_glyph(std::size_t character, std::int64_t pen) {
        const QuickSlot* slot = slots_ + indices_[character];
        if (GLYPHCACHE_UNLIKELY(slot->run != run_)) {
            if (!prepare(character)) return false;
            slot = slots_ + indices_[character];
        }
        const EntryId entry = slot->entry;
        const std::size_t bytes = slot->shows & stride;
        writer_.template write<F>(out_, *slot, pen, colour_);
        last_used_[entry] = frame_;
        out_ += bytes;
        return true;
    }

    GLYPHCACHE_INLINE void new_line(std::int64_t /*width*/) {
        top_ += strike_.line_height;
        begin_line(0, top_ + strike_.ascent);
    }
    static void end(std::int64_t /*width*/) {}

    [[nodiscard]] GLYPHCACHE_INLINE std::size_t uncommitted() const {
        return static_cast<std::size_t>(out_ - committed_) / stride;
    }

private:
    static constexpr auto stride = static_cast<std::size_t>(F);

    GLYPHCACHE_INLINE bool prepare(std::size_t character) {
        if (!drawing_.prepare(static_cast<std::uint32_t>(character), uncommitted())) return false;
        committed_ = out_;
        reload();
        return true;
    }

    GLYPHCACHE_INLINE void reload() {
        indices_ = store_.room.quick.indices(strike_);
        index_count_ = strike_.index_count;
        slots_ = store_.room.quick.slots();
        last_used_ = store_.room.entries.last_used();
        run_ = strike_.run;
        colour_ = bit_cast<std::uint32_t>(strike_.quad_colour);
    }

    QuickDrawing& drawing_;
    Store& store_;
    const Strike& strike_;
    std::uint8_t* out_;
    std::uint8_t* committed_;
    const std::uint16_t* indices_ = nullptr;
    std::size_t index_count_ = 0;
    const QuickSlot* slots_ = nullptr;
    std::uint32_t* last_used_ = nullptr;
    std::uint32_t run_ = 0;
    std::uint32_t frame_;
    std::uint32_t colour_ = 0;
    double scale_;
    double x_;
    double y_;
    double top_ = 0;
    QuadWriter writer_;
};

inline constexpr std::size_t not_quick = ~std::size_t{0};

/// Far from the origin, positions would not fit the kernel's 32-bit integers. NaN is far too.
inline bool is_nearby(float coordinate) {
    return bit_cast<std::uint32_t>(coordinate) << 1 <= bit_cast<std::uint32_t>(1e6F) << 1;
}

/// Returns the number of quads, or not_quick with nothing added. It needs a Visit.
template <Form F>
GLYPHCACHE_NOINLINE std::size_t quick_draw(Registry& fonts, Store& store, QuadBuffer& out, const TextView& text,
                                           Point origin, const StyleValues& style) {
    Strike* strike = is_nearby(origin.x) && is_nearby(origin.y) && !text.empty()
                         ? QuickDrawing::strike_for(fonts, store, style)
                         : nullptr;
    if (!strike) return not_quick;
    store.handed_out = true;
    QuickDrawing drawing(fonts, store, *strike, out);
    QuickPen<F> pen(drawing, store, *strike, out.reserve(text.size()), origin);
    if (GLYPHCACHE_LIKELY(walk_plain_text(*strike->characters, text, pen))) return drawing.finish(pen.uncommitted());
    drawing.abandon();
    return not_quick;
}

/// The same for text that is wrapped, aligned or has effects.
template <Form F>
GLYPHCACHE_NOINLINE std::size_t quick_draw_lines(Registry& fonts, Store& store, QuadBuffer& out, const TextView& text,
                                                 Point origin, const StyleValues& style) {
    PlainLines& plain = Typesetter::of(fonts).plain;
    if (text.empty() || !plain.lay_out(fonts, text, style) || !store.begin_drawing(fonts)) return not_quick;
    const Box box = plain.metrics.box;
    for (const float coordinate :
         {origin.x, origin.y, box.left, box.top, box.right, box.bottom, style.shadow.offset.x, style.shadow.offset.y}) {
        if (!is_nearby(coordinate)) return not_quick;
    }
    const std::size_t first = out.size();
    const std::uint64_t hits = store.counts.hits;
    const std::uint64_t misses = store.counts.misses;
    bool whole = true;
    for (unsigned layer = 0; layer < layer_count && whole; ++layer) {
        if (layer != fill_layer && effect_of(style, layer).colour.a == 0) continue;
        Brush brush;
        whole = brush.choose(store.target, style, layer).ok();
        if (!whole || !brush.shows()) continue;
        Strike& strike = QuickDrawing::strike_for(fonts, store, style, brush.request);
        QuickDrawing drawing(fonts, store, strike, out);
        QuickPen<F> pen(drawing, store, strike, out.reserve(text.size()), origin, brush.offset());
        whole = plain.walk(pen);
        if (whole)
            drawing.finish(pen.uncommitted());
        else
            drawing.abandon();
    }
    if (whole) return out.size() - first;
    store.counts.hits = hits;
    store.made_ahead = store.counts.misses - misses;
    out.truncate(first);
    return not_quick;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
