// Splits a stretch of a passage into runs, and has a shaper turn each into glyphs.
#pragma once

#include "passage.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// What the letters of a run share. Colours and effects are not among them, so a change of those never parts joined
/// letters.
struct RunTraits {
    CharacterTable* characters = nullptr;
    Shaper* shaper = nullptr; ///< null for control characters, which no shaper is asked about
    float size = 0;
    std::uint8_t link = 0;
    std::uint8_t script = 0;
    std::uint8_t level = 0;
    bool kerning = true;
    bool ligatures = true;
    Ruby ruby = Ruby::none;
    float baseline_shift = 0;

    [[nodiscard]] Face& face() const { return *characters->chain()[link].face; }

    bool operator==(const RunTraits& other) const {
        return characters == other.characters && shaper == other.shaper && size == other.size && link == other.link &&
               script == other.script && level == other.level && kerning == other.kerning &&
               ligatures == other.ligatures && ruby == other.ruby && baseline_shift == other.baseline_shift;
    }
};

struct ShapingStretch {
    std::size_t begin; ///< letters
    std::size_t end;
    RunTraits traits;
};

/// Whether two neighbouring runs of a layout are drawn alike, so that one glyph can stand for letters of both.
inline bool look_alike(const StyleRun& a, const StyleRun& b) { return a.style == b.style && a.colour == b.colour; }

class RunShaper {
public:
    explicit RunShaper(const Allocator& allocator) : glyphs_(allocator), seams_(allocator) {}

    /// The run that begins at a letter. `shaper` serves the styles that name none.
    static ShapingStretch run_at(const Composition& work, const Passage& passage, Shaper& shaper, std::size_t begin,
                                 std::size_t limit) {
        ShapingStretch run{begin, begin + 1, traits_of(work, passage, shaper, begin)};
        for (; run.end < limit; ++run.end) {
            if (is_like_previous(passage, run.end, run.traits)) continue;
            RunTraits next = traits_of(work, passage, shaper, run.end);
            if (is_invisible(passage.properties(run.end))) next.link = run.traits.link;
            if (!(next == run.traits)) break;
        }
        return run;
    }

    /// The glyphs last until the next call. No ligature spans a change of look, unless its script is cursive.
    Result<View<const ShapedGlyph>> shape(const Composition& work, const Passage& passage, const ShapingStretch& run) {
        glyphs_.clear();
        seams_.clear();
        if (run.traits.shaper) GLYPHCACHE_TRY(append(passage, run.traits, run.begin, run.end));
        if (passage[run.begin].run != passage[run.end - 1].run && !is_cursive_script(run.traits.script))
            find_seams(work, passage, run);
        if (seams_.empty()) return View<const ShapedGlyph>(glyphs_);

        // A seam at which the glyphs are the same either way is only kerned, and is not parted.
        const std::size_t whole = glyphs_.size();
        GLYPHCACHE_TRY(append_between_seams(passage, run));
        const View<const ShapedGlyph> both = glyphs_;
        std::size_t kept = 0;
        for (const std::size_t seam : seams_) {
            if (!agree_at(seam, both.slice(0, whole), both.slice(whole, both.size() - whole))) seams_[kept++] = seam;
        }
        seams_.truncate(kept);
        glyphs_.truncate(kept == 0 ? whole : 0);
        if (kept != 0) GLYPHCACHE_TRY(append_between_seams(passage, run));
        return View<const ShapedGlyph>(glyphs_);
    }

    [[nodiscard]] std::size_t memory() const { return glyphs_.memory() + seams_.memory(); }
    void release_memory() { *this = RunShaper(glyphs_.allocator()); }

private:
    static RunTraits traits_of(const Composition& work, const Passage& passage, Shaper& shaper, std::size_t index) {
        const Letter& letter = passage[index];
        const ResolvedStyle& style = work.layout.styles[work.layout.runs[letter.run].style];
        Shaper* const named = work.fonts.shaper(style.values.shaper);
        const std::uint8_t script = passage.script(index);
        return {style.characters,
                passage.properties(index).control() ? nullptr
                : named                             ? named
                                                    : &shaper,
                style.values.size,
                letter.link,
                script,
                passage.level(index),
                style.values.kerning,
                style.spacing.letter_spacing == 0 || is_cursive_script(script),
                style.values.flow.ruby,
                style.values.decoration.baseline_shift};
    }

    /// A quick test that is enough for most letters.
    static bool is_like_previous(const Passage& passage, std::size_t index, const RunTraits& run) {
        return passage[index].run == passage[index - 1].run && passage[index].link == run.link &&
               passage.script(index) == run.script && passage.level(index) == run.level &&
               passage.properties(index).control() == (run.shaper == nullptr);
    }

    Result<void> append(const Passage& passage, const RunTraits& run, std::size_t begin, std::size_t end) {
        // A reading is no context for what stands beside it, or cursive letters would join across to it.
        const std::size_t from = begin != 0 && passage[begin - 1].in_reading != passage[begin].in_reading ? begin : 0;
        const std::size_t to =
            passage[end - 1].in_reading != passage[end].in_reading ? end : passage.codepoints().size();
        const Result<View<const ShapedGlyph>> shaped = run.shaper->shape(
            {passage.codepoints().slice(from, to - from), begin - from, end - from, &run.face().source(),
             run.face().id(), script_tag(run.script), (run.level & 1U) != 0, run.kerning, run.ligatures});
        GLYPHCACHE_TRY(shaped);
        const std::size_t first = glyphs_.size();
        glyphs_.append(*shaped);
        for (std::size_t index = first; index < glyphs_.size(); ++index) {
            const std::size_t cluster = glyphs_[index].cluster += static_cast<std::uint32_t>(from);
            if (cluster < std::exchange(begin, cluster) || cluster >= end)
                return Error(Errc::invalid_value, "the shaper gave clusters that leave their run or are out of order");
        }
        return {};
    }

    Result<void> append_between_seams(const Passage& passage, const ShapingStretch& run) {
        std::size_t begin = run.begin;
        for (const std::size_t seam : seams_)
            GLYPHCACHE_TRY(append(passage, run.traits, std::exchange(begin, seam), seam));
        return append(passage, run.traits, begin, run.end);
    }

    /// A seam is a letter at which the look changes, and before which the shaper does not call it safe to break.
    void find_seams(const Composition& work, const Passage& passage, const ShapingStretch& run) {
        const Vector<StyleRun>& runs = work.layout.runs;
        for (std::size_t index = run.begin + 1; index < run.end && !glyphs_.empty(); ++index) {
            std::size_t alike = passage[index - 1].run;
            while (alike < passage[index].run && look_alike(runs[alike], runs[alike + 1])) ++alike;
            if (alike == passage[index].run) continue;
            const std::size_t at = first_from(glyphs_, index);
            if (at == glyphs_.size() || glyphs_[at].cluster != index || !glyphs_[at].safe_to_break)
                seams_.push_back(index);
        }
    }

    /// The index of the first glyph whose cluster is this letter or a later one.
    static std::size_t first_from(View<const ShapedGlyph> glyphs, std::size_t letter) {
        std::size_t low = 0;
        for (std::size_t high = glyphs.size(); low < high;) {
            const std::size_t middle = (low + high) / 2;
            if (glyphs[middle].cluster < letter)
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    /// Whether two shapings of a run have the same glyph on each side of a seam.
    static bool agree_at(std::size_t seam, View<const ShapedGlyph> a, View<const ShapedGlyph> b) {
        const auto same = [&](std::size_t in_a, std::size_t in_b) {
            if (in_a >= a.size() || in_b >= b.size()) return in_a >= a.size() && in_b >= b.size();
            return a[in_a].glyph == b[in_b].glyph && a[in_a].cluster == b[in_b].cluster;
        };
        const std::size_t in_a = first_from(a, seam);
        const std::size_t in_b = first_from(b, seam);
        return same(in_a, in_b) && same(in_a - 1, in_b - 1);
    }

    Vector<ShapedGlyph> glyphs_;
    Vector<std::size_t> seams_;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
