// Turns marks into quads: culls them, fetches their pictures and trims them to the clip.
#pragma once

#include "batch.hpp"
#include "marks.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether the occluders together hide all of a box. The first that meets it leaves up to four parts to the others.
GLYPHCACHE_NOINLINE inline bool is_covered(Box box, View<const Box> occluders) {
    if (box.empty()) return true;
    for (std::size_t index = 0; index < occluders.size(); ++index) {
        const Box hidden = intersection(box, occluders[index]);
        if (hidden.empty()) continue;
        const Box parts[] = {{box.left, box.top, box.right, hidden.top},
                             {box.left, hidden.bottom, box.right, box.bottom},
                             {box.left, hidden.top, hidden.left, hidden.bottom},
                             {hidden.right, hidden.top, box.right, hidden.bottom}};
        for (const Box& part : parts) {
            if (!is_covered(part, occluders.slice(index + 1, occluders.size() - index - 1))) return false;
        }
        return true;
    }
    return false;
}

/// False if nothing is left of it.
GLYPHCACHE_NOINLINE inline bool trim(Box& box, Box& uv, Box clip) {
    const Box whole = std::exchange(box, intersection(box, clip));
    if (box.empty()) return false;
    if (box == whole) return true;
    const float u = uv.width() / whole.width();
    const float v = uv.height() / whole.height();
    uv = {uv.left + (box.left - whole.left) * u, uv.top + (box.top - whole.top) * v,
          uv.right - (whole.right - box.right) * u, uv.bottom - (whole.bottom - box.bottom) * v};
    return true;
}

class Emitter final : public MarkSink {
public:
    /// `used`, if given, gets the entry behind each quad.
    Emitter(Registry& fonts, Store& store, QuadBuffer& out, const DrawValues& options, Vector<EntryId>* used = nullptr)
        : fonts_(fonts), store_(store), out_(out), options_(options), used_(used),
          to_logical_(1 / store.target().scale), first_(out.size()), layer_first_(first_) {}

    bool add(const Mark& mark) override { return fetch_and_add(mark); }

    /// With a cursor, the order must not depend on where the passes end.
    void end_layer() override {
        if (!options_.stops_when_full) out_.regroup(layer_first_);
        layer_first_ = out_.size();
    }

    [[nodiscard]] bool is_hidden(Box box) const {
        return is_covered(options_.clipped ? intersection(box, options_.clip) : box, options_.occluders);
    }

    Fetched fetch(const Request& request) {
        const Fetched fetched = store_.fetch(fonts_, request);
        if (options_.stops_when_full && fetched.outcome == Fetched::atlas_full) return fetched;
        store_.count(fetched);
        if (GLYPHCACHE_UNLIKELY(fetched.entry == 0 || fetched.damaged)) tally(fetched, report_);
        if (used_ && fetched.entry != 0) used_->push_back(fetched.entry);
        return fetched;
    }

    void emit(Quad& quad) {
        if (!options_.clipped || trim(quad.box, quad.uv, options_.clip)) out_.add(quad);
    }

    /// After an error, the batch is as it was.
    Result<DrawReport> finish(const Result<Position>& reached) {
        if (!reached) out_.truncate(first_);
        GLYPHCACHE_TRY(reached);
        report_.quads = out_.size() - first_;
        report_.cursor = Cursor(*reached);
        return report_;
    }

private:
    GLYPHCACHE_NOINLINE bool fetch_and_add(const Mark& mark) {
        if (options_.culls()) {
            const Rect picture = store_.rect_of(fonts_, mark.request);
            if (!picture.empty() && is_hidden(scaled(mark.box_of(picture), to_logical_))) return true;
        }
        const Fetched fetched = fetch(mark.request);
        if (fetched.entry == 0) return !(options_.stops_when_full && fetched.outcome == Fetched::atlas_full);
        Quad quad = store_.quad_of(fetched.entry, mark.request);
        if (mark.stretch != 0) {
            add_bar(mark, fetched.entry, quad);
        } else {
            quad.box = scaled(moved(quad.box, mark.pen), to_logical_);
            emit(quad);
        }
        return true;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void add_bar(const Mark& mark, EntryId entry, Quad quad) {
        const Box texels = to_box(store_.texture_rect(entry));
        mark.for_each_piece(store_.picture_rect(entry), [&](Box on_device, Box in_picture) {
            quad.box = scaled(on_device, to_logical_);
            quad.uv = to_uv(moved(in_picture, {texels.left, texels.top}), quad.texture_size);
            emit(quad);
        });
    }

    Registry& fonts_;
    Store& store_;
    QuadBuffer& out_;
    const DrawValues& options_;
    Vector<EntryId>* used_;
    float to_logical_;
    std::size_t first_;
    std::size_t layer_first_;
    DrawReport report_;
};

/// Needs a Visit.
GLYPHCACHE_NOINLINE inline Result<DrawReport> emit_layout(Registry& fonts, Store& store, QuadBuffer& out,
                                                          const Layout& layout, Point origin, const DrawValues& options,
                                                          Vector<EntryId>* used = nullptr) {
    GLYPHCACHE_TRY(validate_drawing(origin, options));
    if (!layout.items.empty()) GLYPHCACHE_TRY(store.begin_drawing(fonts));
    Emitter emitter(fonts, store, out, options, used);
    return emitter.finish(MarkWalk(fonts, layout, store.target(), origin, options).run(emitter));
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
