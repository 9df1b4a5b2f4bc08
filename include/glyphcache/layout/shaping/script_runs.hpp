// Gives digits, punctuation and other shared characters the script of the text around them (UAX #24, section 5).
#pragma once

#include "../../api/detail/maths.hpp"
#include "../../api/detail/vector.hpp"
#include "../../core/scripts.hpp"

namespace glyphcache {
inline namespace v0 {
namespace detail {

/// Whether its letters join, so that nothing may come between those of a word.
inline bool is_cursive_script(std::uint8_t script) {
    constexpr std::uint8_t cursive[] = {script_number("Arab"), script_number("Adlm"), script_number("Chrs"),
                                        script_number("Mand"), script_number("Mani"), script_number("Mong"),
                                        script_number("Nkoo"), script_number("Ougr"), script_number("Phag"),
                                        script_number("Phlp"), script_number("Rohg"), script_number("Sogd"),
                                        script_number("Syrc")};
    return std::memchr(cursive, script, sizeof cursive) != nullptr;
}

/// A run goes on for as long as some script is used with all its clusters. A closing bracket has the script of its
/// opening one, and the two kanas count as one script, as they do in OpenType.
class ScriptRuns {
public:
    /// It appends a script for each character, which is 0 if the text has only shared ones.
    explicit ScriptRuns(Vector<std::uint8_t>& scripts) : scripts_(scripts) { scripts_.clear(); }

    void add_cluster(View<const char32_t> codepoints, View<const CharProperties> properties) {
        // Most clusters are one more letter of the script that the last letter settled.
        if (settled_ == 0 || properties[0].script != settled_) weigh(codepoints, properties);
        count_ += codepoints.size();
    }

    /// Ends the present run.
    void finish() { scripts_.resize(count_, run_.preferred); }

private:
    /// A set of scripts. With none preferred, it is all of them.
    struct Candidates {
        static std::uint8_t merged(std::uint8_t script) {
            constexpr std::uint8_t hiragana = script_number("Hira");
            constexpr std::uint8_t katakana = script_number("Kana");
            return script == katakana ? hiragana : script;
        }

        [[nodiscard]] bool has(std::uint8_t script) const {
            return (bits[merged(script) / 64] >> merged(script) % 64 & 1U) != 0;
        }
        void add(std::uint8_t script) {
            constexpr std::uint8_t han = script_number("Hani");
            bits[merged(script) / 64] |= std::uint64_t{1} << merged(script) % 64;
            if (preferred == 0 || script == latin_script || (script == han && preferred != latin_script))
                preferred = script;
        }

        /// Keeps those that both have. False, with nothing changed, if there are none.
        bool narrow(const Candidates& other) {
            Candidates both = other;
            for (std::size_t word = 0; word < words && preferred != 0; ++word) both.bits[word] &= bits[word];
            if (preferred != 0 && both.has(preferred)) both.preferred = preferred;
            if (!both.has(both.preferred)) both.preferred = both.first();
            if (both.preferred != 0) *this = both;
            return both.preferred != 0;
        }

        [[nodiscard]] std::uint8_t first() const {
            for (unsigned script = 1; script < 64 * words; ++script) {
                if (has(static_cast<std::uint8_t>(script))) return static_cast<std::uint8_t>(script);
            }
            return 0;
        }

        static constexpr std::size_t words = 4;
        std::uint64_t bits[words] = {};
        std::uint8_t preferred = 0;
    };

    struct OpenBracket {
        char32_t pair;
        std::size_t index;
    };

    void weigh(View<const char32_t> codepoints, View<const CharProperties> properties) {
        const PairedBracket bracket = paired_bracket(codepoints[0], properties[0]);
        Candidates own;
        if (const std::uint8_t script = close(bracket))
            own.add(script);
        else
            own = candidates_of(codepoints, properties);
        if (bracket.opens) open(bracket.pair);
        if (own.preferred == 0) return;
        if (!run_.narrow(own)) {
            finish();
            run_ = own;
        }
        settled_ = properties[0].has_script_extensions() ? std::uint8_t{0} : properties[0].script;
    }

    /// The first character that is not used with every script decides, so a dotted circle has that of its mark.
    static Candidates candidates_of(View<const char32_t> codepoints, View<const CharProperties> properties) {
        Candidates found;
        for (std::size_t at = 0; at < codepoints.size() && found.preferred == 0; ++at) {
            const std::uint8_t own = properties[at].script;
            if (properties[at].has_script_extensions()) {
                for (const std::uint8_t script : script_extensions(codepoints[at])) found.add(script);
            }
            if (own == 0) continue;
            found.add(own);
            found.preferred = own;
        }
        return found;
    }

    void open(char32_t pair) {
        if (depth_ == deepest) std::memmove(brackets_, brackets_ + 1, --depth_ * sizeof brackets_[0]);
        brackets_[depth_++] = {pair, count_};
    }

    /// The script of the bracket that this one closes, if that lies in an earlier run; otherwise 0.
    std::uint8_t close(PairedBracket bracket) {
        for (std::size_t at = depth_; bracket.pair != 0 && !bracket.opens && at-- > 0;) {
            if (brackets_[at].pair != bracket.pair) continue;
            depth_ = at;
            return brackets_[at].index < scripts_.size() ? scripts_[brackets_[at].index] : std::uint8_t{0};
        }
        return 0;
    }

    static constexpr std::size_t deepest = 63; // as in UAX #9's BD16; outer ones are forgotten

    Vector<std::uint8_t>& scripts_;
    Candidates run_;
    std::uint8_t settled_ = 0; // the only candidate, if that is known
    std::size_t count_ = 0;
    OpenBracket brackets_[deepest] = {};
    std::size_t depth_ = 0;
};

} // namespace detail
} // namespace v0
} // namespace glyphcache
