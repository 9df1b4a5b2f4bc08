// Step 2 of layout, through a shaper: splits a paragraph into runs, and takes back their glyphs.
#pragma once

#include "../font/clusters.hpp"
#include "composition.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

class ShapedPlacer final : public Shaping {
public:
    explicit ShapedPlacer(const Allocator& allocator)
        : codepoints_(allocator), letters_(allocator), levels_(allocator), line_(allocator), order_(allocator),
          gaps_(allocator), cluster_(allocator), offsets_(allocator), spelling_(allocator) {}

    Result<void> place_paragraph(Composition& work, Shaper& shaper) override {
        read(work);
        const std::size_t count = letters_.size();
        if (count == 0) return {};
        levels_.assign(count, 0);
        work.paragraph.level = shaper.resolve_levels(codepoints_, levels_);

        std::uint8_t script = first_script();
        RunTraits run;
        std::size_t run_begin = 0;
        std::uint8_t level = 0;
        for (std::size_t begin = 0; begin < count; ++begin) {
            const Letter& letter = letters_[begin];
            if (letter.starts_cluster) level = levels_[begin];
            if (letter.starts_cluster && letter.script != 0) script = letter.script;
            const ResolvedStyle& style = work.layout.styles[letter.style];
            const bool follows_run = letter.invisible && begin != 0 && style.characters == run.characters;
            const RunTraits cluster{style.characters,
                                    style.values.size,
                                    style.values.shaper != ShaperId::none ? work.fonts.shaper(style.values.shaper)
                                                                          : &shaper,
                                    follows_run ? run.link : letter.link,
                                    script,
                                    level,
                                    style.values.kerning};
            if (begin != 0 && !(cluster == run))
                GLYPHCACHE_TRY(shape(work, run, std::exchange(run_begin, begin), begin));
            run = cluster;
        }
        return shape(work, run, run_begin, count);
    }

    void order_line(Composition& work, Shaper& shaper, Line& line, double hanging) override {
        Layout& layout = work.layout;
        const std::uint8_t paragraph_level = work.paragraph.level;
        if (layout.levels.size() < line.end_item) layout.levels.resize(line.end_item, paragraph_level); // an ellipsis
        const View<Item> items(layout.items.data() + line.first_item, line.end_item - line.first_item);
        const View<std::uint8_t> levels(layout.levels.data() + line.first_item, items.size());
        bool mixed = paragraph_level != 0;
        for (const std::uint8_t level : levels) mixed |= level != 0;
        if (!mixed) return;

        line_.clear();
        order_.clear();
        gaps_.clear();
        for (std::size_t index = 0; index < items.size(); ++index) {
            std::size_t offset = items[index].offset();
            line_.push_back(items[index].is(Item::ellipsis) ? U'.' : work.text.next(offset));
            order_.push_back(static_cast<std::uint32_t>(index));
            gaps_.push_back(index == 0 ? 0 : items[index].x() - layout.right_of(line.first_item + index - 1));
        }
        shaper.order_line(line_, paragraph_level, levels, order_);
        // What hangs at the end of a right-to-left line lies left of its start.
        double pen = (paragraph_level & 1U) != 0 ? -hanging : 0;
        for (const std::uint32_t index : order_) {
            if (index >= items.size()) continue;
            items[index].set_x(pen + ((levels[index] & 1U) != 0 ? 0 : gaps_[index]));
            pen += gaps_[index] + items[index].width(layout.style_at(line.first_item + index).spacing);
        }
        line.origin = 0;
    }

    [[nodiscard]] std::size_t memory() const override {
        return codepoints_.memory() + letters_.memory() + levels_.memory() + line_.memory() + order_.memory() +
               gaps_.memory() + cluster_.memory() + offsets_.memory() + spelling_.memory();
    }
    void release_memory() override {
        codepoints_.release();
        letters_.release();
        levels_.release();
        line_.release();
        order_.release();
        gaps_.release();
        cluster_.release();
        offsets_.release();
        spelling_.release();
    }

private:
    struct Letter {
        std::uint32_t offset;
        std::uint32_t style;
        std::uint8_t script;
        std::uint8_t link;
        bool starts_cluster;
        bool invisible;
        bool hangs;
    };

    /// Colours and effects are not among them, so a change of those never parts joined letters.
    struct RunTraits {
        CharacterTable* characters = nullptr;
        float size = 0;
        Shaper* shaper = nullptr;
        std::size_t link = 0;
        std::uint8_t script = 0;
        std::uint8_t level = 0;
        bool kerning = true;

        bool operator==(const RunTraits& other) const {
            return characters == other.characters && size == other.size && shaper == other.shaper &&
                   link == other.link && script == other.script && level == other.level && kerning == other.kerning;
        }
    };

    void read(Composition& work) {
        codepoints_.clear();
        letters_.clear();
        work.enter(work.paragraph.begin);
        const StyleRun* run = &work.run();
        for (std::size_t at = work.paragraph.begin; !ends_at(work.text, at, work.paragraph);) {
            while (run->text_end <= at) ++run;
            CharacterTable& table = *work.layout.styles[run->style].characters;
            at = read_cluster(table, work.text, at, cluster_, offsets_);
            spell_for_shaper(table, cluster_, spelling_);
            bool starts_cluster = true;
            for (const ClusterGlyph& part : spelling_) {
                const Character& character = table[part.character];
                codepoints_.push_back(part.codepoint);
                letters_.push_back({offsets_[part.position], run->style, character.properties.script, part.link,
                                    std::exchange(starts_cluster, false), character.invisible(), character.hangs()});
            }
        }
    }

    /// Digits and punctuation take the script before them, and at the start this one.
    [[nodiscard]] std::uint8_t first_script() const {
        for (const Letter& letter : letters_) {
            if (letter.script != 0) return letter.script;
        }
        return 0;
    }

    Result<void> shape(Composition& work, const RunTraits& run, std::size_t begin, std::size_t end) {
        Face& face = *run.characters->chain()[run.link].face;
        const Result<View<const ShapedGlyph>> shaped =
            run.shaper->shape({codepoints_, begin, end, &face.source(), face.id(), script_tag(run.script),
                               (run.level & 1U) != 0, run.kerning});
        GLYPHCACHE_TRY(shaped);
        std::size_t next_letter = begin; // the first that has no item yet
        for (const ShapedGlyph& glyph : *shaped) {
            if (glyph.cluster < begin || glyph.cluster >= end || glyph.cluster + 1 < next_letter)
                return Error(Errc::invalid_value, "the shaper gave clusters that leave their run or are out of order");
            add_caret_stops(work, next_letter, glyph.cluster);
            const Letter& letter = letters_[glyph.cluster];
            const bool is_first = std::exchange(next_letter, glyph.cluster + 1) <= glyph.cluster;
            const bool starts_cluster = is_first && letter.starts_cluster;
            if (starts_cluster) work.enter(letter.offset);
            const std::uint32_t place = letter.offset | (starts_cluster ? 0U : std::uint32_t{Item::continues_cluster});
            if (is_first && letter.invisible) {
                work.add_hidden(place, codepoints_[glyph.cluster]);
                continue;
            }
            const CharacterId id =
                run.characters->id_of_glyph(run.link, face.existing(glyph.glyph), is_first && letter.hangs);
            work.add_glyph(id, face.to_em(glyph.advance), place, codepoints_[glyph.cluster]);
            work.layout.nudge(work.layout.items.size() - 1,
                              work.style().spacing.shift(face.to_em(glyph.offset.x), face.to_em(glyph.offset.y)));
        }
        add_caret_stops(work, next_letter, end);
        work.layout.levels.resize(work.layout.items.size(), run.level);
        return {};
    }

    /// For the clusters that the glyph before them has swallowed.
    void add_caret_stops(Composition& work, std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            const Letter& letter = letters_[index];
            if (!letter.starts_cluster) continue;
            work.enter(letter.offset);
            // A shaper may also drop what is invisible, which is then no part of a ligature.
            work.add_hidden(letter.offset | (letter.invisible ? 0U : std::uint32_t{Item::inside_ligature}),
                            codepoints_[index]);
        }
    }

    Vector<char32_t> codepoints_; // these three are of the paragraph
    Vector<Letter> letters_;
    Vector<std::uint8_t> levels_;
    Vector<char32_t> line_; // these three are of the line being ordered
    Vector<std::uint32_t> order_;
    Vector<double> gaps_;      // kerning and letter spacing before each item
    Vector<char32_t> cluster_; // these three are of the cluster being read
    Vector<std::uint32_t> offsets_;
    Vector<ClusterGlyph> spelling_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
