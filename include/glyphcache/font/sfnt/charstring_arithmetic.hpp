// The stack and arithmetic operators of Type 2 charstrings, which stb_truetype lacks (Adobe Technical Note 5177, 4.4).
#pragma once

#include "parsing.hpp"

#include <cmath>

namespace glyphcache {
inline namespace v0 {
namespace detail::sfnt {

class CharstringCalculator {
public:
    static constexpr int stack_size = 48;
    static constexpr Fault overflow = "its charstring has more than 48 operands";
    /// It has two spare places, since apply() reads two operands even where an operator takes none.
    using Stack = double[stack_size + 2];

    /// Applies the operator written as 12 and `code`. Values stay within the range of a 16.16 number.
    GLYPHCACHE_COLD Fault apply(std::uint32_t code, Stack& stack, int& count) {
        enum : std::uint32_t {
            both = 3,
            either,
            negation,
            absolute = 9,
            add,
            subtract,
            divide,
            negate = 14,
            equal,
            drop = 18,
            put = 20,
            get,
            choose,
            random,
            multiply,
            root = 26,
            duplicate,
            exchange,
            index,
            roll
        };
        // How many operands each code takes; a dash stands for one that is reserved.
        static constexpr char operand_counts[] = "---221---1222-12--1-21402-11212";
        if (code > roll || operand_counts[code] == '-') return "its charstring uses a reserved operator";
        const int taken = operand_counts[code] - '0';
        if (count < taken) return "its charstring calculates with too few operands";
        count -= taken;
        const double a = stack[count];
        const double b = stack[count + 1];
        const int whole_a = static_cast<int>(a);
        const int slot = clamped(code == put ? static_cast<int>(b) : whole_a, 0, storage_size - 1);
        double result = 0;
        switch (code) {
        case both: result = a != 0 && b != 0; break;
        case either: result = a != 0 || b != 0; break;
        case negation: result = a == 0; break;
        case absolute: result = greater(a, -a); break;
        case add: result = a + b; break;
        case subtract: result = a - b; break;
        case divide: result = b == 0 ? 32767 : a / b; break;
        case negate: result = -a; break;
        case equal: result = a == b; break;
        case drop: return nullptr;
        case put:
            storage_[slot] = a;
            stored_ |= 1U << slot;
            return nullptr;
        case get: result = (stored_ >> slot & 1U) != 0 ? storage_[slot] : 0; break;
        case choose: result = stack[count + 2] <= stack[count + 3] ? a : b; break;
        case random: result = 0.5; break; // a glyph must look the same each time
        case multiply: result = a * b; break;
        case root: result = std::sqrt(greater(a, 0.0)); break;
        case duplicate: result = stack[count++]; break;
        case exchange:
            stack[count++] = b;
            result = a;
            break;
        case index: result = stack[clamped(count - 1 - whole_a, 0, greater(count - 1, 0))]; break;
        default: return rotate(stack, count, whole_a, static_cast<int>(b));
        }
        if (count == stack_size) return overflow;
        stack[count++] = clamped(result, -32767.0, 32767.0);
        return nullptr;
    }

private:
    static constexpr int storage_size = 32;

    static Fault rotate(Stack& stack, int count, int size, int upwards) {
        if (size > count) return "its charstring rolls more operands than it has";
        if (size < 2) return nullptr;
        double* top = stack + count - size;
        double before[stack_size];
        std::memcpy(before, top, static_cast<std::size_t>(size) * sizeof *top);
        for (int i = 0; i < size; ++i) top[(i + upwards % size + size) % size] = before[i];
        return nullptr;
    }

    // Left unwritten, because nearly no glyph uses it. A bit of stored_ is set for each element that holds a value.
    double storage_[storage_size];
    std::uint32_t stored_ = 0;
};

} // namespace detail::sfnt
} // namespace v0
} // namespace glyphcache
