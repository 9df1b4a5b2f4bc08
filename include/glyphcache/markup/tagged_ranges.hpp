// The links and the game's own tags of a text, and which of them lie around an offset.
#pragma once

#include "../api/rich_text.hpp"
#include "bisect.hpp"
#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class TaggedRanges {
public:
    static constexpr std::size_t none = ~std::size_t{0};

    explicit TaggedRanges(const Allocator& allocator)
        : strings_(allocator), ranges_(allocator), nodes_(allocator), open_(allocator) {}

    void clear() {
        strings_.clear();
        ranges_.clear();
        nodes_.clear();
        open_.clear();
    }

    [[nodiscard]] std::size_t size() const { return ranges_.size(); }
    [[nodiscard]] const Vector<char>& strings() const { return strings_; }

    /// Begins a range, at no less an offset than the one before, and returns its index.
    std::size_t open(std::size_t offset, std::string_view name, std::string_view value, std::string_view attributes) {
        const std::size_t index = ranges_.size();
        ranges_.push_back({offset, none, nodes_.size(), strings_.size(), name.size(), value.size(), attributes.size()});
        strings_.append(name);
        strings_.append(value);
        strings_.append(attributes);
        open_.push_back(add_node(index, open_.size()));
        return index;
    }

    /// Those that were opened inside it may stay open.
    void close(std::size_t index, std::size_t offset) {
        ranges_[index].end = offset;
        std::size_t depth = open_.size() - 1;
        while (nodes_[open_[depth]].range != index) --depth;
        for (; depth + 1 < open_.size(); ++depth) open_[depth] = add_node(nodes_[open_[depth + 1]].range, depth);
        open_.pop_back();
    }

    /// A range that is still open reaches to `text_size`.
    [[nodiscard]] TaggedRange at(std::size_t index, std::size_t text_size) const {
        const Range& range = ranges_[index];
        const char* name = strings_.data() + range.strings;
        const char* value = name + range.name_size;
        return {{name, range.name_size},
                {value, range.value_size},
                {value + range.value_size, range.attributes_size},
                range.begin,
                lesser(range.end, text_size)};
    }

    /// Every range around the offset was open when the last one before the offset began, so it is in that one's list.
    [[nodiscard]] TaggedRange around(std::size_t offset, std::string_view name, std::size_t text_size) const {
        const std::size_t begun = first_that(size(), [&](std::size_t index) { return ranges_[index].begin > offset; });
        if (begun == 0) return {};
        for (std::size_t node = ranges_[begun - 1].node; node != none; node = nodes_[node].outer) {
            const TaggedRange range = at(nodes_[node].range, text_size);
            if (offset < range.end && same_name(range.name, name)) return range;
        }
        return {};
    }

private:
    struct Range {
        std::size_t begin;
        std::size_t end;
        std::size_t node;    ///< the head of the list of those that were open once it began
        std::size_t strings; ///< where its name, value and attributes lie, one after another
        std::size_t name_size;
        std::size_t value_size;
        std::size_t attributes_size;
    };
    /// Lists of open ranges, innermost first, which share their tails.
    struct Node {
        std::size_t range;
        std::size_t outer;
    };

    std::size_t add_node(std::size_t range, std::size_t depth) {
        nodes_.push_back({range, depth == 0 ? none : open_[depth - 1]});
        return nodes_.size() - 1;
    }

    Vector<char> strings_;
    Vector<Range> ranges_;
    Vector<Node> nodes_;
    Vector<std::size_t> open_; // nodes, outermost first
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
