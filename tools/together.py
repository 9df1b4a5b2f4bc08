#!/usr/bin/env python3
"""Writes one C++ file that holds several: together.py OUT SOURCE...

Most of the time for a test goes on headers and their templates, which files in one unit share. Each file stands in a
namespace of its own, after the #include lines that it opens with.
"""
import re
import sys
from pathlib import Path

# Comments and directives, up to the first line of code.
OPENING = re.compile(r"(?:[ \t]*(?://.*|#.*)?\n)*")


def opening_of(source: Path) -> str:
    """Its opening directives up to the last #include, spelt so that they work from another folder."""
    def from_anywhere(include: re.Match[str]) -> str:
        beside = source.parent / include[1]
        return f'#include "{beside.resolve().as_posix()}"' if beside.is_file() else include[0]

    opening = OPENING.match(source.read_text(encoding="utf-8"))
    lines = [line for line in (opening[0] if opening else "").splitlines() if line.startswith("#")]
    while lines and not lines[-1].startswith("#include"):
        lines.pop()
    unclosed = sum(line.startswith("#if") - line.startswith("#endif") for line in lines)
    return re.sub(r'#include "(.+?)"', from_anywhere, "\n".join(lines + ["#endif"] * unclosed))


def body_of(source: Path) -> str:
    """A namespace that the file reopens is a new one here, so it is given the names of the outer one."""
    reopened = re.findall(r"^namespace (\w+) \{", source.read_text(encoding="utf-8"), re.MULTILINE)
    return "\n".join([f"namespace file_{source.parent.name}_{source.stem} {{",
                      *(f"namespace {name} {{ using namespace ::{name}; }}" for name in reopened),
                      f'#include "{source.resolve().as_posix()}" // NOLINT', "}"])


def together(sources: list[Path]) -> str:
    return "\n".join(["// NOLINTBEGIN", *map(opening_of, sources), "// NOLINTEND", *map(body_of, sources), ""])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(together([Path(name) for name in sys.argv[2:]]), encoding="utf-8")
