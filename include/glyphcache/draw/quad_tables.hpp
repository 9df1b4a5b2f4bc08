// Ready-made quads for the characters of the brushes in use, so that a warm glyph needs no hashing.
#pragma once

#include "../api/detail/quad_buffer.hpp"
#include "../cache/store.hpp"
#include "brush.hpp"
#include "edges.hpp"
#include "field_tables.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A page, and whether the glyph on it has colours of its own. Quads of one brush that agree in this share a colour
/// and a run.
using Finish = std::uint32_t;

struct ReadyQuad {
    static constexpr Finish unfilled = ~0U;

    /// In the table of a brush that doesn't snap, the box has a margin, and its bits are floats.
    [[nodiscard]] Box smooth_box() const { return bit_cast<Box>(box); }

    WholeBox box; ///< in device pixels from the pen
    Box uv;
    Finish finish = unfilled;
    EntryId entry = 0;
    std::uint32_t shows = 0; ///< all bits set, or none for a blank glyph, so that a space needs no branch
    std::uint16_t texel_x = 0;
    std::uint16_t texel_y = 0;
};

/// The bits of all that shapes a brush's pictures. The numbers are as the user gave them, so to find a table proves
/// them valid.
struct BrushKey {
    GLYPHCACHE_INLINE static BrushKey of(const Brush& brush) {
        const auto pair = [](auto low, auto high) {
            return bit_cast<std::uint32_t>(low) | std::uint64_t{bit_cast<std::uint32_t>(high)} << 32;
        };
        const LookValues& look = brush.look;
        const std::uint32_t switches = static_cast<std::uint32_t>(look.mode) | std::uint32_t{look.form.bits()} << 16 |
                                       std::uint32_t{look.unsmoothed} << 9 | std::uint32_t{look.silhouette} << 10 |
                                       static_cast<std::uint32_t>(brush.snapping.phases) << 24;
        return {{bit_cast<std::uint64_t>(brush.font), pair(brush.size, look.sigma), pair(look.spread, look.gamma),
                 pair(look.phase, switches)}};
    }

    [[nodiscard]] std::uint64_t hash(std::uint32_t baked_colour) const {
        const auto folded = [](std::uint64_t word) { return word ^ word >> 29; };
        return (words[0] + folded(words[1]) * 0x9E3779B97F4A7C15ULL + folded(words[2]) * 0xD6E8FEB86659FD93ULL +
                folded(words[3]) * 0xA24BAED4963EE407ULL + baked_colour * 0x9FB21C651E98DF25ULL) >>
               1;
    }
    GLYPHCACHE_INLINE bool operator==(const BrushKey& other) const {
        return words[0] == other.words[0] && words[1] == other.words[1] && words[2] == other.words[2] &&
               words[3] == other.words[3];
    }

    std::uint64_t words[4];
};

/// The bits of a colour that are its red, green and blue.
inline std::uint32_t rgb_bits() { return bit_cast<std::uint32_t>(Colour().with_alpha(0)); }

/// The quads of one brush, in any tint. It has a cell for each character and phase.
struct QuadTable {
    [[nodiscard]] GLYPHCACHE_INLINE bool serves(const BrushKey& brush, Colour colour) const {
        return key == brush && (bit_cast<std::uint32_t>(colour) & baked_bits) == baked_colour;
    }

    /// In device pixels from the pen.
    [[nodiscard]] Box box_of(const ReadyQuad& quad) const {
        return snapping.phases != 0 ? in_floats(quad.box) : quad.smooth_box();
    }

    /// As its four bytes.
    [[nodiscard]] GLYPHCACHE_INLINE std::uint32_t quad_colour(Colour brush) const {
        const std::uint32_t straight = bit_cast<std::uint32_t>(brush) | white_bits;
        if (GLYPHCACHE_LIKELY(brush.a == 255) || !is_premultiplied(texture.format)) return straight;
        return bit_cast<std::uint32_t>(bit_cast<Colour>(straight).premultiplied());
    }

    BrushKey key;
    std::uint32_t baked_bits; ///< rgb_bits() if the colour is part of the key, and otherwise 0
    std::uint32_t baked_colour;
    Request request;
    CharacterTable* characters;
    double unit; ///< the pixels in one Em
    LineBox box;
    double scale;
    double reach;      ///< no ink lies further from its pen, in logical pixels and after snapping
    double half_phase; ///< what rounds a pen to the nearest phase, once the rest is cut off
    float to_logical;
    std::uint32_t phases;
    Snapping snapping;
    std::uint32_t first_cell = 0;
    std::uint32_t cell_count = 0;
    std::uint32_t quad_count = 0;
    std::uint32_t last_frame = 0;
    float ink_top = 0; ///< of all its quads, in device pixels from the baseline
    float ink_bottom = 0;

    // Of the quad that was drawn last, which the next glyph and the next text are likely to share.
    Finish finish = 0;
    Texture texture = {};
    std::uint32_t white_bits = 0; ///< rgb_bits() if the texels hold the colour
};

/// The cells of one table. Those that have no quad lead to one that is never filled.
struct Cells {
    const std::uint32_t* offsets; // in bytes, which saves the kernel a product
    const ReadyQuad* quads;

    GLYPHCACHE_INLINE const ReadyQuad& operator[](std::size_t cell) const {
        return *reinterpret_cast<const ReadyQuad*>(reinterpret_cast<const char*>(quads) + offsets[cell]);
    }
};

/// All of it is a copy of what the store says. It follows the store's changes, and is thrown away when most of it
/// has gone out of use.
class QuadTables {
public:
    GLYPHCACHE_COLD explicit QuadTables(const Allocator& allocator)
        : tables_(allocator), by_hash_(allocator, ~std::size_t{0}), cells_(allocator), quads_(allocator),
          next_copies_(allocator), first_copies_(allocator), changed_at_(allocator) {}

    /// Call it before any other use, and after anything that may have changed the store.
    GLYPHCACHE_INLINE void follow(Store& store) {
        if (GLYPHCACHE_UNLIKELY(!has_followed(store))) catch_up(store);
    }
    [[nodiscard]] GLYPHCACHE_INLINE bool has_followed(const Store& store) const {
        return store.revision() == store_revision_ && store.changed().empty();
    }

    /// The table that was found last, if it is the brush's.
    [[nodiscard]] GLYPHCACHE_INLINE QuadTable* latest(const BrushKey& key, Colour colour) const {
        return GLYPHCACHE_LIKELY(latest_ && latest_->serves(key, colour)) ? latest_ : nullptr;
    }

    /// Null if the brush or its font is not valid, or there is no page. It lasts until the next call.
    GLYPHCACHE_NOINLINE QuadTable* find(Registry& fonts, Store& store, const Brush& brush) {
        const BrushKey key = BrushKey::of(brush);
        if (latest(key, brush.colour)) return latest_;
        const std::uint32_t baked_bits = store.target().bakes(brush.look.mode) ? rgb_bits() : 0;
        const std::uint32_t* index = by_hash_.find(key.hash(bit_cast<std::uint32_t>(brush.colour) & baked_bits));
        latest_ = index && tables_[*index].serves(key, brush.colour) ? &tables_[*index]
                                                                     : add_table(fonts, store, brush, baked_bits);
        if (latest_) latest_->last_frame = store.frame();
        return latest_;
    }

    /// The same for a style's fill, which is quick if it is the brush that was used last.
    GLYPHCACHE_INLINE QuadTable* find_fill(Registry& fonts, Store& store, const StyleValues& style) {
        if (QuadTable* table = latest(BrushKey::of(Brush::of_fill(style, {})), style.colour)) return table;
        return find(fonts, store, Brush::of_fill(style, style.colour));
    }

    /// Lasts until the next place_of().
    [[nodiscard]] Cells cells(const QuadTable& table) const {
        return {cells_.data() + table.first_cell, quads_.data()};
    }

    /// Where a cell's own quad is kept, filled or not.
    GLYPHCACHE_INLINE std::uint32_t place_of(QuadTable& table, std::size_t cell) {
        const std::uint32_t offset = cell < table.cell_count ? cells_[table.first_cell + cell] : 0;
        return GLYPHCACHE_LIKELY(offset != 0) ? offset / std::uint32_t{sizeof(ReadyQuad)} : add_quad(table, cell);
    }
    [[nodiscard]] const ReadyQuad& quad_at(std::uint32_t place) const { return quads_[place]; }

    /// The quad that shows what was fetched for a place. Unless it must be fetched each time, it is kept there.
    GLYPHCACHE_NOINLINE ReadyQuad fill(QuadTable& table, std::uint32_t place, const Store& store, Fetched fetched) {
        ReadyQuad quad;
        quad.finish = table.finish;
        if (fetched.entry != 0) {
            const PageId page = store.page_of(fetched.entry);
            const Rect texels = store.texture_rect(fetched.entry);
            const Rect rect = store.picture_rect(fetched.entry);
            const float margin = table.snapping.margin_on(store.page(page));
            quad = {table.snapping.phases != 0 ? WholeBox{rect.x, rect.y, rect.right(), rect.bottom()}
                                               : bit_cast<WholeBox>(widened(to_box(rect), margin)),
                    to_uv(widened(to_box(texels), margin), store.page(page).size),
                    2 * page + fetched.own_colours,
                    fetched.entry,
                    ~0U,
                    static_cast<std::uint16_t>(texels.x),
                    static_cast<std::uint16_t>(texels.y)};
        }
        const bool is_left_out = fetched.entry == 0 && fetched.outcome != Fetched::blank;
        if (is_left_out || fetched.damaged || (fetched.takes_text_colour && !table.request.baked)) return quad;
        table.ink_top = lesser(table.ink_top, table.box_of(quad).top);
        table.ink_bottom = greater(table.ink_bottom, table.box_of(quad).bottom);
        if (fetched.entry != 0) {
            if (fetched.entry >= first_copies_.size()) first_copies_.resize(fetched.entry + 1);
            next_copies_[place] = std::exchange(first_copies_[fetched.entry], place);
        }
        return quads_[place] = quad;
    }

    /// A blank fits into any run, so it takes the table's finish.
    void refinish_blank(const QuadTable& table, std::uint32_t place) { quads_[place].finish = table.finish; }

    static void set_finish(QuadTable& table, const Store& store, Finish finish) {
        const PageValues& page = store.page(finish / 2);
        table.finish = finish;
        table.texture = {finish / 2, page.format, page.size};
        table.white_bits = finish % 2 != 0 ? rgb_bits() : table.baked_bits;
    }

    /// Those of distance fields, which follow the store by changes() and its revision.
    FieldTables& fields() {
        if (GLYPHCACHE_UNLIKELY(!fields_)) fields_ = make_owned<FieldTables>(tables_.allocator(), tables_.allocator());
        return *fields_;
    }

    /// Counts the times that entries were found removed or moved.
    [[nodiscard]] std::uint64_t changes() const { return changes_; }
    [[nodiscard]] bool changed_since(EntryId entry, std::uint64_t changes) const {
        return entry < changed_at_.size() && changed_at_[entry] > changes;
    }

    /// Call it before the store's own. The tables may take memory in proportion to the frame, so that
    /// no number of brushes in use makes them start again in every frame.
    void end_frame(const Store& store) {
        latest_ = nullptr; // so that every table that the next frame uses is noted
        std::size_t allowed = least_memory + lesser(128 * std::size_t{store.entry_end()}, 5 * least_memory);
        if (memory() <= allowed) return;
        for (const QuadTable& table : tables_) {
            if (table.last_frame == store.frame()) allowed += 4 * memory_of(1, table.cell_count, table.quad_count);
        }
        if (memory() > allowed) clear();
    }

private:
    static constexpr std::size_t least_memory = std::size_t{256} << 10;
    static constexpr std::size_t most_memory = std::size_t{128} << 20; // within a frame

    static std::size_t memory_of(std::size_t tables, std::size_t cells, std::size_t quads) {
        return tables * sizeof(QuadTable) + cells * sizeof(std::uint32_t) + quads * sizeof(ReadyQuad);
    }
    [[nodiscard]] std::size_t memory() const { return memory_of(tables_.size(), cells_.size(), quads_.size()); }

    GLYPHCACHE_NOINLINE void catch_up(Store& store) {
        if (std::exchange(store_revision_, store.revision()) != store.revision()) clear();
        ++changes_;
        for (const EntryId entry : store.changed()) {
            if (entry >= changed_at_.size()) changed_at_.resize(store.entry_end());
            changed_at_[entry] = changes_;
            if (entry >= first_copies_.size()) continue;
            for (std::uint32_t place = std::exchange(first_copies_[entry], 0); place != 0; place = next_copies_[place])
                quads_[place].finish = ReadyQuad::unfilled;
        }
        store.forget_changed();
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void clear() {
        if (memory() > 16 * least_memory) {
            tables_.release();
            cells_.release();
            quads_.release();
            next_copies_.release();
            by_hash_ = Memo<std::uint32_t>(tables_.allocator(), ~std::size_t{0});
        }
        tables_.clear();
        by_hash_.clear();
        cells_.clear();
        quads_.assign(1, {});
        next_copies_.assign(1, 0);
        first_copies_.clear();
        latest_ = nullptr;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE QuadTable* add_table(Registry& fonts, const Store& store, const Brush& brush,
                                                             std::uint32_t baked_bits) {
        const Result<Request> request = brush.request(store.target());
        if (!request || !fonts.holds(brush.font) || store.page_count() == 0) return nullptr;
        if (memory() > most_memory) clear();
        const BrushKey key = BrushKey::of(brush);
        const std::uint32_t baked_colour = bit_cast<std::uint32_t>(brush.colour) & baked_bits;
        std::uint32_t* index = by_hash_.find(key.hash(baked_colour)); // another key's, which gives way
        *(index ? index : &by_hash_.insert(key.hash(baked_colour), 0)) = static_cast<std::uint32_t>(tables_.size());

        CharacterTable& characters = fonts.characters(brush.font);
        const float scale = store.target().scale;
        const std::uint32_t phases = brush.snapping.pictures();
        const float reach = characters.reach() * brush.size + brush.look.spread + 5 * brush.look.sigma + 4 / scale;
        QuadTable& table =
            tables_.push_back({key, baked_bits, baked_colour, *request, &characters, pixels_per_em_unit(brush.size),
                               LineBox::of(fonts.face(brush.font), brush.size), double{scale}, double{reach},
                               snap_offset / phases, 1 / scale, phases, brush.snapping});
        set_finish(table, store, 0);
        widen(table, Steps::ascii * table.phases);
        return &table;
    }

    GLYPHCACHE_NOINLINE std::uint32_t add_quad(QuadTable& table, std::size_t cell) {
        if (cell >= table.cell_count) widen(table, cell + cell / 2);
        ++table.quad_count;
        quads_.push_back({});
        next_copies_.push_back(0);
        cells_[table.first_cell + cell] = static_cast<std::uint32_t>((quads_.size() - 1) * sizeof(ReadyQuad));
        return static_cast<std::uint32_t>(quads_.size() - 1);
    }

    GLYPHCACHE_NOINLINE void widen(QuadTable& table, std::size_t count) {
        const bool is_last = table.first_cell + table.cell_count == cells_.size();
        const std::size_t first = is_last ? table.first_cell : cells_.size();
        cells_.resize_unwritten(first + count);
        std::memmove(&cells_[first], cells_.data() + table.first_cell, table.cell_count * sizeof(std::uint32_t));
        std::memset(&cells_[first + table.cell_count], 0, (count - table.cell_count) * sizeof(std::uint32_t));
        table.first_cell = static_cast<std::uint32_t>(first);
        table.cell_count = static_cast<std::uint32_t>(count);
    }

    QuadTable* latest_ = nullptr;
    std::uint64_t store_revision_ = ~std::uint64_t{0};
    Vector<QuadTable> tables_;
    Memo<std::uint32_t> by_hash_;
    Vector<std::uint32_t> cells_;
    Vector<ReadyQuad> quads_;
    Vector<std::uint32_t> next_copies_;  // by quad: another that shows the same entry
    Vector<std::uint32_t> first_copies_; // by entry
    Vector<std::uint64_t> changed_at_;   // by entry
    std::uint64_t changes_ = 0;
    Owned<FieldTables> fields_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
