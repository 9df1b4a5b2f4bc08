// A hash table of answers that can be worked out again, so it may forget them all when it reaches its cap.
#pragma once

#include "../api/detail/maths.hpp"
#include "../api/detail/vector.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Any key but the one with all bits set. A pointer to a value lasts until the next insert.
template <class Value> class Memo {
public:
    Memo(const Allocator& allocator, std::size_t cap) : cells_(allocator), cap_(cap) {}

    [[nodiscard]] Value* find(std::uint64_t key) {
        if (count_ == 0) return nullptr;
        Cell& cell = probe(key);
        return cell.key == key ? &cell.value : nullptr;
    }

    /// The key must not be there yet.
    GLYPHCACHE_NOINLINE Value& insert(std::uint64_t key, const Value& value) {
        if (count_ >= cap_) clear();
        if (2 * (count_ + 1) > cells_.size()) grow();
        ++count_;
        return (probe(key) = Cell{key, value}).value;
    }

    void clear() {
        if (count_ == 0) return;
        for (Cell& cell : cells_) cell.key = vacant;
        count_ = 0;
    }

    [[nodiscard]] std::size_t size() const { return count_; }

private:
    static constexpr std::uint64_t vacant = ~std::uint64_t{0};
    struct Cell {
        std::uint64_t key = vacant;
        Value value{};
    };

    Cell& probe(std::uint64_t key) {
        const std::size_t mask = cells_.size() - 1;
        Cell* cells = cells_.data();
        std::size_t at = hash_bits(key) & mask;
        while (cells[at].key != key && cells[at].key != vacant) at = (at + 1) & mask;
        return cells[at];
    }

    GLYPHCACHE_COLD void grow() {
        const Vector<Cell> old = std::move(cells_);
        cells_ = Vector<Cell>(old.allocator());
        cells_.resize(greater<std::size_t>(64, 2 * old.size()));
        for (const Cell& cell : old) {
            if (cell.key != vacant) probe(cell.key) = cell;
        }
    }

    Vector<Cell> cells_;
    std::size_t count_ = 0;
    std::size_t cap_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
