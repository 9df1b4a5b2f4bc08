// Reads a text one paragraph at a time, into characters with their styles, clusters and break opportunities.
#pragma once

#include "../../core/grapheme_breaks.hpp"
#include "../../core/line_breaks.hpp"
#include "layout.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

struct Letter {
    Character character;
    std::uint32_t offset;
    std::uint32_t style;
    bool starts_cluster;
};

class Paragraph {
public:
    explicit Paragraph(const Allocator& allocator)
        : codepoints(allocator), letters(allocator), properties_(allocator), breaks_(allocator) {}

    void begin_text() {
        next_ = 0;
        span_ = 0;
    }

    /// Reads up to the next line end, or the end of the text.
    GLYPHCACHE_NOINLINE void read(Registry& fonts, const RichText& rich, const Layout& layout) {
        const TextView text = rich.text;
        codepoints.clear();
        letters.clear();
        begin = static_cast<std::uint32_t>(next_);
        is_last = true;
        GraphemeBreaker clusters;
        std::uint32_t style = 0;
        CharacterTable* table = &fonts.characters(layout.styles[0].font);
        std::size_t at = next_;
        for (next_ = at; at < text.size(); at = next_) {
            const char32_t codepoint = text.next(next_);
            Character character = (*table)[table->index_of(codepoint)];
            if (GLYPHCACHE_UNLIKELY(ends_line(character.properties))) {
                std::size_t after = next_;
                if (codepoint == '\r' && after < text.size() && text.next(after) == '\n') next_ = after;
                is_last = false;
                break;
            }
            const bool starts_cluster = clusters.starts_cluster(character.properties);
            if (!rich.spans.empty() && starts_cluster && style_at(rich.spans, at) != style) {
                style = style_at(rich.spans, at);
                table = &fonts.characters(layout.styles[style].font);
                character = table->find(codepoint);
            }
            codepoints.push_back(codepoint);
            letters.push_back({character, static_cast<std::uint32_t>(at), style, starts_cluster});
        }
        end = static_cast<std::uint32_t>(at);
        text_follows = next_ < text.size();
        breaks_.clear();
        if (layout.styles[0].wrap > 0) find_breaks();
    }

    /// An item with all that doesn't depend on the letter's glyph.
    [[nodiscard]] Item item_for(std::size_t index) const {
        const Letter& letter = letters[index];
        const CharProperties properties = letter.character.properties;
        Item item;
        item.offset = letter.offset;
        item.style = letter.style;
        item.add(Item::starts_cluster, letter.starts_cluster);
        item.add(Item::may_start_line,
                 letter.starts_cluster && !breaks_.empty() && breaks_[index] != Break::prohibited);
        if (GLYPHCACHE_LIKELY(!letter.character.invisible())) {
            item.add(Item::visible);
            item.add(Item::hangs, hangs(properties));
        } else {
            item.add(Item::hangs);
            item.add(Item::tab, codepoints[index] == '\t');
            item.add(Item::soft_hyphen, codepoints[index] == 0xAD);
        }
        return item;
    }

    /// The letter's character, or its variant if a variation selector follows.
    [[nodiscard]] Character character_for(std::size_t index, CharacterTable& table) const {
        const bool selected =
            index + 1 < letters.size() && letters[index + 1].character.properties.variation_selector();
        return GLYPHCACHE_UNLIKELY(selected) ? table.find_variant(codepoints[index], codepoints[index + 1])
                                             : letters[index].character;
    }

    /// Digits and punctuation take the script before them, and at the start this one.
    [[nodiscard]] std::uint8_t first_script() const {
        for (const Letter& letter : letters) {
            if (letter.character.properties.script != 0) return letter.character.properties.script;
        }
        return 0;
    }

    Vector<char32_t> codepoints;
    Vector<Letter> letters;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    bool is_last = false;      // no line end follows
    bool text_follows = false; // after its line end

private:
    static bool ends_line(CharProperties properties) {
        const LineBreakClass kind = properties.line_break;
        return kind == LineBreakClass::lf || kind == LineBreakClass::cr || kind == LineBreakClass::bk ||
               kind == LineBreakClass::nl;
    }

    std::uint32_t style_at(View<const Span> spans, std::size_t offset) {
        while (span_ < spans.size() && spans[span_].end <= offset) ++span_;
        return span_ < spans.size() && spans[span_].begin <= offset ? static_cast<std::uint32_t>(span_ + 1) : 0;
    }

    void find_breaks() {
        properties_.resize_unwritten(letters.size());
        breaks_.resize_unwritten(letters.size());
        for (std::size_t i = 0; i < letters.size(); ++i) properties_[i] = letters[i].character.properties;
        find_line_breaks(properties_, breaks_);
    }

    Vector<CharProperties> properties_;
    Vector<Break> breaks_;
    std::size_t next_ = 0;
    std::size_t span_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
