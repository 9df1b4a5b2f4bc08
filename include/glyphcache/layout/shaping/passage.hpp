// Text as a shaper needs it: spelt for its fonts, with a script, a level and a break opportunity for each character.
#pragma once

#include "../../core/line_breaks.hpp"
#include "../../font/clusters.hpp"
#include "../composition.hpp"
#include "script_runs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// One character of a cluster's spelling.
struct Letter {
    std::uint32_t offset = 0;
    std::uint32_t run = 0; ///< its StyleRun
    CharacterId character = no_character;
    std::uint8_t link = 0;
    bool starts_cluster = true;
    bool is_emoji = false; ///< of its cluster
    bool in_reading = false;
};

/// A passage is what UAX #9 calls a paragraph: one of ours, and those that it runs on into. A long one is read only as
/// far as it is needed.
class Passage {
public:
    explicit Passage(const Allocator& allocator)
        : letters_(allocator), codepoints_(allocator), properties_(allocator), scripts_(allocator), levels_(allocator),
          breaks_(allocator), cluster_(allocator), offsets_(allocator), spelling_(allocator) {}

    /// With `is_partial`, the end of the text may never be asked for.
    void begin_text(Shaper& shaper, bool is_partial) {
        shaper_ = &shaper;
        is_partial_ = is_partial;
        next_paragraph_ = next_passage_ = 0;
    }

    /// Moves on to the composition's paragraph, which has been given its end. Some may have been skipped.
    void enter_paragraph(const Composition& work) {
        for (Paragraph skipped; next_paragraph_ < work.paragraph.begin; pass(work.text, skipped))
            find_end(work.text, next_paragraph_, skipped);
        if (next_passage_ == work.paragraph.begin || next_passage_ != begin_) {
            begin_ = next_passage_;
            letters_.clear();
        }
        pass(work.text, work.paragraph);
        stands_alone_ = begin_ == work.paragraph.begin && !runs_on(work.text, work.paragraph);
    }

    /// Whether the paragraph is all of its passage.
    [[nodiscard]] bool stands_alone() const { return stands_alone_; }

    /// The first letter of the first cluster at or past an offset, or the end of the paragraph if that is sooner.
    /// Letters keep their indices as more is read.
    std::size_t reach(Composition& work, std::size_t offset) {
        offset = lesser(offset, work.paragraph.end);
        const std::size_t needed = offset + limits::shaping_lookahead;
        if (letters_.empty() || (!is_whole_ && letters_.back().offset < needed))
            read(work, is_partial_ ? needed + 2 * (needed - begin_) : work.text.size());
        std::size_t index = letter_at(offset);
        while (!letters_[index].starts_cluster) ++index;
        return index;
    }

    /// The first letter at or past an offset that has been reached.
    [[nodiscard]] std::size_t letter_at(std::size_t offset) const {
        if (offset <= letters_[0].offset) return 0;
        return 1 + last_reached(letters_, [&](const Letter& letter) { return letter.offset < offset; });
    }

    /// There is one more than there are codepoints, which stands where the reading stopped.
    const Letter& operator[](std::size_t index) const { return letters_[index]; }
    [[nodiscard]] View<const char32_t> codepoints() const { return codepoints_; }
    [[nodiscard]] CharProperties properties(std::size_t index) const { return properties_[index]; }
    [[nodiscard]] std::uint8_t script(std::size_t index) const { return scripts_[index]; }
    [[nodiscard]] std::uint8_t level(std::size_t index) const { return levels_[index]; }
    /// Only for wrapped text that breaks by Unicode's rules alone.
    [[nodiscard]] bool may_break_before(std::size_t index) const {
        return breaks_[index] != Break::prohibited && letters_[index].starts_cluster;
    }
    /// Odd is right to left.
    [[nodiscard]] std::uint8_t base_level() const { return base_level_; }

    [[nodiscard]] std::size_t memory() const {
        return letters_.memory() + codepoints_.memory() + properties_.memory() + scripts_.memory() + levels_.memory() +
               breaks_.memory() + cluster_.memory() + offsets_.memory() + spelling_.memory();
    }
    void release_memory() { *this = Passage(letters_.allocator()); }

private:
    void pass(TextView text, const Paragraph& paragraph) {
        next_paragraph_ = paragraph.next;
        if (!runs_on(text, paragraph)) next_passage_ = paragraph.next;
    }

    /// Reads from the passage's start, up to its end or to an offset.
    void read(Composition& work, std::size_t limit) {
        letters_.clear();
        codepoints_.clear();
        properties_.clear();
        const Vector<StyleRun>& runs = work.layout.runs;
        std::size_t run = last_reached(runs, [&](const StyleRun& each) { return each.text_end <= begin_; });
        ScriptRuns scripts(scripts_);
        std::size_t at = begin_;
        for (Paragraph rest;;) {
            is_whole_ = ends_at(work.text, at, rest) && !runs_on(work.text, rest);
            if (is_whole_ || at >= limit) break;
            while (runs[run].text_end <= at) ++run;
            const std::size_t first = letters_.size();
            at = add_cluster(work, at, static_cast<std::uint32_t>(run));
            const std::size_t count = letters_.size() - first;
            scripts.add_cluster({&codepoints_[first], count}, {&properties_[first], count});
        }
        scripts.finish();
        letters_.push_back({static_cast<std::uint32_t>(at)});

        levels_.assign(codepoints_.size(), 0);
        base_level_ = work.has_ruby ? resolve_around_readings(work.layout) : resolve(codepoints_, 0);
        settle_letters(work);
        if (work.base().values.wrap == 0 || work.asks_joints) return;
        breaks_.resize_unwritten(properties_.size());
        find_line_breaks(properties_, breaks_);
    }

    /// Writes the levels of a text from one letter on, and returns its own.
    std::uint8_t resolve(View<const char32_t> text, std::size_t first) {
        return text.empty() ? std::uint8_t{0} : shaper_->resolve_levels(text, {&levels_[first], text.size()});
    }

    /// The text runs as if it had no readings, and each of those as if it stood alone.
    std::uint8_t resolve_around_readings(const Layout& layout) {
        Vector<char32_t>& rest = cluster_;
        rest.clear();
        for (std::size_t index = 0; index < codepoints_.size(); ++index) {
            letters_[index].in_reading = layout.ruby_of(letters_[index].run) == Ruby::reading;
            if (!letters_[index].in_reading) rest.push_back(codepoints_[index]);
        }
        const std::uint8_t level = resolve(rest, 0);
        for (std::size_t index = codepoints_.size(), from = rest.size(); index-- > 0;)
            levels_[index] = letters_[index].in_reading ? std::uint8_t{0} : levels_[--from];
        for (std::size_t first = 0, end = 0; first < codepoints_.size(); first = ++end) {
            while (letters_[end].in_reading) ++end;
            resolve({&codepoints_[first], end - first}, first);
        }
        return level;
    }

    /// Returns where it ends.
    std::size_t add_cluster(Composition& work, std::size_t offset, std::uint32_t run) {
        CharacterTable& table = *work.layout.styles[work.layout.runs[run].style].characters;
        if (const std::size_t end = add_plain(table, work.text, offset, run); end != offset) return end;
        const std::size_t end = read_cluster(table, work.text, offset, cluster_, offsets_);
        spell_for_shaper(table, cluster_, spelling_);
        const CharProperties base = table[spelling_[0].character].properties;
        const bool is_emoji = base.emoji_presentation() || cluster_.back() == keycap ||
                              (base.grapheme == GraphemeClass::pictograph && cluster_.size() > 1);
        bool is_first = true;
        for (const ClusterGlyph& part : spelling_) {
            letters_.push_back(
                {offsets_[part.position], run, part.character, part.link, std::exchange(is_first, false), is_emoji});
            codepoints_.push_back(part.codepoint);
            properties_.push_back(table[part.character].properties);
        }
        return end;
    }

    /// A plain character before another is a whole cluster, and its own spelling. For any other, returns `offset`.
    std::size_t add_plain(CharacterTable& table, TextView text, std::size_t offset, std::uint32_t run) {
        std::size_t end = offset;
        const char32_t codepoint = text.next(end);
        const auto id = static_cast<CharacterId>(table.directory().plain(codepoint));
        if (std::size_t after = end; id == 0 || (end < text.size() && table.directory().plain(text.next(after)) == 0))
            return offset;
        const Character& character = table[id];
        letters_.push_back({static_cast<std::uint32_t>(offset), run, id, character.link, true,
                            character.properties.emoji_presentation()});
        codepoints_.push_back(codepoint);
        properties_.push_back(character.properties);
        return end;
    }

    /// What must wait until the levels and scripts are known.
    void settle_letters(const Composition& work) {
        for (std::size_t index = 0; index < codepoints_.size(); ++index) {
            const Letter& letter = letters_[index];
            if (!letter.starts_cluster) levels_[index] = levels_[index - 1];
            // The rules of a script such as Khmer would keep the parts of a flag apart.
            if (letter.is_emoji) scripts_[index] = 0;
            if ((codepoints_[index] | 1U) != non_breaking_hyphen) continue;
            const CharacterTable& table = *work.layout.styles[work.layout.runs[letter.run].style].characters;
            if (table.chain()[letter.link].face->source().glyph_id(codepoints_[index]) == 0) codepoints_[index] = '-';
        }
    }

    static constexpr char32_t keycap = 0x20E3;
    static constexpr char32_t non_breaking_hyphen = 0x2011; // the plain one is just before it

    Shaper* shaper_ = nullptr;
    std::size_t begin_ = 0; // these three are offsets
    std::size_t next_paragraph_ = 0;
    std::size_t next_passage_ = 0; // where the passage of the next paragraph begins
    bool is_partial_ = false;
    bool is_whole_ = false;
    bool stands_alone_ = false;
    std::uint8_t base_level_ = 0;
    Vector<Letter> letters_;
    Vector<char32_t> codepoints_; // these five are by letter
    Vector<CharProperties> properties_;
    Vector<std::uint8_t> scripts_;
    Vector<std::uint8_t> levels_;
    Vector<Break> breaks_;
    Vector<char32_t> cluster_; // these three are of one cluster
    Vector<std::uint32_t> offsets_;
    Vector<ClusterGlyph> spelling_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
