// Resolves codepoints to glyphs through one font's fallback chain, and gives each a small index that never changes.
#pragma once

#include "../api/detail/utf.hpp"
#include "emoji_sequences.hpp"
#include "spellings.hpp"
#include "steps.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Character {
    Em advance = 0;
    GlyphId glyph = 0;
    CharProperties properties;
    std::uint8_t link = 0; ///< which face of the chain has it
    bool respelt = false;  ///< text shows it through other characters, such as its parts: see spelling_of

    [[nodiscard]] bool invisible() const { return is_invisible(properties); }
    /// Whether it takes room but has no picture: a space that no font has.
    [[nodiscard]] bool is_bare_space() const { return glyph == 0 && properties.space(); }
    [[nodiscard]] bool shows_box() const { return glyph == 0 && !invisible() && !is_bare_space(); }
    /// Whether it may lie past the end of a wrapped line.
    [[nodiscard]] bool hangs() const { return properties.space() && properties.line_break != LineBreakClass::gl; }
};

/// Shows nothing, has no advance and kerns with nothing. It also stands before the first character of a line.
inline constexpr CharacterId no_character = '\n';

/// Supplies faces for characters that a chain lacks. Only a program that sets a callback has one.
class FallbackFinder {
public:
    virtual ~FallbackFinder() = default;
    /// A face that has the character, or a link to none.
    virtual ChainLink find(char32_t codepoint, CharProperties properties) = 0;
};

/// A *plain* character is a visible cluster of its own, with one glyph. Only those are in the directory, which is
/// what the tight loops read. Characters that no font has share their ids, so the table is bounded by its fonts.
class CharacterTable {
public:
    using Link = ChainLink;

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

    GLYPHCACHE_COLD CharacterTable(Vector<Link> chain, bool colour_emoji, const Allocator& allocator)
        : chain_(std::move(chain)), characters_(allocator), directory_(allocator), others_(allocator, ~std::size_t{0}),
          spellings_(allocator), steps_(allocator), colour_emoji_(colour_emoji) {
        characters_.resize(Steps::ascii);
        directory_.resize(blocks + block_size); // the places, then a block of zeros that all absent ones share
        for (std::size_t block = 0; block < blocks; ++block) directory_[block] = blocks / block_size;
        steps_.teach_unkerned(no_character, 0);
        for (const Link& link : chain_) {
            reach_ = greater(reach_, link.face->reach());
            has_firsts_ |= link.is_first;
            raises_lines_ |= link.raises_line;
        }
    }

    /// Lets the chain grow at its end, in the middle of any look-up. That changes no character that is known, moves no
    /// link, and leaves the reach as it is, which is why that is made generous here.
    GLYPHCACHE_COLD void grow_on_demand(FallbackFinder& finder) {
        finder_ = &finder;
        chain_.reserve(limits::fallback_fonts);
        reach_ = greater(reach_, 4.0F);
    }

    [[nodiscard]] View<const Link> chain() const { return chain_; }
    [[nodiscard]] const Link& link_of(const Character& character) const { return chain_[character.link]; }
    /// How many ems from its pen the ink of any glyph of the chain may lie.
    [[nodiscard]] float reach() const { return reach_; }
    /// Whether the height of a line may depend on its characters.
    [[nodiscard]] bool raises_lines() const { return raises_lines_; }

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

    /// It never makes the chain grow, since the character may be drawn through another table.
    GLYPHCACHE_INLINE CharProperties properties(char32_t codepoint) {
        const std::size_t id = directory().plain(codepoint);
        return GLYPHCACHE_LIKELY(id != 0) ? (*this)[id].properties
               : finder_                  ? properties_of(codepoint)
                                          : find(codepoint).properties;
    }

    /// For a cluster of at most limits::cluster_characters. Valid until the next look-up.
    View<const ClusterGlyph> spelling_of(View<const char32_t> cluster, bool for_shaper) {
        const View<const ClusterGlyph> known = spellings_.find(cluster, for_shaper);
        return GLYPHCACHE_LIKELY(!known.empty()) ? known : learn_spelling(cluster, for_shaper);
    }

    /// Sets SpellingRules::colour_emoji, and returns whether it had to forget any emoji. Their old ids stay good.
    GLYPHCACHE_COLD bool set_colour_emoji(bool in_colour) {
        if (std::exchange(colour_emoji_, in_colour) == in_colour) return false;
        bool has_emoji = false;
        for (const Character& character : characters_) has_emoji |= character.properties.emoji_presentation();
        if (!has_emoji) return false;
        for (std::size_t at = blocks; at < directory_.size(); ++at) {
            if ((*this)[directory_[at]].properties.emoji_presentation()) directory_[at] = 0;
        }
        others_.clear();
        spellings_.clear();
        return true;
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

    /// Whether the steps that have been taught already suit Style::equal_digits, as in most fonts they do.
    bool has_equal_digits() {
        widest_digit();
        return digits_are_equal_;
    }
    void note_kerned_digit() { digits_are_equal_ = false; }

    /// The script whose lookups kern a pair; 0 if that depends on the text around it.
    static std::uint8_t script_of_pair(const Character& left, const Character& right) {
        return left.properties.script != 0 ? left.properties.script : right.properties.script;
    }

private:
    static constexpr std::uint32_t block_size = Directory::block_size;
    static constexpr std::uint32_t blocks = (last_codepoint + 1) / block_size;

    enum class Asked : std::uint64_t { codepoint, missing, part, glyph };
    static std::uint64_t key_of(Asked what, std::uint64_t first, std::uint64_t second = 0) {
        return static_cast<std::uint64_t>(what) << 60 | second << 32 | first;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE void measure_digits() {
        Em widest = 0;
        for (char32_t digit = '0'; digit <= '9'; ++digit) widest = greater(widest, find(digit).advance);
        for (char32_t digit = '0'; digit <= '9'; ++digit) digits_are_equal_ &= find(digit).advance == widest;
        widest_digit_ = widest;
    }

    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE View<const ClusterGlyph> learn_spelling(View<const char32_t> cluster,
                                                                                bool for_shaper) {
        if (finder_ && !Speller(chain_, cluster, {colour_emoji_, for_shaper}).shows_all()) {
            for (const char32_t codepoint : cluster) find(codepoint); // which lets the chain grow first
        }
        const Speller speller(chain_, cluster, {colour_emoji_, for_shaper});
        const EmojiSequence joined(chain_, for_shaper ? View<const Speller::Part>() : speller.parts());
        // A source may throw, so the ids are all found before anything is remembered.
        const View<const Speller::Part> parts = for_shaper ? speller.parts() : joined.parts();
        ClusterGlyph glyphs[Speller::most_parts];
        for (std::size_t at = 0; at < parts.size(); ++at) {
            const CharacterId id = id_of_part(parts[at]);
            glyphs[at] = {id, parts[at].position, parts[at].codepoint,
                          (*this)[id].invisible() ? parts[at].link : (*this)[id].link};
        }
        return spellings_.add(cluster, for_shaper, {glyphs, parts.size()});
    }

    /// It shares the id of the same character alone, unless the cluster took it from another face or varied it.
    CharacterId id_of_part(const Speller::Part& part) {
        const CharacterId alone = id_of(part.codepoint);
        const Character usual = (*this)[alone];
        if (usual.glyph == part.glyph && usual.link == part.link) return alone;
        if (part.glyph == 0) return usual.shows_box() ? id_of_missing(in_face(part.link, 0, part.properties)) : alone;
        const std::uint64_t key = key_of(Asked::part, part.codepoint | std::uint64_t{part.link} << 24, part.glyph);
        if (const CharacterId* known = others_.find(key)) return *known;
        return others_.insert(key, append(in_face(part.link, part.glyph, part.properties)));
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

        const bool plain = is_lone_cluster(character.properties) && !character.invisible() &&
                           !character.properties.mark() && !character.respelt;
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
        const std::uint64_t key = key_of(Asked::missing, properties, 2U * character.link + character.respelt);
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
        for (bool firsts = has_firsts_;; firsts = false) {
            for (std::size_t link = 0; link < chain_.size(); ++link) {
                if (chain_[link].is_first != firsts) continue;
                Face& face = *chain_[link].face;
                if (const GlyphId glyph = face.existing(face.source().glyph_id(codepoint)))
                    return in_face(link, glyph, properties);
            }
            if (!firsts) return in_face(0, 0, properties);
        }
    }

    /// Takes the Speller's answer if that is one glyph. If text shows the character in parts, it keeps a glyph of its
    /// own for those who ask for a single one.
    /// Returns whether every part has a glyph.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool respell(char32_t codepoint, Character& character) const {
        const Speller speller(chain_, {&codepoint, 1}, {colour_emoji_, false});
        const Speller::Part first = speller.parts()[0];
        const bool is_whole = speller.parts().size() == 1;
        if (is_whole) character = in_face(first.link, first.glyph, character.properties);
        character.respelt = !is_whole || first.codepoint != codepoint || is_excluded_from_composition(codepoint);
        return speller.shows_all();
    }

    /// Returns whether the chain has gained a face for the character.
    GLYPHCACHE_COLD GLYPHCACHE_NOINLINE bool grow_for(char32_t codepoint, CharProperties properties) {
        if (is_invisible(properties) || properties.space() || chain_.size() == limits::fallback_fonts) return false;
        const Link link = finder_->find(codepoint, properties);
        for (const Link& known : chain_) {
            if (known.face == link.face) return false;
        }
        if (link.face) chain_.push_back(link);
        return link.face != nullptr;
    }

    /// Spaces and hyphens that no font has are stood in for by the ordinary ones, and that space by a quarter of an em.
    Character resolve(char32_t codepoint) {
        const CharProperties properties = properties_of(codepoint);
        if (properties.control()) return {0, 0, properties};
        Character character = search(codepoint, properties);
        const bool in_first_face = character.glyph != 0 && character.link == 0 && !has_firsts_;
        const bool may_respell =
            properties.emoji_presentation() ||
            (in_first_face ? is_excluded_from_composition(codepoint) : decompose(codepoint).first != 0);
        const bool is_shown = may_respell ? respell(codepoint, character) : character.glyph != 0;
        if (character.glyph == 0 && (codepoint == 0x2010 || codepoint == 0x2011)) return search('-', properties);
        if (!is_shown && finder_ && grow_for(codepoint, properties)) return resolve(codepoint);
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

    Vector<Link> chain_;
    Vector<Character> characters_;
    Vector<std::uint16_t> directory_;
    Memo<CharacterId> others_; // has no cap, since what it forgot would get a second id
    Spellings spellings_;
    Steps steps_;
    FallbackFinder* finder_ = nullptr;
    bool colour_emoji_;
    bool digits_are_equal_ = true;
    bool has_firsts_ = false;
    bool raises_lines_ = false;
    float reach_ = 0;
    Em widest_digit_ = -1; // not yet measured
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
