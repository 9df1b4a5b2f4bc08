// Walks the grapheme clusters of a line, with the room that each takes.
#pragma once

#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Extent {
    double left = 1e300;
    double right = -1e300;

    void add(double from, double to) {
        left = lesser(left, lesser(from, to));
        right = greater(right, greater(from, to));
    }
};

/// The clusters of a ligature share its width equally. An ellipsis is no part of the text, and is passed over.
class ClusterWalk {
public:
    ClusterWalk(const Layout& layout, const Line& line)
        : items_(layout.items.data()), at_(line.first_item), ligature_end_(at_), end_item_(line.end_item),
          text_end_(line.text_end) {
        while (end_item_ > at_ && items_[end_item_ - 1].is(Item::ellipsis)) --end_item_;
    }

    bool next() {
        if (at_ == end_item_) return false;
        if (at_ == ligature_end_) measure_ligature();
        begin = items_[at_].offset;
        hangs = items_[at_].is(Item::hangs);
        do ++at_;
        while (at_ < end_item_ && !items_[at_].is(Item::starts_cluster));
        end = at_ < end_item_ ? items_[at_].offset : text_end_;
        const double share = (ligature_.right - ligature_.left) / parts_;
        const double from_left = (level & 1U) != 0 ? parts_ - 1 - part_ : part_;
        extent = {ligature_.left + share * from_left, ligature_.left + share * (from_left + 1)};
        ++part_;
        return true;
    }

    [[nodiscard]] double leading() const { return (level & 1U) != 0 ? extent.right : extent.left; }
    [[nodiscard]] double trailing() const { return (level & 1U) != 0 ? extent.left : extent.right; }

    std::size_t begin = 0;
    std::size_t end = 0;
    Extent extent;
    std::uint8_t level = 0;
    bool hangs = false;

private:
    /// An ordinary cluster is a ligature of one part.
    void measure_ligature() {
        ligature_ = {};
        parts_ = 1;
        part_ = 0;
        level = items_[at_].level;
        for (; ligature_end_ < end_item_; ++ligature_end_) {
            const Item& item = items_[ligature_end_];
            if (ligature_end_ != at_ && item.is(Item::starts_cluster)) {
                if (!item.is(Item::inside_ligature)) break;
                ++parts_;
            }
            ligature_.add(item.x, item.x + item.advance);
        }
    }

    const Item* items_;
    std::size_t at_;
    std::size_t ligature_end_;
    std::size_t end_item_;
    std::size_t text_end_;
    Extent ligature_;
    double parts_ = 1;
    double part_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
