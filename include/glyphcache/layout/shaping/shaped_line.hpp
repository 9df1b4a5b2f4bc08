// The line that is being set, as items at the end of the layout. It can be cut shorter, or be shaped longer.
#pragma once

#include "run_shaper.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Its items are always what the shaper gives for exactly its letters, with the rest of the passage as context.
/// Its pens count from its own start.
class ShapedLine {
public:
    ShapedLine(const Allocator& allocator, const Passage& passage)
        : passage_(passage), runs_(allocator), stops_(allocator) {}

    void begin(const Composition& work, Shaper& shaper, std::size_t letter) {
        shaper_ = &shaper;
        first_item_ = work.layout.items.size();
        begin_ = end_ = letter;
    }

    [[nodiscard]] std::size_t first_item() const { return first_item_; }
    [[nodiscard]] std::size_t first_letter() const { return begin_; }
    [[nodiscard]] std::size_t end_letter() const { return end_; }

    /// Makes it end before a letter that starts a cluster. It is shaped again unless it is safe to break there.
    Result<void> end_at(Composition& work, std::size_t letter) {
        if (letter == end_) return {};
        const bool is_safe = letter < end_ && stops_[letter - begin_] != unsafe;
        work.take_back(is_safe ? stops_[letter - begin_] : first_item_);
        end_ = letter;
        if (is_safe) return {};
        stops_.assign(end_ - begin_, unsafe);
        work.start_pen();
        after_cursive_ = false;
        for (std::size_t at = begin_; at < end_;) {
            const ShapingStretch run = RunShaper::run_at(work, passage_, *shaper_, at, end_);
            GLYPHCACHE_TRY(add_run(work, run));
            at = run.end;
        }
        return {};
    }

    /// For each ligature of the finished line, appends the glyphs that its letters have by themselves; see
    /// Layout::first_stand_in.
    Result<void> add_stand_ins(const Composition& work, Vector<Item>& stand_ins) {
        const Vector<Item>& items = work.layout.items;
        for (std::size_t part = first_item_ + 1; part < items.size(); ++part) {
            if (!items[part].is(Item::inside_ligature) || !items[part - 1].is_boundary()) continue;
            const std::size_t ligature = part - 1;
            while (part + 1 < items.size() && items[part + 1].is(Item::inside_ligature)) ++part;
            GLYPHCACHE_TRY(add_stand_ins_of(work, ligature, part, stand_ins));
        }
        return {};
    }

    [[nodiscard]] std::size_t memory() const { return runs_.memory() + stops_.memory(); }
    void release_memory() {
        runs_.release_memory();
        stops_.release();
    }

private:
    static constexpr std::uint32_t unsafe = ~0U;

    Result<void> add_run(Composition& work, const ShapingStretch& run) {
        const Result<View<const ShapedGlyph>> shaped = runs_.shape(work, passage_, run);
        GLYPHCACHE_TRY(shaped);
        const View<const ShapedGlyph> glyphs = *shaped;
        note_stop(work, run.begin);
        for (std::size_t at = run.begin; at < (glyphs.empty() ? run.end : glyphs[0].cluster); ++at) {
            if (!run.traits.shaper) note_stop(work, at);
            add_hidden(work, at, false);
        }
        for (std::size_t first = 0, end = 1; first < glyphs.size(); first = end++) {
            while (end < glyphs.size() && glyphs[end].cluster == glyphs[first].cluster) ++end;
            if (glyphs[first].safe_to_break) note_stop(work, glyphs[first].cluster);
            add_group(work, run.traits, glyphs.slice(first, end - first),
                      end < glyphs.size() ? glyphs[end].cluster : run.end);
        }
        work.layout.levels.resize(work.layout.items.size(), run.traits.level);
        return {};
    }

    void note_stop(const Composition& work, std::size_t letter) {
        stops_[letter - begin_] = static_cast<std::uint32_t>(work.layout.items.size());
    }

    /// Adds the glyphs that share a cluster of the shaper's. They stand for the letters from there up to `end`.
    void add_group(Composition& work, const RunTraits& run, View<const ShapedGlyph> glyphs, std::size_t end) {
        const std::size_t begin = glyphs[0].cluster;
        std::size_t shown_end = end; // past the last letter that shows
        while (shown_end > begin && is_invisible(passage_.properties(shown_end - 1))) --shown_end;
        // A few invisible characters belong to a script whose fonts give them room, such as Mongolian's vowel
        // separator.
        const bool has_room = passage_.properties(begin).script != 0 && glyphs[0].glyph != 0;
        const bool starts_hidden = is_invisible(passage_.properties(begin)) && !has_room;
        if (starts_hidden) add_hidden(work, begin, false);
        if (shown_end > begin || has_room)
            add_glyphs(work, run, glyphs, passage_[begin].starts_cluster && !starts_hidden);
        for (std::size_t at = begin + 1; at < end; ++at) add_hidden(work, at, at < shown_end);
    }

    void add_glyphs(Composition& work, const RunTraits& run, View<const ShapedGlyph> glyphs, bool starts_cluster) {
        const std::size_t index = glyphs[0].cluster;
        const Letter& letter = passage_[index];
        const Face& face = run.face();
        const Character character = (*run.characters)[letter.character];
        double closing = 0; // takes the letter spacing out again
        if (starts_cluster) {
            work.enter(letter.offset);
            const double spacing = work.style().spacing.letter_spacing;
            const bool is_cursive = spacing != 0 && is_cursive_letter(character.properties, run.script);
            if (std::exchange(after_cursive_, is_cursive) && is_cursive) closing = -spacing;
        }
        for (const ShapedGlyph& glyph : glyphs) {
            const GlyphId id = face.existing(glyph.glyph);
            // A space that the font lacks has what stands in for it without a shaper.
            const bool is_missing_space = id == 0 && starts_cluster && character.properties.space();
            work.add_glyph(is_missing_space
                               ? letter.character
                               : run.characters->id_of_glyph(run.link, id, starts_cluster && character.hangs()),
                           is_missing_space ? character.advance : face.to_em(glyph.advance),
                           letter.offset | (starts_cluster ? 0U : std::uint32_t{Item::continues_cluster}),
                           passage_.codepoints()[index], std::exchange(closing, 0));
            starts_cluster = false;
            if (glyph.offset == Point()) continue;
            work.layout.nudge(work.layout.items.size() - 1,
                              work.style().spacing.shift(face.to_em(glyph.offset.x), face.to_em(glyph.offset.y)));
        }
    }

    /// The tatweel has no script of its own, but extensions.
    static bool is_cursive_letter(CharProperties properties, std::uint8_t script) {
        return properties.line_break == LineBreakClass::al &&
               (properties.script != 0 || properties.has_script_extensions()) && is_cursive_script(script);
    }

    /// A cluster that has no glyph of its own still has a place for the caret.
    void add_hidden(Composition& work, std::size_t index, bool inside_ligature) const {
        const Letter& letter = passage_[index];
        if (!letter.starts_cluster) return;
        work.enter(letter.offset);
        const char32_t codepoint = passage_.codepoints()[index];
        work.add_hidden(letter.offset | (inside_ligature ? std::uint32_t{Item::inside_ligature} : 0U), codepoint);
        if (codepoint == '\t' && work.base().values.wrap > 0) work.widen_tab();
    }

    /// The last part needs none: with it, the ligature is whole. There are none unless each part is one plain glyph.
    Result<void> add_stand_ins_of(const Composition& work, std::size_t ligature, std::size_t last_part,
                                  Vector<Item>& stand_ins) {
        const Layout& layout = work.layout;
        const bool goes_left = (layout.level_of(ligature) & 1U) != 0;
        double pen = goes_left ? layout.right_of(ligature) : layout.items[ligature].x();
        const std::size_t before = stand_ins.size();
        for (std::size_t part = ligature; part < last_part; ++part) {
            const std::size_t letter = passage_.letter_at(layout.items[part].offset());
            if (is_invisible(passage_.properties(letter))) continue;
            Result<Item> item = letter_alone(work, letter);
            GLYPHCACHE_TRY(item);
            if (!item->visible()) {
                stand_ins.truncate(before);
                break;
            }
            const double width = item->width(layout.style_at(ligature).spacing);
            stand_ins.push_back(*item).set_x(goes_left ? pen - width : pen);
            pen += goes_left ? -width : width;
        }
        return {};
    }

    /// A cursive letter is shaped, for the form that joins its neighbours. The item is not visible if one glyph won't
    /// do.
    Result<Item> letter_alone(const Composition& work, std::size_t index) {
        const Letter& letter = passage_[index];
        const ShapingStretch run = RunShaper::run_at(work, passage_, *shaper_, index, index + 1);
        CharacterTable& table = *run.traits.characters;
        Item item{{}, no_character, letter.offset, table[letter.character].advance};
        if (!passage_[index + 1].starts_cluster) return item;
        if (!is_cursive_script(run.traits.script)) {
            item.glyph = letter.character;
            return item;
        }
        const Result<View<const ShapedGlyph>> shaped = runs_.shape(work, passage_, run);
        GLYPHCACHE_TRY(shaped);
        if (shaped->size() != 1) return item;
        item.glyph = table.id_of_glyph(run.traits.link, run.traits.face().existing((*shaped)[0].glyph));
        item.advance = run.traits.face().to_em((*shaped)[0].advance);
        return item;
    }

    const Passage& passage_;
    RunShaper runs_;
    Shaper* shaper_ = nullptr;
    std::size_t first_item_ = 0;
    std::size_t begin_ = 0; // letters
    std::size_t end_ = 0;
    Vector<std::uint32_t> stops_; // for each letter before which it is safe to break, its first item
    bool after_cursive_ = false;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
