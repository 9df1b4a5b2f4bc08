// Where the lines of a paragraph can end, by Unicode's rules, the style's, the hook's and those of ruby.
#pragma once

#include "../../core/scripts.hpp"
#include "ruby_runs.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

inline bool is_hangul(CharProperties character) { return line_rules::has(line_rules::hangul, character.line_break); }

/// Whether two neighbours are of one Korean word. Its syllables and Hanja are taken for letters (UAX #14, section 5.1),
/// and a particle stays with the bracket or quotation mark that it follows.
inline bool are_in_korean_word(CharProperties left, CharProperties right) {
    using namespace line_rules;
    if (!is_hangul(left) && !is_hangul(right)) return false;
    if (has(quotes | closers, left.line_break) || has(quotes, right.line_break)) return true;
    const auto class_of = [](CharProperties character) {
        constexpr std::uint8_t han = script_number("Hani");
        return is_hangul(character) || character.script == han ? L::al : character.line_break;
    };
    return has(pair_table.glued[static_cast<unsigned>(class_of(left))], class_of(right));
}

/// It reads a paragraph a part at a time, and only as far as it is asked. The rules never see a reading.
class Joints {
public:
    Joints(const Composition& work, ComposerMemory& memory, BreakHook* hook)
        : work_(work), layout_(work.layout), memory_(memory), hook_(hook) {}

    void begin_paragraph() {
        memory_.joints.clear();
        next_part_ = work_.paragraph.begin;
    }

    /// `offset` is that of a character of the paragraph.
    Joint at(std::size_t offset) {
        const std::size_t index = offset - work_.paragraph.begin;
        while (index >= memory_.joints.size()) read_part();
        return memory_.joints[index];
    }

private:
    static constexpr std::size_t shortest_part = 256;

    [[nodiscard]] std::size_t run_of(std::size_t offset, std::size_t from) const {
        while (layout_.runs[from].text_end <= offset) ++from;
        return from;
    }
    [[nodiscard]] Breaks rule_of(std::size_t run) const {
        return layout_.styles[layout_.runs[run].style].values.flow.breaks;
    }

    void read_part() {
        const std::size_t first_run = run_of(
            next_part_, last_reached(layout_.runs, [&](const StyleRun& run) { return run.text_end <= next_part_; }));
        const bool is_last = gather(first_run);
        const std::size_t count = memory_.codepoints.size();
        memory_.breaks.resize_unwritten(count);
        find_line_breaks(memory_.properties, memory_.breaks);
        memory_.hooked.assign(count, false);
        if (const std::size_t whole = count - (is_last ? 0 : 1); hook_ && whole != 0)
            hook_->add({memory_.codepoints.data(), whole}, {memory_.hooked.data(), whole});
        if (count != 0) decide(first_run);
    }

    /// Whether a part can stop at this character. The rules start afresh there, and decide on the break before it
    /// without looking further. A hook is promised whole words.
    [[nodiscard]] bool may_stop_at(CharProperties character) const {
        if (memory_.codepoints.size() < shortest_part || !restarts_line_breaks(character)) return false;
        return memory_.codepoints.back() == ' ' || (!hook_ && character.east_asian());
    }

    /// A part goes up to a character at which it may stop, and the next begins with that one. True if it reaches the
    /// paragraph's end instead.
    bool gather(std::size_t run) {
        memory_.codepoints.clear();
        memory_.properties.clear();
        memory_.offsets.clear();
        bool is_last = true;
        std::size_t at = next_part_;
        while (is_last && at < work_.text.size()) {
            next_part_ = at;
            const char32_t codepoint = work_.text.next(at);
            if (ends_line(codepoint)) break;
            run = run_of(next_part_, run);
            if (layout_.ruby_of(run) == Ruby::reading) continue;
            const CharProperties character = work_.base().characters->properties(codepoint);
            is_last = !may_stop_at(character);
            memory_.codepoints.push_back(codepoint);
            memory_.properties.push_back(character);
            memory_.offsets.push_back(static_cast<std::uint32_t>(next_part_));
        }
        memory_.joints.resize(at - work_.paragraph.begin, Joint::held);
        return is_last;
    }

    void decide(std::size_t run) {
        const Breaks of_text = work_.base().values.flow.breaks;
        CharProperties left = memory_.properties[0];
        run = run_of(memory_.offsets[0], run);
        for (std::size_t index = 1; index < memory_.offsets.size(); ++index) {
            const std::size_t offset = memory_.offsets[index];
            const std::size_t left_run = std::exchange(run, run_of(offset, run));
            const CharProperties right = memory_.properties[index];
            const Breaks rule = greater(of_text, lesser(rule_of(left_run), rule_of(run)));
            const bool by_unicode = memory_.breaks[index] != Break::prohibited &&
                                    (rule == Breaks::normal || !are_in_korean_word(left, right));
            const bool is_open = by_unicode || (memory_.hooked[index] && !right.space());
            if (rule != Breaks::none && (is_open || rule != Breaks::whole_words) && !are_paired(layout_, left_run, run))
                memory_.joints[offset - work_.paragraph.begin] = is_open ? Joint::open : Joint::cuttable;
            if (!is_skipped_by_line_breaks(right)) left = right;
        }
    }

    const Composition& work_;
    const Layout& layout_;
    ComposerMemory& memory_;
    BreakHook* hook_;
    std::size_t next_part_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
