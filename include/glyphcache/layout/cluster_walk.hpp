// Walks the grapheme clusters of a line, with the room that each takes.
#pragma once

#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Cluster {
    std::size_t begin = 0; ///< offsets in the text
    std::size_t end = 0;
    Extent extent;
    std::uint8_t level = 0;

    [[nodiscard]] double leading() const { return (level & 1U) != 0 ? extent.right : extent.left; }
    [[nodiscard]] double trailing() const { return (level & 1U) != 0 ? extent.left : extent.right; }
};

/// The clusters of a ligature share its width equally. An ellipsis is no part of the text, and is passed over.
class ClusterWalk {
public:
    ClusterWalk(const Layout& layout, const Line& line)
        : layout_(layout), line_(line), at_(line.first_item), ligature_end_(at_), end_item_(line.end_item) {
        while (end_item_ > at_ && layout.items[end_item_ - 1].is(Item::ellipsis)) --end_item_;
    }

    /// Null after the last.
    const Cluster* next() {
        if (at_ == end_item_) return nullptr;
        if (at_ == ligature_end_) measure_ligature();
        cluster_.begin = layout_.items[at_].offset();
        do ++at_;
        while (at_ < end_item_ && layout_.items[at_].is(Item::continues_cluster));
        cluster_.end = at_ < end_item_ ? layout_.items[at_].offset() : line_.text_end;

        const double share = (ligature_.right - ligature_.left) / parts_;
        const double from_left = (cluster_.level & 1U) != 0 ? parts_ - 1 - part_ : part_;
        cluster_.extent = {ligature_.left + share * from_left, ligature_.left + share * (from_left + 1)};
        ++part_;
        return &cluster_;
    }

private:
    /// An ordinary cluster is a ligature of one part.
    void measure_ligature() {
        ligature_ = {};
        parts_ = 1;
        part_ = 0;
        cluster_.level = layout_.level_of(at_);
        for (; ligature_end_ < end_item_; ++ligature_end_) {
            const Item& item = layout_.items[ligature_end_];
            if (ligature_end_ != at_ && !item.is(Item::continues_cluster)) {
                if (!item.is(Item::inside_ligature)) break;
                ++parts_;
            }
            ligature_.add(item.x() + line_.origin, layout_.right_of(ligature_end_) + line_.origin);
        }
    }

    const Layout& layout_;
    const Line& line_;
    std::size_t at_;
    std::size_t ligature_end_;
    std::size_t end_item_;
    Cluster cluster_;
    Extent ligature_;
    double parts_ = 1;
    double part_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
