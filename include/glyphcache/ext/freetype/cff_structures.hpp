// The numbers, DICTs and INDEXes of a CFF or CFF2 table (Adobe Technical Note 5176).
#pragma once

#include "face.hpp"

namespace glyphcache {
inline namespace v0 {
namespace freetype_detail {

/// `count` bytes at `offset`, big-endian; 0 past the table's end.
inline std::uint32_t number_at(Bytes table, std::uint64_t offset, unsigned count) {
    if (offset + count > table.size()) return 0;
    std::uint32_t value = 0;
    for (unsigned i = 0; i < count; ++i) value = value << 8 | table.data()[offset + i];
    return value;
}

/// As much of the range as lies in the table.
inline Bytes part_of(Bytes table, std::uint64_t start, std::uint64_t end) {
    if (end > table.size()) end = table.size();
    return start < end ? table.slice(static_cast<std::size_t>(start), static_cast<std::size_t>(end - start)) : Bytes();
}

/// Reads the integer at `at` and moves past it. These forms are the same in a DICT and in a charstring.
inline bool read_integer(Bytes code, std::size_t& at, std::int32_t& value) {
    const int first = code[at];
    if (first != 28 && (first < 32 || first == 255)) return false;
    const auto second = static_cast<int>(number_at(code, at + 1, 1));
    value = first == 28   ? static_cast<std::int16_t>(field(code, at + 1))
            : first < 247 ? first - 139
            : first < 251 ? (first - 247) * 256 + second + 108
                          : (251 - first) * 256 - second - 108;
    at += first == 28 ? 3 : first < 247 ? 1 : 2;
    return true;
}

/// The last two operands of one entry of a DICT; 0 for those that it lacks.
struct DictEntry {
    enum Key {
        charstrings = 17,
        private_dict = 18,
        subroutines = 19,
        variation_index = 22,
        variation_store = 24,
        font_dicts = 0xC24,
        font_dict_choice = 0xC25
    };

    DictEntry(Bytes dict, Key key) {
        std::uint32_t operands[2] = {};
        for (std::size_t at = 0; at < dict.size();) {
            std::int32_t value = 0;
            if (dict[at] == 29) {
                value = static_cast<std::int32_t>(long_field(dict, at + 1));
                at += 5;
            } else if (dict[at] == 30) { // a decimal, which ends at the nibble 15
                for (++at; at < dict.size() && (dict[at] & 15) != 15 && dict[at] >> 4 != 15;) ++at;
                ++at;
            } else if (!read_integer(dict, at, value)) {
                const unsigned length = dict[at] == 12 ? 2 : 1;
                if (number_at(dict, at, length) == static_cast<std::uint32_t>(key)) {
                    before_last = operands[0];
                    last = operands[1];
                }
                at += length;
            }
            operands[0] = std::exchange(operands[1], static_cast<std::uint32_t>(value));
        }
    }

    std::uint64_t before_last = 0;
    std::uint64_t last = 0;
};

class CffIndex {
public:
    CffIndex() = default;
    /// A `start` of 0 gives an empty one.
    CffIndex(Bytes table, std::uint64_t start, bool is_cff2)
        : table_(table), count_(start == 0 ? 0 : number_at(table, start, is_cff2 ? 4 : 2)),
          offsets_(start + (is_cff2 ? 5 : 3)), offset_bytes_(number_at(table, offsets_ - 1, 1)) {
        if (offset_bytes_ > 4) count_ = 0;
    }

    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] std::uint64_t end() const { return count_ == 0 ? offsets_ - 1 : start_of(count_); }
    Bytes operator[](std::uint64_t item) const {
        return item < count_ ? part_of(table_, start_of(item), start_of(item + 1)) : Bytes();
    }

private:
    [[nodiscard]] std::uint64_t start_of(std::uint64_t item) const {
        const std::uint64_t data = offsets_ + (std::uint64_t{count_} + 1) * offset_bytes_;
        return data - 1 + number_at(table_, offsets_ + item * offset_bytes_, offset_bytes_);
    }

    Bytes table_;
    std::uint32_t count_ = 0;
    std::uint64_t offsets_ = 0;
    unsigned offset_bytes_ = 0;
};

} // namespace freetype_detail
} // namespace v0
} // namespace glyphcache
