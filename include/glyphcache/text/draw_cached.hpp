// Retained text for code that keeps no objects.
#pragma once

#include "retained.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class CachedTexts : public Attachment::Base {
public:
    explicit CachedTexts(const Allocator& allocator)
        : kept_(allocator), index_(allocator, ~std::size_t{0}), order_(allocator), spare_(allocator) {}

    /// One that would take a large part of the room is not worth keeping.
    static bool is_worth_keeping(const RichText& text) {
        return text.text.size() + text.spans.size() <= limits::cached_text_bytes / 1024 && validate_text(text);
    }

    /// Two texts with one hash take turns in one object, which is slow but right.
    Text& find(const RichText& text, const Style& style) {
        if (latest_ < kept_.size())
            bytes_ +=
                memory_of(*kept_[latest_].text) - std::exchange(kept_[latest_].bytes, memory_of(*kept_[latest_].text));
        if (bytes_ > limits::cached_text_bytes) forget_oldest();
        const std::uint64_t hash = hash_of(text, style);
        const std::size_t* known = index_.find(hash);
        latest_ = known ? *known : index_.insert(hash, kept_.size());
        if (!known) kept_.push_back({make_owned<Text>(kept_.allocator(), kept_.allocator()), hash, 0, 0});
        Kept& kept = kept_[latest_];
        kept.last_used = ++uses_;
        kept.text->set_text(text);
        kept.text->set_style(style);
        return *kept.text;
    }

private:
    struct Kept {
        Owned<Text> text;
        std::uint64_t hash;
        std::size_t bytes;
        std::uint32_t last_used;
    };

    static std::uint64_t mix(std::uint64_t hash, const void* data, std::size_t size) {
        for (std::size_t at = 0; at < size; at += 8) {
            std::uint64_t word = 0;
            if (size - at >= 8)
                std::memcpy(&word, static_cast<const char*>(data) + at, 8);
            else
                std::memcpy(&word, static_cast<const char*>(data) + at, size - at);
            hash = ((hash ^ hash >> 32) + word) * 0x9E3779B97F4A7C15ULL;
        }
        return hash;
    }

    static std::uint64_t hash_of(const RichText& text, const Style& style) {
        const std::uint64_t hash = mix(mix(text.text.size(), &style, sizeof style), text.text.data(),
                                       text.text.size() * text.text.unit_bytes());
        return mix(hash, text.spans.data(), text.spans.size() * sizeof(Span)) >> 1;
    }

    /// Frees a quarter of the room at once, so that the sorting is rare.
    void forget_oldest() {
        order_.clear();
        for (std::uint32_t index = 0; index < kept_.size(); ++index)
            order_.push_back({uses_ - kept_[index].last_used, index});
        sort_by_rank(order_, spare_);
        for (; bytes_ > limits::cached_text_bytes / 4 * 3; order_.pop_back()) {
            bytes_ -= kept_[order_.back().index].bytes;
            kept_[order_.back().index].text = {};
        }
        index_.clear();
        std::size_t count = 0;
        for (Kept& kept : kept_) {
            if (kept.text) kept_[index_.insert(kept.hash, count++)] = std::move(kept);
        }
        kept_.truncate(count);
    }

    Vector<Kept> kept_;
    Memo<std::size_t> index_;
    Vector<Ranked> order_;
    Vector<Ranked> spare_;
    std::size_t latest_ = 0; // whose memory is yet to be counted
    std::size_t bytes_ = 0;
    std::uint32_t uses_ = 0;
};

} // namespace detail

/// Draws as draw() does, but remembers the layout and the quads of recent texts by (text, style), within
/// limits::cached_text_bytes. It pays for text that is wrapped, shaped or has spans.
template <class Sink>
Result<DrawReport> draw_cached(Cache& cache, Sink&& sink, const RichText& text, Point origin, const Style& style,
                               const DrawOptions& options = {}) {
    using namespace detail;
    if (!CachedTexts::is_worth_keeping(text)) return draw(cache, sink, text, origin, style, options);
    GLYPHCACHE_TRY(Registry::Visit(registry_of(cache.fonts())));
    Text& kept = DrawingMemory::of(cache).cached_texts.get<CachedTexts>(cache.fonts().allocator()).find(text, style);
    Result<DrawReport> report = kept.update(cache, origin, options);
    const Registry::Visit visit(registry_of(cache.fonts()));
    if constexpr (std::is_base_of_v<AnyBatch, std::decay_t<Sink>>)
        sink.append(kept.batch());
    else
        kept.batch().for_each_quad(sink);
    return report;
}

} // namespace v0
} // namespace glyphcache
