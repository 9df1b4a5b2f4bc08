// Resolves codepoints to glyphs through one font's fallback chain, and remembers them in tables made for speed.
#pragma once

#include "../api/text_view.hpp"
#include "face.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Character {
    Em advance = 0;
    GlyphId glyph = 0;
    CharProperties properties;
    std::uint8_t link = 0;    ///< which face of the chain has it
    bool unkerned = false;    ///< plain, and known to start no pair
    bool plain = false;       ///< a visible cluster of its own, which the fast paths can place
    bool starts_pair = false; ///< perhaps: kerning tables are not read until text is laid out

    [[nodiscard]] bool invisible() const {
        return properties.ignorable() || properties.grapheme == GraphemeClass::control || properties.control();
    }
};

/// Each character seen gets a small index, which for ASCII is its codepoint.
class CharacterTable {
public:
    struct Link {
        Face* face;
        std::uint32_t index; ///< in the registry
    };
    static constexpr std::uint32_t ascii = 128;
    static constexpr Em no_step = -0x7FFFFFFF;
    /// Stands before the first character of a line: it has no advance, and starts no pair.
    static constexpr std::uint32_t line_start = '\n';

    GLYPHCACHE_COLD CharacterTable(Vector<Link> chain, const Allocator& allocator)
        : chain_(std::move(chain)), characters_(allocator), indices_(allocator), ascii_steps_(allocator),
          variants_(allocator, 4096) {
        characters_.resize(overflow + 1);
        indices_.resize(blocks + block_size); // the directory, then a block of zeros that all absent ones share
        for (std::size_t block = 0; block < blocks; ++block) indices_[block] = blocks / block_size;
    }

    [[nodiscard]] View<const Link> chain() const { return chain_; }
    [[nodiscard]] const Link& link_of(const Character& character) const { return chain_[character.link]; }
    /// It then stops remembering, and its owner should make a new one.
    [[nodiscard]] bool full() const { return characters_.size() >= most_characters || indices_.size() >= most_indices; }

    /// The codepoint must be at most U+10FFFF.
    GLYPHCACHE_INLINE std::uint32_t index_of(char32_t codepoint) {
        const std::uint16_t* indices = indices_.data();
        const std::uint32_t index = indices[indices[codepoint / block_size] * block_size + codepoint % block_size];
        return GLYPHCACHE_LIKELY(index != 0) ? index : add(codepoint);
    }
    /// Valid until the next look-up.
    const Character& operator[](std::size_t index) const { return characters_.data()[index]; }
    /// Reads the table without adding to it, until the next look-up.
    struct Finder {
        const std::uint16_t* indices;
        const Character* characters;

        const Character& operator[](std::size_t index) const { return characters[index]; }

        /// 0, which is not plain, unless four readable bytes begin with a known character of three in UTF-8.
        /// Surrogates are never known.
        [[nodiscard]] GLYPHCACHE_INLINE std::size_t index_of_three_bytes(const std::uint8_t* bytes) const {
            const std::uint32_t word =
                bytes[0] | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 | std::uint32_t{bytes[3]} << 24;
            const std::uint32_t block = (word << 4 & 0xF0) | (word >> 10 & 0x0F);
            if ((word & 0xC0C0F0) != 0x8080E0 || block < 8) return 0;
            return indices[indices[block] * block_size + (word >> 2 & 0xC0) + (word >> 16 & 0x3F)];
        }
    };
    [[nodiscard]] Finder finder() const { return {indices_.data(), characters_.data()}; }

    GLYPHCACHE_NOINLINE Character find(char32_t codepoint) { return (*this)[index_of(codepoint)]; }

    void note_starts_no_pair(std::size_t index) {
        characters_[index].starts_pair = false;
        characters_[index].unkerned = characters_[index].plain;
    }

    /// A character followed by a variation selector.
    GLYPHCACHE_COLD Character find_variant(char32_t codepoint, char32_t selector) {
        const std::uint64_t key = codepoint | std::uint64_t{selector} << 32;
        if (const Character* known = variants_.find(key)) return *known;
        return variants_.insert(key, resolve_variant(find(codepoint), codepoint, selector));
    }

    /// A row for each ASCII character: from its pen to that of each ASCII character after it, or no_step.
    [[nodiscard]] Em* ascii_steps() {
        if (GLYPHCACHE_UNLIKELY(ascii_steps_.empty())) make_ascii_steps();
        return ascii_steps_.data();
    }

    /// The script whose lookups kern a pair; 0 if that depends on the text around it.
    static std::uint8_t script_of_pair(const Character& left, const Character& right) {
        return left.properties.script != 0 ? left.properties.script : right.properties.script;
    }

    /// The character as one face of the chain has it; glyph 0 if it hasn't.
    GLYPHCACHE_NOINLINE Character find_in(std::size_t link, char32_t codepoint) {
        const Character first = find(codepoint);
        if (first.glyph == 0 || link <= first.link) return link == first.link ? first : Character();
        const std::uint64_t key = codepoint | std::uint64_t{link} << 56;
        if (const Character* known = variants_.find(key)) return *known;
        return variants_.insert(key, in_face(link, chain_[link].face->source().glyph_id(codepoint), first.properties));
    }

private:
    static constexpr std::uint32_t overflow = ascii; // the one index that a full table reuses
    static constexpr std::uint32_t block_size = 256;
    static constexpr std::uint32_t blocks = (last_codepoint + 1) / block_size;
    static constexpr std::size_t most_characters = 49152;
    static constexpr std::size_t most_indices = blocks + 768 * block_size;

    GLYPHCACHE_NOINLINE void make_ascii_steps() { ascii_steps_.resize(ascii * ascii, no_step); }

    GLYPHCACHE_NOINLINE std::uint32_t add(char32_t codepoint) {
        if (codepoint == 0 && characters_[0].properties.control()) return 0; // known, although its index is 0
        Character character = resolve(codepoint);
        character.plain =
            is_lone_cluster(character.properties) && !character.invisible() && !character.properties.mark();
        if (codepoint >= ascii && full()) {
            character.plain = false;
            characters_[overflow] = character;
            return overflow;
        }
        character.unkerned = character.plain && !character.starts_pair;
        const std::size_t index = codepoint < ascii ? codepoint : characters_.size();
        characters_.resize(greater(characters_.size(), index + 1));
        characters_[index] = character;
        const std::size_t block = codepoint / block_size;
        if (indices_[block] == blocks / block_size) {
            indices_[block] = static_cast<std::uint16_t>(indices_.size() / block_size);
            indices_.resize(indices_.size() + block_size);
        }
        indices_[indices_[block] * block_size + codepoint % block_size] = static_cast<std::uint16_t>(index);
        return static_cast<std::uint32_t>(index);
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Character in_face(std::size_t link, GlyphId glyph,
                                                        CharProperties properties) const {
        Face& face = *chain_[link].face;
        glyph = face.existing(glyph);
        return {face.to_em(face.source().advance(glyph)),
                glyph,
                properties,
                static_cast<std::uint8_t>(link),
                false,
                false,
                face.has_kerning()};
    }

    [[nodiscard]] GLYPHCACHE_NOINLINE Character search(char32_t codepoint, CharProperties properties) const {
        for (std::size_t link = 0; link < chain_.size(); ++link) {
            Face& face = *chain_[link].face;
            if (const GlyphId glyph = face.existing(face.source().glyph_id(codepoint)))
                return in_face(link, glyph, properties);
        }
        return in_face(0, 0, properties);
    }

    /// Spaces and hyphens that no font has are stood in for by the ordinary ones.
    [[nodiscard]] Character resolve(char32_t codepoint) const {
        const CharProperties properties = properties_of(codepoint);
        if (properties.control()) return {0, 0, properties};
        Character character = search(codepoint, properties);
        if (character.glyph == 0 && (codepoint == 0x2010 || codepoint == 0x2011)) return search('-', properties);
        if (character.glyph != 0 || !properties.space()) return character;
        character = search(' ', properties);
        if (const int parts = spaces_in_an_em(codepoint); parts != 0 && character.glyph != 0)
            character.advance = static_cast<Em>(one_em / parts);
        return character;
    }

    /// For the spaces whose width Unicode gives as a part of the em (section 6.2); 0 for the others.
    static int spaces_in_an_em(char32_t codepoint) {
        static constexpr std::uint8_t from_en_quad[] = {2, 1, 2, 1, 3, 4, 6, 0, 0, 5, 16};
        if (codepoint >= 0x2000 && codepoint <= 0x200A) return from_en_quad[codepoint - 0x2000];
        return codepoint == 0x3000 ? 1 : codepoint == 0x202F ? 5 : 0;
    }

    [[nodiscard]] Character resolve_variant(const Character& base, char32_t codepoint, char32_t selector) const {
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
    Vector<std::uint16_t> indices_;
    Vector<Em> ascii_steps_;
    Memo<Character> variants_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
