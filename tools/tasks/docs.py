"""Holds the docs to the code: their snippets compile, and the reference has every public name."""
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Iterator

from .flags import SEPARATE, lacks_sdl3, reading_flags
from .public_names import public_names
from .report import Check, Report, require_none
from .shell import ROOT, SCRATCH, Failure, empty_folder, files, name_of, read, run
from .structure import header_groups

BLOCK = re.compile(r"^(?P<notes>(?: *<!--.*-->\s*\n)*) *```cpp\n(?P<code>(?s:.*?))^ *```", re.MULTILINE)
INCLUDE = re.compile(r"^ *#include.*$", re.MULTILINE)
PREAMBLE = """#include <glyphcache/glyphcache.hpp>
#include <cstdio>
#include <string>
#include <vector>
namespace gc = glyphcache;
"""


@dataclass(frozen=True)
class Snippet:
    page: Path
    line: int
    code: str
    notes: list[str]  # the comments just before it, which CONTRIBUTING.md explains

    def noted(self, key: str) -> list[str]:
        return [note.removeprefix(key).strip() for note in self.notes if note.startswith(key)]

    def located(self, code: str) -> str:
        return f'#line {self.line} "{name_of(self.page)}"\n{code}\n'

    def definition(self) -> str:
        given = self.located(" ".join(self.noted("given:")))
        code = self.located(INCLUDE.sub("", self.code))
        if self.noted("file scope"):
            return given + code
        return (f"namespace line_{self.line} {{\n{given}"
                f"auto snippet(gc::Cache& cache, gc::Font font, gc::Batch& batch) {{ {{\n{code}}} }} }}\n")


def snippets_of(page: Path) -> Iterator[Snippet]:
    text = read(page)
    for block in BLOCK.finditer(text):
        line = text.count("\n", 0, block.start("code")) + 1
        yield Snippet(page, line, block["code"], re.findall(r"<!-- *(.*?) *-->", block["notes"]))


def compare_with_file(snippet: Snippet, name: str) -> None:
    """A program must be the whole file. Anything less must be a run of its lines, at any indentation."""
    def unindented(code: str) -> str:
        return "\n".join(line.strip() for line in code.splitlines())

    original = read(ROOT / name)
    is_program = "int main" in snippet.code
    if not (snippet.code == original if is_program else unindented(snippet.code) in unindented(original)):
        raise Failure(f"{name_of(snippet.page)}:{snippet.line} differs from {name}")


def compile_text(source: Path, text: str) -> None:
    source.write_text(text, encoding="utf-8")
    run("g++", "-fsyntax-only", "-Werror=unused-result", "-Wno-return-type", *reading_flags(), SEPARATE, source)


def snippet_checks(page: Path, folder: Path) -> Iterator[tuple[str, Check]]:
    units: dict[str, list[Snippet]] = {}
    for snippet in snippets_of(page):
        name = f"{name_of(page)}:{snippet.line}"
        kind = "sdl3 code" if re.search("sdl3", snippet.code + str(snippet.notes), re.IGNORECASE) else "code"
        if origin := snippet.noted("from:"):
            yield f"{name} is as in {origin[0]}", partial(compare_with_file, snippet, origin[0])
        elif "int main" in snippet.code:
            source = folder / f"{page.stem}_{snippet.line}.cpp"
            yield f"the {kind} at {name}", partial(compile_text, source, snippet.located(snippet.code))
        else:
            units.setdefault(kind, []).append(snippet)
    for kind, snippets in units.items():
        includes = [line + "\n" for snippet in snippets for line in INCLUDE.findall(snippet.code)]
        text = "".join([*includes, PREAMBLE, *(snippet.definition() for snippet in snippets)])
        yield f"the {kind} of {name_of(page)}", partial(compile_text, folder / f"{page.stem} {kind}.cpp", text)


def undocumented_names(source: Path) -> Iterator[str]:
    def words(*pages: Path) -> set[str]:
        return {word for page in pages for word in re.findall(r"\w+", read(page))}

    reference, manual = words(ROOT / "docs/api.md"), words(*files("docs/*.md"))
    for name in sorted(public_names(source)):
        # The limits have a table of their own.
        if name.split("::")[-1] not in (manual if name.startswith("limits::") else reference):
            yield f"docs/api.md lacks {name}"


def docs(report: Report) -> None:
    folder = empty_folder(SCRATCH / "docs")
    checks: dict[str, Check] = {
        f"the reference covers {source.stem}": partial(require_none, undocumented_names(source))
        for source in header_groups(folder / "names")}
    for page in files("*.md", "docs/*.md"):
        checks.update(snippet_checks(page, folder))
    for name in list(filter(lacks_sdl3, checks)):
        report.skip(name, "needs SDL3")
        del checks[name]
    report.check(checks)
