// What a Cache owns beside its fonts: the store, and what drawing keeps from one call to the next.
#pragma once

#include "../api/cache.hpp"
#include "../draw/emitter.hpp"
#include "fonts_state.hpp"
#include "remembered_texts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What consoles keep from one call to the next; see ConsoleState. Only a program that draws one has it.
class ConsoleMemory {
public:
    virtual ~ConsoleMemory() = default;
};

class CacheState {
public:
    GLYPHCACHE_COLD explicit CacheState(const Allocator& allocator)
        : store_(allocator), tables_(allocator), memory_(allocator), page_sorter_(allocator), for_sinks_(allocator),
          for_texts_(allocator), for_field_texts_(allocator), seen_(allocator) {}

    [[nodiscard]] Store& store() { return store_; }

    /// Catches up with the fonts and the store. It needs a Visit.
    GLYPHCACHE_INLINE Easel easel(Registry& fonts, const Kernels* kernels = nullptr) {
        store_.follow(fonts);
        tables_.follow(store_);
        return {fonts, store_, tables_, memory_, page_sorter_, kernels, add_effects_};
    }

    void draw_effects_with(AddLayoutFn add) { add_effects_ = add; }

    /// The table that was used last, if it serves the brush and nothing has changed since.
    [[nodiscard]] GLYPHCACHE_INLINE const QuadTable* ready_table(const Registry& fonts, const Brush& brush) const {
        const bool is_current = store_.has_followed(fonts) && tables_.has_followed(store_);
        return GLYPHCACHE_LIKELY(is_current) ? tables_.latest(BrushKey::of(brush), brush.colour) : nullptr;
    }
    [[nodiscard]] const QuadTables& tables() const { return tables_; }

    void end_frame(Registry& fonts) {
        tables_.end_frame(store_);
        store_.end_frame(fonts);
        tables_.follow(store_);
        if (spikes_.should_release_after_frame(batch_memory())) release_batches();
    }

    /// Each is empty, and is followed by finish_with().
    InstanceBatch& batch_for_sinks() { return emptied(for_sinks_); }
    AnyBatch& batch_for_texts(bool has_fields) { return emptied(has_fields ? base_of(for_field_texts_) : for_texts_); }

    void finish_with(const QuadBuffer& batch) {
        if (batch.size() < 256) return;
        spikes_.note_need(batch.size() * static_cast<std::size_t>(batch.form()));
        if (batch_memory() > SpikeWatch::huge) release_batches();
    }

    /// By entry, and all false between calls.
    Vector<bool>& seen() {
        if (seen_.size() < store_.entry_end()) seen_.resize(store_.entry_end());
        return seen_;
    }

    RememberedTexts& remembered_texts() {
        if (!remembered_texts_) remembered_texts_ = make_owned<RememberedTexts>(seen_.allocator(), seen_.allocator());
        return *remembered_texts_;
    }
    Owned<ConsoleMemory>& console_memory() { return console_memory_; }

private:
    template <class BatchType> static BatchType& emptied(BatchType& batch) {
        batch.clear();
        return batch;
    }

    [[nodiscard]] std::size_t batch_memory() const {
        return buffer_of(for_sinks_).memory() + buffer_of(for_texts_).memory() +
               buffer_of(base_of(for_field_texts_)).memory();
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void release_batches() {
        for_sinks_ = InstanceBatch(seen_.allocator());
        for_texts_ = Batch(seen_.allocator());
        for_field_texts_ = FieldBatch(seen_.allocator());
    }

    Store store_;
    QuadTables tables_;
    DrawMemory memory_;
    PageSorter page_sorter_;
    AddLayoutFn add_effects_ = nullptr;
    InstanceBatch for_sinks_;
    Batch for_texts_;
    FieldBatch for_field_texts_;
    SpikeWatch spikes_;
    Vector<bool> seen_;
    Owned<RememberedTexts> remembered_texts_;
    Owned<ConsoleMemory> console_memory_;
};

inline Registry& registry_of(Cache& cache) { return state_of(cache.fonts()).registry(); }

/// For the calls that return nothing, and so cannot say that they were refused.
inline bool is_allowed(const Visit& visit) {
    const bool called_from_outside_any_callback = static_cast<bool>(visit);
    GLYPHCACHE_ASSERT(called_from_outside_any_callback);
    return called_from_outside_any_callback;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
