#!/usr/bin/env python3
"""Generates the tables in include/glyphcache/core/unicode_tables/ from the Unicode Character Database."""

import argparse
import itertools
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tasks import ucd
from tasks.shell import LIBRARY

OUTPUT = LIBRARY / "core/unicode_tables"
HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)
DOTTED_CIRCLE = 0x25CC
DIRECT_CODEPOINTS = 0x250  # to the end of Latin Extended-B
DIGITS_IN_BLOCK = 92  # about a line of the header

LINE_BREAK_CLASSES = ("al ak ap as b2 ba bb bk cb cl cm cp cr eb em ex gl h2 h3 hh hl hy id in is jl jt jv lf nl ns nu "
                      "op po pr qu ri sp sy vf vi wj zw zwj qu_initial qu_final op_wide dotted_circle "
                      "al_reserved id_reserved").split()
# unicode.hpp relies on those up to lvt being the ones that stand alone.
GRAPHEME_CLASSES = ("other pictograph consonant lv lvt l v t cr lf control prepend regional_indicator spacing_mark "
                    "non_joiner extend linker zwj").split()
# word_breaks.hpp relies on those from other_letter on being parts of words, and from aletter on joining "_".
WORD_CLASSES = ("other cr lf newline extend format zwj wsegspace midletter midnum midnumlet single_quote double_quote "
                "other_letter regional_indicator aletter hebrew_letter numeric katakana extendnumlet").split()
FLAGS = "ignorable mark space control variation_selector emoji_presentation east_asian script_extensions".split()

Kind = tuple[int, int, int]  # line-break class, grapheme class, flags


class Character(NamedTuple):
    line_break: str
    grapheme: str
    category: str
    width: str
    pictograph: bool
    emoji_presentation: bool
    ignorable: bool
    selector: bool
    consonant: bool
    linker: bool
    extends_conjunct: bool
    script_extensions: str
    dotted_circle: bool

    def is_east_asian(self) -> bool:
        return self.width in ("F", "W", "H")


def index_in(classes: list[str], name: str) -> int:
    if name not in classes:
        sys.exit(f"the class {name} is new: add it here, and its rules to one of core/*_breaks.hpp")
    return classes.index(name)


def line_break_class(character: Character) -> int:
    """Applies LB1, and sets apart the characters that LB15a, LB15b, LB28a, LB30 and LB30b single out."""
    name = character.line_break
    if name == "SA":
        name = "CM" if character.category in ("Mn", "Mc") else "AL"
    name = {"AI": "AL", "SG": "AL", "XX": "AL", "CJ": "NS"}.get(name, name).lower()
    if name == "qu":
        name += {"Pi": "_initial", "Pf": "_final"}.get(character.category, "")
    if name in ("op", "cp") and character.is_east_asian():
        name += "_wide"
    if character.pictograph and character.category == "Cn":
        name += "_reserved"
    return index_in(LINE_BREAK_CLASSES, "dotted_circle" if character.dotted_circle else name)


def grapheme_class(character: Character) -> int:
    """Sets apart the characters that GB9c and GB11 single out."""
    name = character.grapheme.replace("SpacingMark", "spacing_mark").lower()
    if character.pictograph:
        name += "+pictograph"
    if character.consonant:
        name += "+consonant"
    if character.linker:
        name += "+linker"
    if character.extends_conjunct:
        name += "+conjunct"
    name = {"other+pictograph": "pictograph", "other+consonant": "consonant", "extend+linker": "linker",
            "extend+conjunct": "extend", "zwj+conjunct": "zwj", "extend": "non_joiner"}.get(name, name)
    return index_in(GRAPHEME_CLASSES, name)


def kind_of(character: Character) -> Kind:
    flags = (character.ignorable, character.category.startswith("M"), character.category == "Zs",
             character.category == "Cc", character.selector, character.emoji_presentation, character.is_east_asian(),
             bool(character.script_extensions))
    return line_break_class(character), grapheme_class(character), sum(flag << bit for bit, flag in enumerate(flags))


def read_kinds() -> list[Kind]:
    rows = zip(ucd.values("LineBreak.txt", "XX"), ucd.values("auxiliary/GraphemeBreakProperty.txt", "Other"),
               ucd.values("extracted/DerivedGeneralCategory.txt", "Cn"), ucd.values("EastAsianWidth.txt", "N"),
               ucd.members("emoji/emoji-data.txt", "Extended_Pictographic"),
               ucd.members("emoji/emoji-data.txt", "Emoji_Presentation"),
               ucd.members("DerivedCoreProperties.txt", "Default_Ignorable_Code_Point"),
               ucd.members("PropList.txt", "Variation_Selector"),
               *(ucd.members("DerivedCoreProperties.txt", "InCB", role) for role in ("Consonant", "Linker", "Extend")),
               ucd.values("ScriptExtensions.txt", ""), map(DOTTED_CIRCLE.__eq__, range(ucd.CODEPOINTS)))
    kinds: list[Kind] = []
    for row, run in itertools.groupby(rows):
        kinds += [kind_of(Character._make(row))] * len(list(run))
    # The syllables would be 800 runs. properties_of() tells the two kinds apart by arithmetic.
    kinds[HANGUL_SYLLABLES.start:HANGUL_SYLLABLES.stop] = [kinds[HANGUL_SYLLABLES.start + 1]] * len(HANGUL_SYLLABLES)
    return kinds


def read_scripts() -> list[str]:
    """ISO 15924 codes; Zyyy stands for Common, Inherited and Unknown alike."""
    codes = {fields[2]: fields[1] for fields in ucd.records("PropertyValueAliases.txt") if fields[0] == "sc"}
    codes.update(Inherited="Zyyy")
    return [codes[name] for name in ucd.values("Scripts.txt", "Common")]


def number_scripts(scripts: list[str]) -> dict[str, int]:
    """What begins most runs gets the shortest number."""
    common = Counter(script for script, _ in itertools.groupby(scripts)).most_common()
    codes = ["Zyyy", "Latn"] + [code for code, _ in common if code not in ("Zyyy", "Latn")]
    return {code: index for index, code in enumerate(codes)}


def digits(*numbers: int) -> str:
    """Five bits a character from '0' up, lowest first; the sixth bit says that more follow."""
    return "".join(chr(48 + number) if number < 32 else chr(48 + 32 + number % 32) + digits(number // 32)
                   for number in numbers)


def block_table(name: str, entries: list[tuple[int, str]]) -> str:
    """Each entry is its first codepoint and its numbers. It lasts until the next entry, and that length leads it."""
    blocks: list[tuple[int, str]] = []
    for (first, numbers), end in zip(entries, [first for first, _ in entries[1:]] + [ucd.CODEPOINTS]):
        if not blocks or len(blocks[-1][1]) >= DIGITS_IN_BLOCK:
            blocks.append((first, ""))
        blocks[-1] = (blocks[-1][0], blocks[-1][1] + digits(end - first) + numbers)
    rows = "".join(f'    {{0x{first:X}, "{text}"}},\n' for first, text in blocks)
    return f"inline constexpr UnicodeBlock {name}[] = {{\n" + rows.replace("\\", "\\\\").replace("??", "?\\?") + "};"


def run_table(name: str, values: Iterable[int]) -> str:
    runs = itertools.groupby(enumerate(values), lambda item: item[1])
    return block_table(name, [(next(run)[0], digits(value)) for value, run in runs])


def pair_table(name: str, triples: Iterable[tuple[int, int, int]]) -> str:
    """For each codepoint that leads any triple: how many it leads, and the other two numbers of each."""
    entries = [(0, digits(0))]
    for codepoint, group in itertools.groupby(sorted(triples), lambda triple: triple[0]):
        pairs = [digits(*triple[1:]) for triple in group]
        entries.append((codepoint, digits(len(pairs)) + "".join(pairs)))
    return block_table(name, entries)


def wrapped(items: Iterable[object]) -> str:
    return textwrap.fill(" ".join(f"{item}," for item in items), 120, initial_indent="    ", subsequent_indent="    ")


def enumeration(name: str, members: list[str]) -> str:
    return f"enum class {name} : std::uint8_t {{\n{wrapped(members)}\n}};"


def header(reader: str, include: str, body: str) -> str:
    return f"""\
// Generated by tools/generate_unicode.py from Unicode {ucd.VERSION}: do not edit. {reader} reads these tables.
// The data is (c) Unicode, Inc., under the Unicode licence: https://www.unicode.org/license.txt
#pragma once

#include {include}

// clang-format off
// NOLINTBEGIN
namespace glyphcache {{
inline namespace v0 {{
namespace detail {{

{body}

}} // namespace detail
}} // namespace v0
}} // namespace glyphcache
// NOLINTEND
// clang-format on
"""


def properties_header(scripts: list[str], script_numbers: dict[str, int]) -> str:
    kinds = read_kinds()
    # What begins most runs gets the shortest number, and the first characters' kinds must fit in seven bits.
    by_use = [kind for kind, _ in Counter(kind for kind, _ in itertools.groupby(kinds)).most_common()]
    palette = by_use[:32] + sorted(by_use[32:], key=lambda kind: kind not in kinds[:DIRECT_CODEPOINTS])
    kind_numbers = {kind: index for index, kind in enumerate(palette)}
    direct = [(kind_numbers[kind], script_numbers[script]) for kind, script in zip(kinds[:DIRECT_CODEPOINTS], scripts)]
    assert all(kind < 128 and script < 2 for kind, script in direct)
    code_lines = "\n".join(f'    "{line}"' for line in textwrap.wrap("".join(script_numbers), 112))
    return header("unicode.hpp", "<cstdint>", f"""\
inline constexpr char unicode_version[] = "{ucd.VERSION}";

/// The classes of UAX #14 after LB1. `qu_initial` and `qu_final` are the QU of categories Pi and Pf, `op_wide` is an
/// East Asian OP (LB30), `dotted_circle` is U+25CC (LB28a), and the `reserved` two are future emoji (LB30b).
{enumeration("LineBreakClass", LINE_BREAK_CLASSES)}

/// The classes of UAX #29, with Extended_Pictographic and Indic_Conjunct_Break's Consonant and Linker as three more.
/// `non_joiner` is the Extend that ends a conjunct.
{enumeration("GraphemeClass", GRAPHEME_CLASSES)}

/// Entries for the codepoints from `first` on. Each is how many codepoints lie before the next entry, and then its own
/// numbers. A number takes five bits from each character (less '0'), lowest first, and goes on while the sixth is set.
struct UnicodeBlock {{
    char32_t first;
    const char* entries;
}};

/// A line-break class, a grapheme class, and these flags from the lowest bit:
/// {", ".join(FLAGS)}.
inline constexpr std::uint8_t character_kinds[][3] = {{
{wrapped(f"{{{a},{b},{c}}}" for a, b, c in palette)}
}};

/// For each of the first characters: twice its place in character_kinds, plus its script.
inline constexpr std::uint8_t first_characters[] = {{
{wrapped(kind * 2 + script for kind, script in direct)}
}};

{run_table("character_kind_runs", (kind_numbers[kind] for kind in kinds))}

inline constexpr char script_codes[] =
{code_lines};

{run_table("script_runs", (script_numbers[script] for script in scripts))}""")


def scripts_header(script_numbers: dict[str, int]) -> str:
    lists = [0]
    places = {"": 0}
    extensions = ucd.values("ScriptExtensions.txt", "")
    for codes in sorted(set(extensions) - {""}):
        places[codes] = len(lists)
        lists += [len(codes.split()), *(script_numbers[code] for code in codes.split())]
    pairs = [(first, second) for first, second, kind in ucd.records("BidiBrackets.txt") if kind == "o"]
    return header("scripts.hpp", '"properties.hpp"', f"""\
/// Lists of scripts, each after its length.
inline constexpr std::uint8_t script_lists[] = {{
{wrapped(lists)}
}};

/// Where in script_lists a character's Script_Extensions are.
{run_table("script_extension_runs", (places[codes] for codes in extensions))}

/// An opening bracket and its closing one, in the order of the former.
inline constexpr char16_t bracket_pairs[][2] = {{
{wrapped(f"{{0x{first},0x{second}}}" for first, second in pairs)}
}};""")


def equivalence_header() -> str:
    mappings = {int(fields[0], 16): [int(part, 16) for part in fields[5].split()]
                for fields in ucd.records("UnicodeData.txt") if fields[5] and not fields[5].startswith("<")}
    excluded = ucd.members("DerivedNormalizationProps.txt", "Full_Composition_Exclusion")
    decompositions = [(whole, parts[0], parts[1] if parts[1:] else 0) for whole, parts in mappings.items()]
    compositions = [(first, second, whole * 2 + excluded[whole]) for whole, first, second in decompositions if second]
    return header("equivalence.hpp", '"properties.hpp"', f"""\
{run_table("combining_class_runs", map(int, ucd.values("extracted/DerivedCombiningClass.txt", "0")))}

/// An entry is for its first codepoint alone: a count of pairs, and the pairs. The one pair is the codepoint's
/// canonical decomposition, whose second part is 0 for a singleton.
{pair_table("decompositions", decompositions)}

/// Likewise. A pair is a codepoint that may follow, and twice what the two compose to, plus 1 if NFC excludes that.
{pair_table("compositions", compositions)}""")


def words_header() -> str:
    rows = zip(ucd.values("auxiliary/WordBreakProperty.txt", "Other"),
               ucd.values("extracted/DerivedGeneralCategory.txt", "Cn"))
    names = ("other_letter" if name == "Other" and category[0] in "LN" else name.lower() for name, category in rows)
    return header("word_breaks.hpp", '"properties.hpp"', f"""\
/// The Word_Break values of UAX #29. `other_letter` is an Other of category L or N, such as an ideograph.
{enumeration("WordClass", WORD_CLASSES)}

{run_table("word_class_runs", (index_in(WORD_CLASSES, name) for name in names))}""")


def widths_header() -> str:
    wide = (int(width in ("W", "F")) for width in ucd.values("EastAsianWidth.txt", "N"))
    return header("unicode.hpp", '"properties.hpp"', f"""\
/// 1 for East_Asian_Width W or F.
{run_table("wide_runs", wide)}""")


def generate() -> dict[str, str]:
    scripts = read_scripts()
    script_numbers = number_scripts(scripts)
    return {"properties.hpp": properties_header(scripts, script_numbers), "scripts.hpp": scripts_header(script_numbers),
            "equivalence.hpp": equivalence_header(), "words.hpp": words_header(), "widths.hpp": widths_header()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a header is stale")
    arguments = parser.parse_args()
    if reason := ucd.lack():
        sys.exit(f"This {reason}: run `tools/dev generate` on Debian, or name its folder in GLYPHCACHE_UNICODE_DIR")
    for name, text in generate().items():
        if not arguments.check:
            (OUTPUT / name).write_text(text, encoding="utf-8")
        elif text != (OUTPUT / name).read_text(encoding="utf-8"):
            sys.exit(f"{OUTPUT.name}/{name} is stale: run `tools/dev generate`")


if __name__ == "__main__":
    main()
