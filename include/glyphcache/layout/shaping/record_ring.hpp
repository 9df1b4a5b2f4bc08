// A fixed amount of memory for records that can be made again, found by their keys.
#pragma once

#include "../../api/detail/maths.hpp"
#include "../../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// New records overwrite the oldest. Once it is full it takes only one in eight of those that it is offered: taking all
/// would miss every time on a load that goes round more records than fit.
class RecordRing {
public:
    using Word = std::uint64_t;

    /// It allocates so many bytes, a power of two, for its first record.
    RecordRing(const Allocator& allocator, std::size_t bytes)
        : words_(allocator), index_(allocator), index_size_(bytes / sizeof(Word) / 8), capacity_(7 * index_size_) {}

    static Word hash_of(View<const Word> key) {
        Word hash = 0;
        for (const Word word : key) hash = ((hash ^ hash >> 32) + word) * 0x9E3779B97F4A7C15ULL;
        return hash;
    }

    /// The record's contents, which last until the next add(); null if it is not there.
    [[nodiscard]] const Word* find(View<const Word> key, Word hash) const {
        for (std::size_t step = 0; step < probes && !index_.empty(); ++step) {
            const Word entry = index_[place_of(hash, step)];
            if (entry == 0) break;
            const Word position = entry >> tag_bits;
            if ((entry & tag_mask) != tag_of(hash) || position + capacity_ < head_) continue;
            const Word* record = &words_[static_cast<std::size_t>(position % capacity_)];
            if (record[0] == key.size() && std::memcmp(record + 1, key.data(), key.size() * sizeof(Word)) == 0)
                return record + 1 + key.size();
        }
        return nullptr;
    }

    /// Room for contents of so many words, under a key that is not there. Null if the record is not taken.
    Word* add(View<const Word> key, Word hash, std::size_t count) {
        const std::size_t size = 1 + key.size() + count;
        if (size > capacity_ / 4 || (head_ + size > capacity_ && hash_bits(++offers_) % 8 != 0)) return nullptr;
        words_.resize_unwritten(capacity_);
        index_.resize(index_size_);
        if (head_ % capacity_ + size > capacity_) head_ += capacity_ - head_ % capacity_;
        Word* oldest = &index_[place_of(hash, 0)];
        for (std::size_t step = 1; step < probes; ++step) {
            if (Word& entry = index_[place_of(hash, step)]; entry < *oldest) oldest = &entry;
        }
        *oldest = head_ << tag_bits | tag_of(hash);
        Word* record = &words_[static_cast<std::size_t>(head_ % capacity_)];
        head_ += size;
        record[0] = key.size();
        std::memcpy(record + 1, key.data(), key.size() * sizeof(Word));
        return record + 1 + key.size();
    }

private:
    static constexpr std::size_t probes = 16;
    static constexpr unsigned tag_bits = 8;
    static constexpr Word tag_mask = (1U << tag_bits) - 1;

    static Word tag_of(Word hash) { return hash >> (64 - tag_bits); }
    [[nodiscard]] std::size_t place_of(Word hash, std::size_t step) const {
        return (hash_bits(hash) + step) & (index_size_ - 1);
    }

    Vector<Word> words_; // each record is its key's size, its key and its contents
    Vector<Word> index_; // a record's position and a few bits of its hash; 0 if never used
    std::size_t index_size_;
    std::size_t capacity_;
    Word head_ = 1; // positions count all the words ever passed, so an overwritten one is known by its age
    Word offers_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
