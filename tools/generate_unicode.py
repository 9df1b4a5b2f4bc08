#!/usr/bin/env python3
"""Generates include/glyphcache/core/unicode_tables.hpp from the Unicode Character Database."""

import argparse
import itertools
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

OUTPUT = Path(__file__).resolve().parent.parent / "include/glyphcache/core/unicode_tables.hpp"
CODEPOINTS = 0x110000
HANGUL_SYLLABLES = range(0xAC00, 0xD7A4)
DIRECT_CODEPOINTS = 0x250  # to the end of Latin Extended-B
RUNS_IN_BLOCK = 44  # about a line of the header

LINE_BREAK_CLASSES = ("al b2 ba bb bk cb cl cm cp cr eb em ex gl h2 h3 hl hy id in is jl jt jv lf nl ns nu op po pr qu "
                      "ri sp sy wj zw zwj op_wide id_reserved").split()
# unicode.hpp relies on the first four being those that stand alone.
GRAPHEME_CLASSES = ("other pictograph lv lvt l v t cr lf control extend zwj spacing_mark prepend "
                    "regional_indicator").split()
FLAGS = "ignorable mark space control variation_selector".split()

Kind = tuple[int, int, int]  # line-break class, grapheme class, flags


def records(path: Path) -> Iterator[list[str]]:
    """The fields of each line. An @missing line counts as one, and comes before those that override it."""
    for line in path.read_text(encoding="utf-8").splitlines():
        data = line.removeprefix("# @missing:").partition("#")[0]
        if data.strip():
            yield [field.strip() for field in data.split(";")]


def codepoints(field: str) -> range:
    first, _, last = field.partition("..")
    return range(int(first, 16), int(last or first, 16) + 1)


def read_values(path: Path) -> list[str]:
    values = [""] * CODEPOINTS
    for where, value, *_ in records(path):
        span = codepoints(where)
        values[span.start:span.stop] = [value] * len(span)
    return values


def read_set(path: Path, name: str) -> set[int]:
    return {codepoint for where, value, *_ in records(path) if value == name for codepoint in codepoints(where)}


def version_in(path: Path) -> str:
    match = re.search(r"\d+\.\d+\.\d+", path.read_text(encoding="utf-8"))
    if not match:
        sys.exit(f"{path} names no Unicode version")
    return match.group()


def line_break_class(name: str, category: str, width: str, pictograph: bool) -> int:
    """Applies LB1, and sets apart the characters that LB30 and LB30b single out."""
    if name == "SA":
        name = "CM" if category in ("Mn", "Mc") else "AL"
    name = {"AI": "AL", "SG": "AL", "XX": "AL", "CJ": "NS"}.get(name, name).lower()
    if name in ("op", "cp") and width in ("F", "W", "H"):
        name += "_wide"
    if pictograph and category == "Cn":
        name += "_reserved"
    if name not in LINE_BREAK_CLASSES:
        sys.exit(f"the line-break class {name} is new: add it here, and its rules to text/line_breaks.hpp")
    return LINE_BREAK_CLASSES.index(name)


def kind_of(line_break: str, grapheme: str, category: str, width: str, sets: tuple[bool, ...]) -> Kind:
    pictograph, ignorable, selector = sets
    grapheme = "pictograph" if pictograph else grapheme.replace("SpacingMark", "spacing_mark").lower()
    flags = (ignorable, category.startswith("M"), category == "Zs", category == "Cc", selector)
    return (line_break_class(line_break, category, width, pictograph), GRAPHEME_CLASSES.index(grapheme),
            sum(flag << bit for bit, flag in enumerate(flags)))


def read_kinds(folder: Path) -> list[Kind]:
    sets = (read_set(folder / "emoji/emoji-data.txt", "Extended_Pictographic"),
            read_set(folder / "DerivedCoreProperties.txt", "Default_Ignorable_Code_Point"),
            read_set(folder / "PropList.txt", "Variation_Selector"))
    rows = zip(read_values(folder / "LineBreak.txt"), read_values(folder / "auxiliary/GraphemeBreakProperty.txt"),
               read_values(folder / "extracted/DerivedGeneralCategory.txt"), read_values(folder / "EastAsianWidth.txt"),
               zip(*(map(members.__contains__, range(CODEPOINTS)) for members in sets)))
    kinds: list[Kind] = []
    for row, run in itertools.groupby(rows):
        kinds += [kind_of(*row)] * len(list(run))
    # The syllables would be 800 runs. properties_of() tells the two kinds apart by arithmetic.
    kinds[HANGUL_SYLLABLES.start:HANGUL_SYLLABLES.stop] = [kinds[HANGUL_SYLLABLES.start + 1]] * len(HANGUL_SYLLABLES)
    return kinds


def read_scripts(folder: Path) -> list[str]:
    """ISO 15924 codes; Zyyy stands for Common, Inherited and Unknown alike."""
    codes = {fields[2]: fields[1] for fields in records(folder / "PropertyValueAliases.txt") if fields[0] == "sc"}
    codes.update(Inherited="Zyyy", Unknown="Zyyy")
    return [codes[name] for name in read_values(folder / "Scripts.txt")]


def digits(number: int) -> str:
    """Five bits a character from '0' up, lowest first; the sixth bit says that more follow."""
    return chr(48 + number) if number < 32 else chr(48 + 32 + number % 32) + digits(number // 32)


def wrapped(items: Iterable[str]) -> str:
    return textwrap.fill(" ".join(items), 120, initial_indent="    ", subsequent_indent="    ")


def run_table(name: str, values: Iterable[int]) -> str:
    runs = [(len(list(run)), value) for value, run in itertools.groupby(values)]
    lines = [f"inline constexpr UnicodeBlock {name}[] = {{"]
    first = 0
    for at in range(0, len(runs), RUNS_IN_BLOCK):
        block = runs[at:at + RUNS_IN_BLOCK]
        text = "".join(digits(length) + digits(value) for length, value in block)
        text = text.replace("\\", "\\\\").replace("??", "?\\?")
        lines.append(f'    {{0x{first:X}, "{text}"}},')
        first += sum(length for length, _ in block)
    return "\n".join(lines) + "\n};"


def direct_table(kinds: list[int], scripts: list[int]) -> str:
    """The script of each of these characters is number 0 or 1, and takes the lowest bit."""
    assert max(scripts) == 1
    return wrapped(f"{kind * 2 + script}," for kind, script in zip(kinds, scripts))


def enumeration(name: str, members: list[str]) -> str:
    return f"enum class {name} : std::uint8_t {{\n{wrapped(member + ',' for member in members)}\n}};"


def generate(folder: Path, version: str) -> str:
    kinds = read_kinds(folder)
    scripts = read_scripts(folder)
    # What begins most runs gets the shortest number.
    palette = [kind for kind, _ in Counter(kind for kind, _ in itertools.groupby(kinds)).most_common()]
    common = Counter(script for script, _ in itertools.groupby(scripts)).most_common()
    codes = ["Zyyy", "Latn"] + [code for code, _ in common if code not in ("Zyyy", "Latn")]
    kind_index = {kind: index for index, kind in enumerate(palette)}
    script_index = {code: index for index, code in enumerate(codes)}
    direct = direct_table([kind_index[kind] for kind in kinds[:DIRECT_CODEPOINTS]],
                          [script_index[script] for script in scripts[:DIRECT_CODEPOINTS]])
    code_lines = "\n".join(f'    "{line}"' for line in textwrap.wrap("".join(codes), 112))
    return f"""\
// Generated by tools/generate_unicode.py from Unicode {version}: do not edit. unicode.hpp reads these tables.
// The data is (c) Unicode, Inc., under the Unicode licence: https://www.unicode.org/license.txt
#pragma once

#include <cstdint>

// clang-format off
// NOLINTBEGIN
namespace glyphcache {{
inline namespace v0 {{
namespace detail {{

inline constexpr char unicode_version[] = "{version}";

/// The classes of UAX #14 after LB1. `op_wide` is an East Asian OP (LB30), `id_reserved` a future emoji (LB30b).
{enumeration("LineBreakClass", LINE_BREAK_CLASSES)}

/// The classes of UAX #29, with Extended_Pictographic as one more.
{enumeration("GraphemeClass", GRAPHEME_CLASSES)}

/// Runs of equal values from `first` on, each a length and then a value. A number takes five bits from each character
/// (less '0'), lowest first, and goes on while the sixth is set.
struct UnicodeBlock {{
    char32_t first;
    const char* runs;
}};

/// A line-break class, a grapheme class, and from the lowest bit: {", ".join(FLAGS)}.
inline constexpr std::uint8_t character_kinds[][3] = {{
{wrapped(f"{{{a},{b},{c}}}," for a, b, c in palette)}
}};

/// For each of the first characters: twice its place in character_kinds, plus its script.
inline constexpr std::uint8_t first_characters[] = {{
{direct}
}};

{run_table("character_kind_runs", (kind_index[kind] for kind in kinds))}

inline constexpr char script_codes[] =
{code_lines};

{run_table("script_runs", (script_index[script] for script in scripts))}

}} // namespace detail
}} // namespace v0
}} // namespace glyphcache
// NOLINTEND
// clang-format on
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the header is stale")
    parser.add_argument("--data", type=Path, default=Path("/usr/share/unicode"), help="the database's folder")
    arguments = parser.parse_args()
    if not (arguments.data / "LineBreak.txt").is_file():
        sys.exit(f"{arguments.data} has no LineBreak.txt: install the package unicode-data, or give --data")
    version = version_in(arguments.data / "LineBreak.txt")
    if not arguments.check:
        OUTPUT.write_text(generate(arguments.data, version), encoding="utf-8")
    elif version != version_in(OUTPUT):
        print(f"skipped: the tables are of Unicode {version_in(OUTPUT)}, and {arguments.data} has {version}")
    elif generate(arguments.data, version) != OUTPUT.read_text(encoding="utf-8"):
        sys.exit(f"{OUTPUT.name} is stale: run tools/generate_unicode.py")


if __name__ == "__main__":
    main()
