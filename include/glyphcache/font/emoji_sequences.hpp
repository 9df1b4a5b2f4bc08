// Makes one glyph of a flag, a keycap, a skin tone or joined emoji, by the substitutions of their font.
#pragma once

#include "opentype/substitution.hpp"
#include "speller.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// A cluster's parts after substitution. They are the same parts unless it is an emoji sequence that one face has.
class EmojiSequence {
public:
    using Part = Speller::Part;

    /// `parts` must outlive it.
    GLYPHCACHE_COLD EmojiSequence(View<const ChainLink> chain, View<const Part> parts) : parts_(parts) {
        if (!is_emoji_of_one_face(parts)) return;
        const Face& face = *chain[parts[0].link].face;
        Source& source = face.source();
        Substitution substitution(source);
        for (std::size_t at = 0; at < parts.size(); ++at) {
            const Part& part = parts[at];
            // A selector that `cmap` lists has already had its say in the glyph before.
            if (part.properties.variation_selector() && source.variant_id(parts[at - 1].codepoint, part.codepoint) != 0)
                continue;
            const bool is_optional = part.properties.variation_selector() || part.codepoint == joiner;
            substitution.push({part.glyph != 0 ? part.glyph : source.glyph_id(part.codepoint),
                               static_cast<std::uint8_t>(at), is_optional, false});
        }
        if (!substitution.run() || substitution.items().empty()) return;
        std::size_t count = 0;
        for (const Substitution::Item& item : substitution.items()) {
            Part& part = joined_[count++] = parts[item.origin];
            if (!item.is_new) continue;
            if (face.existing(item.glyph) == 0) return;
            // What an invisible character has become is drawn, as a part of the emoji.
            if (part.glyph == 0) part = parts[0];
            part.glyph = item.glyph;
            part.position = parts[item.origin].position;
        }
        joined_[0].position = 0;
        parts_ = {joined_, count};
    }
    EmojiSequence(const EmojiSequence&) = delete;
    EmojiSequence& operator=(const EmojiSequence&) = delete;

    /// At most Speller::most_parts.
    [[nodiscard]] View<const Part> parts() const { return parts_; }

private:
    static constexpr char32_t joiner = 0x200D;
    static constexpr char32_t keycap = 0x20E3;
    static_assert(Substitution::most_items <= Speller::most_parts);

    static bool is_emoji_of_one_face(View<const Part> parts) {
        bool is_emoji = false;
        for (const Part& part : parts) {
            if (part.link != parts[0].link || (part.glyph == 0 && !is_invisible(part.properties))) return false;
            is_emoji |= part.properties.grapheme == GraphemeClass::pictograph || part.properties.emoji_presentation() ||
                        part.codepoint == keycap;
        }
        return is_emoji && parts[0].glyph != 0 && parts.size() > 1 && parts.size() <= Substitution::most_items;
    }

    View<const Part> parts_;
    Part joined_[Substitution::most_items] = {};
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
