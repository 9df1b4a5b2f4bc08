// The containers of a CFF table (Adobe Technical Note 5176). stb_truetype takes the table to be 512 MB long.
#pragma once

#include "parsing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

/// An array of byte strings (section 5).
class CffIndex {
public:
    CffIndex() = default;

    /// Takes the INDEX off the front of `data`. False if it is malformed or cut short.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool take_from(Reader& data) {
        *this = {};
        const std::uint32_t count = data.u16(0);
        if (count == 0) {
            const bool is_whole = data.has(0, 2);
            data = data.from(2);
            return is_whole;
        }
        offset_bytes_ = data.u8(2);
        offsets_ = data.part(3, (count + 1) * offset_bytes_);
        if (offsets_.empty() || offset_bytes_ > 4) return false;
        // Offsets count from the byte before the first string.
        strings_ = data.part(2 + offsets_.size(), offset(count));
        if (strings_.empty()) return false;
        data = data.from(2 + offsets_.size() + strings_.size());
        count_ = count;
        return true;
    }

    [[nodiscard]] std::uint32_t size() const { return count_; }

    /// False if there is no such string, or it lies outside the INDEX.
    [[nodiscard]] GLYPHCACHE_NOINLINE bool get(std::uint32_t index, Bytes& string) const {
        if (index >= count_) return false;
        const std::uint32_t start = offset(index);
        const std::uint32_t end = offset(index + 1);
        if (start > end || end > strings_.size()) return false;
        string = {strings_.bytes().data() + start, end - start};
        return true;
    }

private:
    [[nodiscard]] std::uint32_t offset(std::uint32_t index) const {
        const std::uint8_t* bytes = offsets_.bytes().data() + index * offset_bytes_;
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < offset_bytes_; ++i) value = value << 8 | bytes[i];
        return value;
    }

    Reader offsets_;
    Reader strings_;
    std::size_t offset_bytes_ = 0;
    std::uint32_t count_ = 0;
};

/// An integer of one or two bytes, as both a DICT and a charstring write it: `first` is from 32 to 254.
/// The three forms come in no order that a branch predictor could learn, so masks choose among them.
inline int short_cff_integer(int first, int second) {
    const int is_long = -static_cast<int>(first >= 247);
    const int is_negative = -static_cast<int>(first >= 251);
    const int magnitude = ((first - 247) & 3) * 256 + second + 108;
    return (((magnitude ^ is_negative) - is_negative) & is_long) | ((first - 139) & ~is_long);
}

/// The operands of one key of a DICT (section 4). Those that it lacks are 0.
class CffEntry {
public:
    enum Key : std::uint32_t {
        charset = 15,
        charstrings = 17,
        private_dict = 18,
        subroutines = 19,
        charstring_type = 0xC06,
        font_matrix = 0xC07,
        cid_registry = 0xC1E,
        font_dicts = 0xC24,
        font_dict_choice = 0xC25,
    };

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE CffEntry(Bytes bytes, Key key) {
        const Reader dict(bytes);
        for (std::size_t at = 0; at < dict.size();) {
            const std::uint32_t first = dict.u8(at);
            if (first >= 28 && first != 31 && first != 255) {
                const double value = read_operand(dict, at);
                if (count_ < capacity) values_[count_++] = value;
                continue;
            }
            if ((first == 12 ? dict.u16(at) : first) == key) return;
            at += first == 12 ? 2 : 1;
            count_ = 0;
        }
        count_ = 0;
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] double number(std::size_t index) const { return index < count_ ? values_[index] : 0; }
    /// A negative or huge one lies outside any table.
    [[nodiscard]] std::uint32_t offset(std::size_t index = 0) const {
        const double value = number(index);
        return value >= 0 && value < 4e9 ? static_cast<std::uint32_t>(value) : ~0U;
    }

private:
    static constexpr std::size_t capacity = 6;

    static double read_operand(Reader dict, std::size_t& at) {
        const Reader operand = dict.from(at);
        const std::uint32_t first = operand.u8(0);
        if (first == 30) return read_real(dict, ++at);
        at += first == 29 ? 5 : first == 28 ? 3 : first >= 247 ? 2 : 1;
        if (first == 29) return static_cast<std::int32_t>(operand.u32(1));
        return first == 28 ? operand.i16(1)
                           : short_cff_integer(static_cast<int>(first), static_cast<int>(operand.u8(1)));
    }

    /// Decimal, a character to each half of a byte. The result is below 1e30.
    GLYPHCACHE_COLD static double read_real(Reader dict, std::size_t& at) {
        enum : std::uint32_t { point = 0xA, exponent_up, exponent_down, minus = 0xE, end };
        double value = 0;
        double sign = 1;
        int scale = 0;
        int exponent = 0;
        std::uint32_t part = 0; // the last of the three nibbles that begin a part
        std::size_t half = 2 * at;
        for (; half / 2 < dict.size(); ++half) {
            const std::uint32_t nibble = dict.u8(half / 2) >> (half % 2 == 0 ? 4 : 0) & 0xFU;
            if (nibble == end) break;
            if (nibble == minus) {
                sign = -1;
            } else if (nibble >= point) {
                part = nibble;
            } else if (part > point) {
                exponent = lesser(exponent * 10 + static_cast<int>(nibble), 1000);
            } else if (value < 1e15) {
                value = value * 10 + nibble;
                if (part == point) --scale;
            }
        }
        at = half / 2 + 1;
        scale = clamped(scale + (part == exponent_down ? -exponent : exponent), -40, 13);
        for (; scale > 0; --scale) value *= 10;
        for (; scale < 0; ++scale) value /= 10;
        return sign * value;
    }

    double values_[capacity] = {};
    std::size_t count_ = 0;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
