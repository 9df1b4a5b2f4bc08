// The retained texts that draw_cached keeps.
#pragma once

#include "../api/text.hpp"
#include "../core/memo.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

std::size_t memory_of(const Text& text);

/// When it is full, a new text takes the place only of one that has been idle for a while, and is otherwise not kept.
/// Evicting the oldest would miss every time on a load that goes round more texts than fit.
class RememberedTexts {
public:
    explicit RememberedTexts(const Allocator& allocator) : kept_(allocator), index_(allocator, ~std::size_t{0}) {}

    /// Null if the text is not to be kept. Two texts with one hash take turns in one object, which is slow but right.
    Text* find(const RichText& text, const Style& style, std::uint32_t frame) {
        // One that would take a large part of the room is not worth keeping.
        if (text.text.size() > longest || text.spans.size() > longest - text.text.size()) return nullptr;
        ++calls_;
        const std::uint64_t hash = hash_of(text, style);
        const std::size_t* known = index_.find(hash);
        if (!known && !make_room(frame)) return nullptr;
        latest_ = known ? *known : index_.insert(hash, kept_.size());
        if (!known) kept_.push_back({make_owned<Text>(kept_.allocator(), kept_.allocator()), hash, 0, 0, 0});
        Kept& kept = kept_[latest_];
        kept.last_frame = frame;
        kept.last_call = calls_;
        kept.text->set_text(text);
        kept.text->set_style(style);
        return kept.text.get();
    }

    /// Call it after updating the text that was found.
    void count_memory() {
        Kept& kept = kept_[latest_];
        const std::size_t bytes = memory_of(*kept.text);
        bytes_ += bytes - std::exchange(kept.bytes, bytes);
        if (bytes_ > limits::cached_text_bytes) forget_if([&](const Kept& each) { return &each == &kept; });
    }

private:
    static constexpr std::size_t longest = limits::cached_text_bytes / 1024;
    /// New texts stop short of the limit, which leaves room for the last of them and for kept ones to grow.
    static constexpr std::size_t full = limits::cached_text_bytes / 8 * 7;

    struct Kept {
        Owned<Text> text;
        std::uint64_t hash;
        std::size_t bytes;
        std::uint64_t last_call;
        std::uint32_t last_frame;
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
        std::uint64_t hash = mix(text.text.size(), &values_of(style), StyleValues::compared_bytes);
        for (const Span& span : text.spans)
            hash = mix(hash + span.begin + (std::uint64_t{span.end} << 32), &values_of(span.style),
                       StyleValues::compared_bytes);
        return mix(hash, text.text.data(), text.text.size() * text.text.unit_bytes()) >> 1;
    }

    /// It looks for idle texts only once in as many calls as there are texts, so that costs each call a constant.
    bool make_room(std::uint32_t frame) {
        if (bytes_ >= full && calls_ - swept_at_ >= kept_.size()) {
            swept_at_ = calls_;
            // A program that never ends a frame has its texts age by calls.
            forget_if(
                [&](const Kept& kept) { return frame - kept.last_frame > 8 || calls_ - kept.last_call > 1'000'000; });
        }
        return bytes_ < full;
    }

    template <class TestFn> void forget_if(TestFn is_unwanted) {
        std::size_t count = 0;
        for (Kept& kept : kept_) {
            if (is_unwanted(kept))
                bytes_ -= kept.bytes;
            else if (Kept& place = kept_[count++]; &place != &kept)
                place = std::move(kept);
        }
        if (count == kept_.size()) return;
        kept_.truncate(count);
        index_.clear();
        for (std::size_t index = 0; index < count; ++index) index_.insert(kept_[index].hash, index);
    }

    Vector<Kept> kept_;
    Memo<std::size_t> index_;
    std::size_t latest_ = 0;
    std::size_t bytes_ = 0;
    std::uint64_t calls_ = 0;
    std::uint64_t swept_at_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
