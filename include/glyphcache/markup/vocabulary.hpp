// The styles, tags, fonts and icons that a game has named.
#pragma once

#include "../api/markup.hpp"
#include "../core/memo.hpp"
#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// All that one name stands for. Tags, fonts and icons don't hide each other.
struct Definition {
    enum class Range : std::uint8_t { none, enclosed, empty };

    explicit Definition(const Allocator& allocator) : spelling(allocator) {}
    [[nodiscard]] std::string_view name() const { return {spelling.data(), spelling.size()}; }
    [[nodiscard]] bool is_tag() const { return style || range != Range::none; }

    Vector<char> spelling;
    Owned<StyleChanger> style;
    Range range = Range::none;
    Font font;
    char32_t icon = 0;
};

class Vocabulary {
public:
    explicit Vocabulary(const Allocator& allocator) : definitions_(allocator), places_(allocator, ~std::size_t{0}) {}

    /// Null if there is none.
    [[nodiscard]] const Definition* find(std::string_view name) const {
        return (sketches_ & sketch_of(name)) != 0 ? look_up(name) : nullptr;
    }

    /// Adds it if it is new.
    Definition& at(std::string_view name) {
        const std::uint64_t key = key_of(name);
        if (const std::size_t* place = places_.find(key)) return definitions_[*place];
        places_.insert(key, definitions_.size());
        sketches_ |= sketch_of(name);
        Definition& added = definitions_.push_back(Definition(definitions_.allocator()));
        added.spelling.assign(name);
        return added;
    }

private:
    /// One bit, by a name's length and first letter.
    static std::uint64_t sketch_of(std::string_view name) {
        return name.empty()
                   ? 0
                   : std::uint64_t{1} << ((11 * name.size() + (static_cast<std::uint8_t>(name[0]) & 31U)) % 64);
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE const Definition* look_up(std::string_view name) const {
        const std::size_t* place = places_.find(key_of(name));
        return place ? &definitions_[*place] : nullptr;
    }

    /// FNV-1a, or the next number that no other name has.
    [[nodiscard]] std::uint64_t key_of(std::string_view name) const {
        std::uint64_t key = 0xCBF29CE484222325ULL;
        for (const char byte : name) key = (key ^ static_cast<std::uint8_t>(lower_case(byte))) * 0x100000001B3ULL;
        for (key >>= 2;; ++key) {
            const std::size_t* place = places_.find(key);
            if (!place || same_name(definitions_[*place].name(), name)) return key;
        }
    }

    Vector<Definition> definitions_;
    mutable Memo<std::size_t> places_; // finding changes nothing
    std::uint64_t sketches_ = 0;       // of all names, which rules most others out without hashing
};

inline const Definition* find_definition(const Vocabulary* vocabulary, std::string_view name) {
    return vocabulary ? vocabulary->find(name) : nullptr;
}

} // namespace detail
} // namespace v0
} // namespace glyphcache
