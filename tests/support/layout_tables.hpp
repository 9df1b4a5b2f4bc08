// Builds OpenType's layout tables from nested lists of 16-bit fields.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace test::layout_tables {

using Blob = std::vector<std::uint8_t>;

/// A 16-bit number, or the offset of a table that follows its parent.
struct Field {
    Field(int number) : value(number) {}
    Field(std::size_t number) : value(static_cast<int>(number)) {}
    Field(Blob table) : child(std::move(table)) {}
    int value = 0;
    std::optional<Blob> child;
};
using Fields = std::vector<Field>;

inline Blob table(const Fields& fields) {
    Blob head;
    Blob tail;
    for (const Field& field : fields) {
        const auto value = field.child ? 2 * fields.size() + tail.size() : static_cast<std::size_t>(field.value);
        head.push_back(static_cast<std::uint8_t>(value >> 8));
        head.push_back(static_cast<std::uint8_t>(value));
        if (field.child) tail.insert(tail.end(), field.child->begin(), field.child->end());
    }
    head.insert(head.end(), tail.begin(), tail.end());
    return head;
}

inline Fields operator+(Fields a, const Fields& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}
inline Fields counted(const Fields& items, std::size_t fields_each = 1) {
    return Fields{items.size() / fields_each} + items;
}
inline Fields tagged(const std::string& tag, Blob child) {
    return {tag[0] << 8 | tag[1], tag[2] << 8 | tag[3], std::move(child)};
}

inline constexpr int no_feature = 0xFFFF;
inline Fields script(const std::string& tag, const Fields& features, int required = no_feature) {
    return tagged(tag, table({table(Fields{0, required} + counted(features)), 0}));
}
inline Fields feature(const std::string& tag, const Fields& lookups) {
    return tagged(tag, table(Fields{0} + counted(lookups)));
}
inline Blob lookup(const Fields& subtables, int flags = 0, int type = 2) {
    return table(Fields{type, flags} + counted(subtables) + Fields{0});
}
inline Blob gpos(const Fields& scripts, const Fields& features, const Fields& lookups) {
    return table({1, 0, table(counted(scripts, 3)), table(counted(features, 3)), table(counted(lookups))});
}

} // namespace test::layout_tables
