// Resolves codepoints to glyphs through one font's fallback chain, and gives each a small index that never changes.
#pragma once

#include "../api/detail/utf.hpp"
#include "steps.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Character {
    Em advance = 0;
    GlyphId glyph = 0;
    CharProperties properties;
    std::uint8_t link = 0; ///< which face of the chain has it

    [[nodiscard]] bool invisible() const {
        return properties.ignorable() || properties.grapheme == GraphemeClass::control || properties.control();
    }
    /// Whether it takes room but has no picture: a space that no font has.
    [[nodiscard]] bool is_bare_space() const { return glyph == 0 && properties.space(); }
    /// Whether it may lie past the end of a wrapped line.
    [[nodiscard]] bool hangs() const { return properties.space() && properties.line_break != LineBreakClass::gl; }
};

/// A character's index in a CharacterTable. For ASCII it is the codepoint.
using CharacterId = std::uint32_t;

/// Shows nothing, has no advance and kerns with nothing. It also stands before the first character of a line.
inline constexpr CharacterId no_character = '\n';

/// A *plain* character is a visible cluster of its own, with one glyph. Only those are in the directory, which is
/// what the tight loops read. Characters that no font has share their ids, so the table is bounded by its fonts.
class CharacterTable {
public:
    struct Link {
        Face* face;
        std::uint32_t index; ///< in the registry
    };

    /// Valid until the next look-up.
    struct Directory {
        static constexpr std::size_t block_size = 256;
        const std::uint16_t* ids; // the place of each block, and then the blocks

        /// 0 unless the character is known, and plain. The codepoint must be at most U+10FFFF.
        [[nodiscard]] GLYPHCACHE_INLINE std::size_t plain(std::size_t codepoint) const {
            return plain(codepoint / block_size, codepoint % block_size);
        }
        [[nodiscard]] GLYPHCACHE_INLINE std::size_t plain(std::size_t block, std::size_t within) const {
            return ids[ids[block] * block_size + within];
        }
    };

    GLYPHCACHE_COLD CharacterTable(Vector<Link> chain, const Allocator& allocator)
        : chain_(std::move(chain)), characters_(allocator), directory_(allocator), others_(allocator, ~std::size_t{0}),
          steps_(allocator) {
        characters_.resize(Steps::ascii);
        directory_.resize(blocks + block_size); // the places, then a block of zeros that all absent ones share
        for (std::size_t block = 0; block < blocks; ++block) directory_[block] = blocks / block_size;
        steps_.teach_unkerned(no_character, 0);
        for (const Link& link : chain_) reach_ = greater(reach_, link.face->reach());
    }

    [[nodiscard]] View<const Link> chain() const { return chain_; }
    [[nodiscard]] const Link& link_of(const Character& character) const { return chain_[character.link]; }
    /// How many ems from its pen the ink of any glyph of the chain may lie.
    [[nodiscard]] float reach() const { return reach_; }

    [[nodiscard]] Directory directory() const { return {directory_.data()}; }
    [[nodiscard]] Steps& steps() { return steps_; }

    /// Valid until the next look-up.
    const Character& operator[](std::size_t id) const { return characters_.data()[id]; }

    /// The codepoint must be at most U+10FFFF.
    GLYPHCACHE_INLINE CharacterId id_of(char32_t codepoint) {
        const auto id = static_cast<CharacterId>(directory().plain(codepoint));
        return GLYPHCACHE_LIKELY(id != 0) ? id : id_of_other(codepoint);
    }
    /// For a caller that needs no id, so a table that is large already need not grow.
    GLYPHCACHE_NOINLINE Character find(char32_t codepoint) {
        const bool is_new = characters_.size() >= 24576 && directory().plain(codepoint) == 0 &&
                            !others_.find(key_of(Asked::codepoint, codepoint));
        return is_new ? resolve(codepoint) : (*this)[id_of(codepoint)];
    }

    /// A character followed by a variation selector.
    GLYPHCACHE_COLD CharacterId id_of_variant(char32_t codepoint, char32_t selector) {
        const std::uint64_t key = key_of(Asked::variant, codepoint, selector);
        if (const CharacterId* known = others_.find(key)) return *known;
        const CharacterId base = id_of(codepoint);
        const Character variant = resolve_variant(codepoint, selector);
        if (variant.link != (*this)[base].link || variant.glyph != (*this)[base].glyph)
            return others_.insert(key, append(variant));
        // Any character can precede any selector, so only so many pairs that change nothing are remembered.
        return variant.glyph != 0 && others_.size() < 65536 ? others_.insert(key, base) : base;
    }

    /// The character as one face of the chain has it; no_character if it hasn't.
    GLYPHCACHE_NOINLINE CharacterId id_in(std::size_t link, char32_t codepoint) {
        const CharacterId id = id_of(codepoint);
        const Character first = (*this)[id];
        if (first.glyph == 0 || link <= first.link) return first.glyph != 0 && link == first.link ? id : no_character;
        const std::uint64_t key = key_of(Asked::in_face, codepoint, link);
        if (const CharacterId* known = others_.find(key)) return *known;
        const Character found = in_face(link, chain_[link].face->source().glyph_id(codepoint), first.properties);
        return others_.insert(key, found.glyph != 0 ? append(found) : no_character);
    }

    /// A glyph that was named by its id, as a shaper does. It stands for no codepoint, or for a space if it hangs.
    GLYPHCACHE_NOINLINE CharacterId id_of_glyph(std::size_t link, GlyphId glyph, bool hangs = false) {
        const std::uint64_t key = key_of(Asked::glyph, glyph, 2 * link + hangs);
        if (const CharacterId* known = others_.find(key)) return *known;
        return others_.insert(key, append(in_face(link, glyph, hangs ? properties_of(' ') : CharProperties())));
    }

    Em widest_digit() {
        if (GLYPHCACHE_UNLIKELY(widest_digit_ < 0)) measure_digits();
        return widest_digit_;
    }

    /// The script whose lookups kern a pair; 0 if that depends on the text around it.
    static std::uint8_t script_of_pair(const Character& left, const Character& right) {
        return left.properties.script != 0 ? left.properties.script : right.properties.script;
    }

private:
    static constexpr std::uint32_t block_size = Directory::block_size;
    static constexpr std::uint32_t blocks = (last_codepoint + 1) / block_size;

    enum class Asked : std::uint64_t { codepoint, missing, variant, in_face, glyph };
    static std::uint64_t key_of(Asked what, std::uint64_t first, std::uint64_t second = 0) {
        return static_cast<std::uint64_t>(what) << 60 | second << 32 | first;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void measure_digits() {
        Em widest = 0;
        for (char32_t digit = '0'; digit <= '9'; ++digit) widest = greater(widest, find(digit).advance);
        widest_digit_ = widest;
    }

    GLYPHCACHE_NOINLINE CharacterId append(const Character& character) {
        characters_.push_back(character);
        steps_.add_character();
        return static_cast<CharacterId>(characters_.size() - 1);
    }

    GLYPHCACHE_NOINLINE CharacterId id_of_other(char32_t codepoint) {
        if (const CharacterId* known = others_.find(key_of(Asked::codepoint, codepoint))) return *known;
        const Character character = resolve(codepoint);
        CharacterId id = codepoint;
        if (codepoint < Steps::ascii)
            characters_[id] = character;
        else
            id = character.glyph != 0 || character.is_bare_space() ? append(character) : id_of_missing(character);
        if (!chain_[character.link].face->has_kerning()) steps_.teach_unkerned(id, character.advance);

        const bool plain =
            is_lone_cluster(character.properties) && !character.invisible() && !character.properties.mark();
        if (!plain || id > 0xFFFF) return others_.insert(key_of(Asked::codepoint, codepoint), id);
        const std::size_t block = codepoint / block_size;
        if (directory_[block] == blocks / block_size) {
            directory_[block] = static_cast<std::uint16_t>(directory_.size() / block_size);
            directory_.resize(directory_.size() + block_size);
        }
        directory_[directory_[block] * block_size + codepoint % block_size] = static_cast<std::uint16_t>(id);
        return id;
    }

    GLYPHCACHE_COLD CharacterId id_of_missing(const Character& character) {
        std::uint64_t properties = 0;
        std::memcpy(&properties, &character.properties, sizeof character.properties);
        const std::uint64_t key = key_of(Asked::missing, properties);
        if (const CharacterId* known = others_.find(key)) return *known;
        return others_.insert(key, append(character));
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Character in_face(std::size_t link, GlyphId glyph,
                                                        CharProperties properties) const {
        Face& face = *chain_[link].face;
        glyph = face.existing(glyph);
        return {face.to_em(face.source().advance(glyph)), glyph, properties, static_cast<std::uint8_t>(link)};
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Character search(char32_t codepoint, CharProperties properties) const {
        for (std::size_t link = 0; link < chain_.size(); ++link) {
            Face& face = *chain_[link].face;
            if (const GlyphId glyph = face.existing(face.source().glyph_id(codepoint)))
                return in_face(link, glyph, properties);
        }
        return in_face(0, 0, properties);
    }

    /// Spaces and hyphens that no font has are stood in for by the ordinary ones, and that space by a quarter of an em.
    [[nodiscard]] Character resolve(char32_t codepoint) const {
        const CharProperties properties = properties_of(codepoint);
        if (properties.control()) return {0, 0, properties};
        Character character = search(codepoint, properties);
        if (character.glyph == 0 && (codepoint == 0x2010 || codepoint == 0x2011)) return search('-', properties);
        if (character.glyph != 0 || !properties.space()) return character;
        character = search(' ', properties);
        if (character.glyph == 0) {
            const bool keeps_grid = chain_[0].face->info().is_tile_sheet;
            character = {keeps_grid ? character.advance : static_cast<Em>(one_em / 4), 0, properties};
        }
        if (const int parts = spaces_in_an_em(codepoint)) character.advance = static_cast<Em>(one_em / parts);
        return character;
    }

    /// For the spaces whose width Unicode gives as a part of the em (section 6.2); 0 for the others.
    static int spaces_in_an_em(char32_t codepoint) {
        static constexpr std::uint8_t from_en_quad[] = {2, 1, 2, 1, 3, 4, 6, 0, 0, 5, 16};
        if (codepoint >= 0x2000 && codepoint <= 0x200A) return from_en_quad[codepoint - 0x2000];
        return codepoint == 0x3000 ? 1 : codepoint == 0x202F ? 5 : 0;
    }

    Character resolve_variant(char32_t codepoint, char32_t selector) {
        const Character base = find(codepoint);
        // These two ask for text or for emoji presentation, which is a choice between fonts (UTS #51).
        const bool chooses_font = selector == 0xFE0E || selector == 0xFE0F;
        for (std::size_t link = 0; link < chain_.size(); ++link) {
            Face& face = *chain_[link].face;
            if (chooses_font && face.info().has_colour != (selector == 0xFE0F)) continue;
            GlyphId glyph = face.source().variant_id(codepoint, selector);
            if (glyph == 0 && chooses_font) glyph = face.source().glyph_id(codepoint);
            if (face.existing(glyph) != 0) return in_face(link, glyph, base.properties);
        }
        const GlyphId listed = link_of(base).face->source().variant_id(codepoint, selector);
        return listed != 0 ? in_face(base.link, listed, base.properties) : base;
    }

    Vector<Link> chain_;
    Vector<Character> characters_;
    Vector<std::uint16_t> directory_;
    Memo<CharacterId> others_; // never forgets, since layouts hold the ids
    Steps steps_;
    float reach_ = 0;
    Em widest_digit_ = -1; // not yet measured
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
