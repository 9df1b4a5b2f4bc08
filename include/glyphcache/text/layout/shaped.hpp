// Makes a paragraph's items through a shaper: splits it into runs, and takes back their glyphs.
#pragma once

#include "paragraph.hpp"
#include "spacing.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ShapedItems {
public:
    explicit ShapedItems(const Allocator& allocator) : levels_(allocator) {}

    /// Returns the paragraph's embedding level.
    GLYPHCACHE_COLD Result<std::uint8_t> add(Registry& fonts, Shaper& shaper, const Paragraph& paragraph,
                                             Layout& layout) {
        const std::size_t count = paragraph.letters.size();
        if (count == 0) return std::uint8_t{0};
        levels_.assign(count, 0);
        const std::uint8_t level = shaper.resolve_levels(paragraph.codepoints, levels_);
        std::uint8_t script = paragraph.first_script();
        RunTraits run;
        std::size_t run_begin = 0;
        for (std::size_t begin = 0, end = 1; begin < count; begin = end++) {
            while (end < count && !paragraph.letters[end].starts_cluster) ++end;
            const Letter& letter = paragraph.letters[begin];
            if (letter.character.properties.script != 0) script = letter.character.properties.script;
            const StyleValues& style = layout.styles[letter.style];
            CharacterTable& table = fonts.characters(style.font);
            const bool follows_run = letter.character.invisible() && begin != 0 && style.font == run.font;
            const RunTraits cluster{style.font,
                                    style.size,
                                    style.shaper != ShaperId::none ? fonts.shaper(style.shaper) : &shaper,
                                    follows_run ? run.link : link_for_cluster(paragraph, begin, end, table),
                                    script,
                                    levels_[begin],
                                    style.kerning};
            if (begin != 0 && !(cluster == run))
                GLYPHCACHE_TRY(shape(fonts, paragraph, run, std::exchange(run_begin, begin), begin, layout));
            run = cluster;
        }
        GLYPHCACHE_TRY(shape(fonts, paragraph, run, run_begin, count, layout));
        return level;
    }

private:
    /// Colours and effects are not among them, so a change of those never parts joined letters.
    struct RunTraits {
        Font font;
        float size = 0;
        Shaper* shaper = nullptr;
        std::size_t link = 0;
        std::uint8_t script = 0;
        std::uint8_t level = 0;
        bool kerning = true;

        bool operator==(const RunTraits& other) const {
            return font == other.font && size == other.size && shaper == other.shaper && link == other.link &&
                   script == other.script && level == other.level && kerning == other.kerning;
        }
    };

    /// The first face that has the whole cluster, or else the one that has its base.
    static std::size_t link_for_cluster(const Paragraph& paragraph, std::size_t begin, std::size_t end,
                                        CharacterTable& table) {
        const std::size_t base_link = paragraph.character_for(begin, table).link;
        for (std::size_t link = base_link; end - begin > 1 && link < table.chain().size(); ++link) {
            std::size_t index = begin;
            while (index < end && (paragraph.letters[index].character.invisible() ||
                                   table.find_in(link, paragraph.codepoints[index]).glyph != 0))
                ++index;
            if (index == end) return link;
        }
        return base_link;
    }

    GLYPHCACHE_NOINLINE static Result<void> shape(Registry& fonts, const Paragraph& paragraph, const RunTraits& run,
                                                  std::size_t begin, std::size_t end, Layout& layout) {
        Face& face = *fonts.characters(run.font).chain()[run.link].face;
        const Result<View<const ShapedGlyph>> shaped =
            run.shaper->shape({paragraph.codepoints, begin, end, &face.source(), face.id(), script_tag(run.script),
                               (run.level & 1U) != 0, run.kerning});
        GLYPHCACHE_TRY(shaped);
        Spacing spacing(fonts, layout.styles[paragraph.letters[begin].style]);
        std::size_t next_letter = begin; // the first that has no item yet
        for (const ShapedGlyph& glyph : *shaped) {
            if (glyph.cluster < begin || glyph.cluster >= end || glyph.cluster + 1 < next_letter) {
                return Error(Errc::invalid_value, "the shaper gave clusters that leave their run or are out of order");
            }
            add_caret_stops(paragraph, next_letter, glyph.cluster, run.level, layout);
            Item& item = layout.items.push_back(paragraph.item_for(glyph.cluster));
            item.level = run.level;
            if (std::exchange(next_letter, glyph.cluster + 1) > glyph.cluster) item.flags = Item::visible;
            if (!item.is(Item::visible)) continue;
            if (spacing.style != &layout.styles[item.style]) spacing = Spacing(fonts, layout.styles[item.style]);
            item.shift = spacing.shift({face.to_em(glyph.offset.x), face.to_em(glyph.offset.y)});
            spacing.fill(item, paragraph.codepoints[glyph.cluster], run.link, face.existing(glyph.glyph),
                         face.to_em(glyph.advance));
        }
        add_caret_stops(paragraph, next_letter, end, run.level, layout);
        return {};
    }

    /// For the clusters that the glyph before them has swallowed.
    GLYPHCACHE_NOINLINE static void add_caret_stops(const Paragraph& paragraph, std::size_t begin, std::size_t end,
                                                    std::uint8_t level, Layout& layout) {
        for (std::size_t index = begin; index < end; ++index) {
            if (!paragraph.letters[index].starts_cluster) continue;
            Item& item = layout.items.push_back(paragraph.item_for(index));
            item.level = level;
            // A shaper may also drop what is invisible, which is then no part of a ligature.
            if (item.is(Item::visible)) item.flags = Item::starts_cluster | Item::inside_ligature;
        }
    }

    Vector<std::uint8_t> levels_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
