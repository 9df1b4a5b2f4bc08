// What one kind of console has shown: each cluster's pieces, and a ready-made quad for those that have only one.
#pragma once

#include "../quad_tables.hpp"
#include "fitter.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct CellQuad {
    Box box; ///< in device pixels from the cell's top left corner
    Box uv;
    Finish finish = ReadyQuad::unfilled;
    EntryId entry = 0;
    std::uint32_t shows = ~0U; ///< all bits set, or none for a blank, which fits into any run and needs no branch
};

/// A *place* stands for a cluster that is bold or not, italic or not and wide or not. Place 0 is never filled.
class ConsoleTable {
public:
    static constexpr unsigned variant_flags =
        ConsoleCellValues::bold | ConsoleCellValues::italic | ConsoleCellValues::wide;

    /// Finds the place of a lone codepoint with no hashing. Valid until the next place_of().
    struct Directory {
        static constexpr char32_t end = 0x20000;
        static constexpr std::size_t block_size = 256;
        static constexpr std::size_t blocks = end * (variant_flags + 1) / block_size;

        const std::uint32_t* words; // where each block begins, and then the blocks

        [[nodiscard]] GLYPHCACHE_INLINE std::size_t word_of(std::size_t key) const {
            return words[key / block_size] + key % block_size;
        }
        static std::size_t key_of(char32_t codepoint, unsigned flags) {
            return std::size_t{codepoint} * (variant_flags + 1) + (flags & variant_flags);
        }
        /// For a codepoint before `end`; 0 if it is not known.
        [[nodiscard]] GLYPHCACHE_INLINE std::size_t place_of(char32_t codepoint, unsigned flags) const {
            return words[word_of(key_of(codepoint, flags))];
        }
    };

    explicit ConsoleTable(const Allocator& allocator)
        : directory_(allocator), by_hash_(allocator, ~std::size_t{0}), quads_(allocator), clusters_(allocator),
          pieces_(allocator), codepoints_(allocator) {}

    GLYPHCACHE_COLD void clear() {
        directory_.assign(Directory::blocks, Directory::blocks); // all absent blocks share one of zeros
        directory_.resize(Directory::blocks + Directory::block_size);
        by_hash_.clear();
        quads_.assign(1, {});
        clusters_.assign(1, {});
        pieces_.clear();
        codepoints_.clear();
    }

    /// Whether no picture has been removed or moved since follow(). Otherwise no quad may be used.
    [[nodiscard]] bool has_followed(const QuadTables& tables) const { return changes_ == tables.changes(); }
    void follow(const QuadTables& tables) {
        if (has_followed(tables)) return;
        for (CellQuad& quad : quads_) {
            if (quad.entry != 0 && tables.changed_since(quad.entry, changes_)) quad = {};
        }
        changes_ = tables.changes();
    }

    /// These three are valid until the next place_of().
    [[nodiscard]] Directory directory() const { return {directory_.data()}; }
    [[nodiscard]] CellQuad* quads() { return quads_.data(); }
    [[nodiscard]] View<const CellPiece> pieces_of(std::size_t place) const {
        return {pieces_.data() + clusters_[place].first_piece, clusters_[place].pieces};
    }

    /// 0 unless it is a lone codepoint that the directory has.
    [[nodiscard]] std::size_t known_place(char32_t codepoint, unsigned flags) const {
        return codepoint < Directory::end ? directory().place_of(codepoint, flags) : 0;
    }

    /// For what known_place() lacks. It may forget all other places.
    GLYPHCACHE_NOINLINE Result<std::size_t> place_of(View<const char32_t> text, unsigned flags, CellFitter& fitter) {
        flags &= variant_flags;
        const bool is_listed = text.size() == 1 && text[0] < Directory::end;
        const std::uint64_t hash = hash_of(text, flags);
        if (const std::uint32_t* known = by_hash_.find(hash); known && holds(*known, text, flags)) return *known;

        if (quads_.size() > limits::console_clusters || pieces_.size() + codepoints_.size() > most_parts) clear();
        const std::size_t first_piece = pieces_.size();
        GLYPHCACHE_TRY(fitter.fit(text, flags, pieces_));
        const auto place = static_cast<std::uint32_t>(quads_.size());
        clusters_.push_back({static_cast<std::uint32_t>(first_piece), static_cast<std::uint32_t>(codepoints_.size()),
                             static_cast<std::uint16_t>(pieces_.size() - first_piece),
                             static_cast<std::uint8_t>(text.size()), static_cast<std::uint8_t>(flags)});
        codepoints_.append(text);
        quads_.push_back({}).shows = pieces_.size() == first_piece ? 0 : ~0U;
        if (is_listed) {
            list(Directory::key_of(text[0], flags), place);
        } else {
            std::uint32_t* other = by_hash_.find(hash); // another cluster's, which gives way
            *(other ? other : &by_hash_.insert(hash, 0)) = place;
        }
        return place;
    }

private:
    static constexpr std::size_t most_parts = 4 * limits::console_clusters;

    struct Cluster {
        std::uint32_t first_piece = 0;
        std::uint32_t first_codepoint = 0;
        std::uint16_t pieces = 0;
        std::uint8_t codepoints = 0;
        std::uint8_t flags = 0;
    };

    static std::uint64_t hash_of(View<const char32_t> text, unsigned flags) {
        std::uint64_t hash = std::uint64_t{flags} << 32;
        for (const char32_t codepoint : text) hash = (hash + codepoint + 1) * 0x9E3779B97F4A7C15ULL;
        return hash >> 1;
    }

    [[nodiscard]] bool holds(std::size_t place, View<const char32_t> text, unsigned flags) const {
        const Cluster& cluster = clusters_[place];
        return cluster.flags == flags && cluster.codepoints == text.size() &&
               same_bytes(&codepoints_[cluster.first_codepoint], text.data(), text.size() * sizeof(char32_t));
    }

    void list(std::size_t key, std::uint32_t place) {
        if (directory_[key / Directory::block_size] == Directory::blocks) {
            directory_[key / Directory::block_size] = static_cast<std::uint32_t>(directory_.size());
            directory_.resize(directory_.size() + Directory::block_size);
        }
        directory_[directory().word_of(key)] = place;
    }

    Vector<std::uint32_t> directory_;
    Memo<std::uint32_t> by_hash_; // the places that the directory can't hold
    Vector<CellQuad> quads_;      // these two are by place
    Vector<Cluster> clusters_;
    Vector<CellPiece> pieces_;
    Vector<char32_t> codepoints_;
    std::uint64_t changes_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
