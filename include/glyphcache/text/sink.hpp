// Lets every drawing call take either a batch or any callable that takes quads.
#pragma once

#include "../cache/cache.hpp"
#include "batch.hpp"
#include "draw_options.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What drawing keeps in the cache from one call to the next.
struct DrawingMemory : Attachment::Base {
    explicit DrawingMemory(const Allocator& allocator)
        : for_sinks(allocator), for_texts(allocator), used(allocator), seen(allocator) {}

    static DrawingMemory& of(Cache& cache) {
        return drawing_memory_of(cache).get<DrawingMemory>(cache.fonts().allocator());
    }

    InstanceBatch for_sinks;
    Batch for_texts;
    Vector<EntryId> used;
    Vector<bool> seen; // by entry; all false between calls
    Attachment cached_texts;
};

/// Runs `emit(registry, store, buffer)` under a Visit. A callable gets its quads afterwards, from a batch of ours.
template <class Sink, class EmitFn> Result<DrawReport> draw_into(Cache& cache, Sink& sink, EmitFn emit) {
    Registry& fonts = registry_of(cache.fonts());
    const Registry::Visit visit(fonts);
    GLYPHCACHE_TRY(visit);
    if constexpr (std::is_base_of_v<AnyBatch, Sink>) {
        return emit(fonts, store_of(cache), buffer_of(sink));
    } else {
        InstanceBatch& batch = DrawingMemory::of(cache).for_sinks;
        batch.clear();
        Result<DrawReport> report = emit(fonts, store_of(cache), buffer_of(batch));
        batch.for_each_quad(sink);
        return report;
    }
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
