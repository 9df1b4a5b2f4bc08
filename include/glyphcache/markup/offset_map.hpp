// Maps offsets between markup and its plain text.
#pragma once

#include "../api/detail/vector.hpp"
#include "../api/text_view.hpp"
#include "bisect.hpp"
#include "words.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// The code units that a piece of valid UTF-8 has in another encoding.
inline std::size_t units_in(std::string_view utf8, std::size_t unit_bytes) {
    if (unit_bytes == 1) return utf8.size();
    std::size_t units = 0;
    for (const char byte : utf8) {
        if ((byte & 0xC0) != 0x80) units += unit_bytes == 2 && (byte & 0xF8) == 0xF0 ? 2 : 1;
    }
    return units;
}

class OffsetMap {
public:
    /// Some markup, and the text that it gave. Tags that give none lie between the pieces.
    struct Piece {
        std::size_t markup_begin;
        std::size_t markup_end;
        std::size_t text_begin;
        std::size_t text_end;
        bool is_copy; ///< character for character
    };

    explicit OffsetMap(const Allocator& allocator) : pieces_(allocator) {}

    void reset(TextView markup = {}) {
        pieces_.clear();
        markup_size_ = markup.size();
        unit_bytes_ = markup.unit_bytes();
    }

    /// In the order of both the markup and the text.
    void add(const Piece& piece) { pieces_.push_back(piece); }

    [[nodiscard]] std::size_t markup_offset(std::size_t offset, std::string_view text) const {
        const std::size_t index =
            first_that(pieces_.size(), [&](std::size_t i) { return offset < pieces_[i].text_end; });
        if (index == pieces_.size()) return markup_size_;
        const Piece& piece = pieces_[index];
        if (!piece.is_copy) return piece.markup_begin;
        while (unit_bytes_ != 1 && (text[offset] & 0xC0) == 0x80) --offset;
        return piece.markup_begin + units_in(text.substr(piece.text_begin, offset - piece.text_begin), unit_bytes_);
    }

    [[nodiscard]] std::size_t text_offset(std::size_t offset, std::string_view text) const {
        const std::size_t index =
            first_that(pieces_.size(), [&](std::size_t i) { return offset < pieces_[i].markup_end; });
        if (index == pieces_.size()) return pieces_.empty() ? 0 : pieces_.back().text_end;
        const Piece& piece = pieces_[index];
        if (!piece.is_copy || offset < piece.markup_begin) return piece.text_begin;
        if (unit_bytes_ == 1) return piece.text_begin + (offset - piece.markup_begin);
        for (std::size_t at = piece.text_begin, reached = piece.markup_begin;;) {
            const std::size_t length = first_character(text.substr(at)).length;
            reached += units_in(text.substr(at, length), unit_bytes_);
            if (reached > offset) return at;
            at += length;
        }
    }

private:
    Vector<Piece> pieces_;
    std::size_t markup_size_ = 0;
    std::size_t unit_bytes_ = 1;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
