"""Rules about the tree: the layer order, self-contained headers, generated files, and the one version."""
import re
import sys
from functools import partial
from pathlib import Path
from typing import Iterator, Optional

from . import ucd
from .flags import SEPARATE, WARNINGS, lacks_sdl3, needs_windows, reading_flags
from .programs import GENERATORS, UNICODE_GENERATOR
from .report import Report, require_none
from .shell import LIBRARY, ROOT, SCRATCH, empty_folder, files, name_of, read, run

# What each part of include/glyphcache/ may include, besides itself.
MAY_INCLUDE: dict[str, set[str]] = {
    "api": set(),
    "core": {"api"},
    "font": {"api", "core"},
    "raster": {"api", "core"},
    "atlas": {"api", "core"},
    "cache": {"api", "core", "font", "raster", "atlas"},
    "layout": {"api", "core", "font"},
    "markup": {"api", "core"},
    "draw": {"api", "core", "font", "raster", "atlas", "cache", "layout"},
    "engine": {"api", "core", "font", "raster", "atlas", "cache", "layout", "markup", "draw"},
    "fwd.hpp": {"api"},
    "glyphcache.hpp": {"fwd.hpp", "api", "engine"},
    "backends": {"glyphcache.hpp"},
    "ext": {"glyphcache.hpp"},
}
OPT_IN = ("backends", "ext")
CONFIG = LIBRARY / "api/config.hpp"


def headers() -> list[Path]:
    return files("include/**/*.hpp")


def part_of(header: Path) -> str:
    return header.relative_to(LIBRARY).parts[0]


def header_groups(folder: Path) -> list[Path]:
    """Writes two files that between them include every public header: SDL2 and SDL3 cannot share one."""
    public = [LIBRARY / "glyphcache.hpp", LIBRARY / "fwd.hpp",
              *(path for path in headers() if part_of(path) in OPT_IN and not needs_windows(path))]
    groups = {"headers.cpp": [path for path in public if "sdl3" not in path.name],
              "sdl3_headers.cpp": [path for path in public if "sdl3" in path.name]}
    empty_folder(folder)
    for name, group in groups.items():
        (folder / name).write_text("".join(f'#include "{path}"\n' for path in group))
    return [folder / name for name in groups]


def layer_problems() -> Iterator[str]:
    for header in headers():
        part, text = part_of(header), read(header)
        if part not in MAY_INCLUDE:
            yield f"{name_of(header)} is in no known layer"
            continue
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE):
            target = (header.parent / name).resolve()
            if name.startswith("glyphcache/"):
                yield f"{name_of(header)} must include {name} by a relative path"
            elif target.is_file() and part_of(target) not in MAY_INCLUDE[part] | {part}:
                yield f"{name_of(header)} may not include {name}"
        code = re.sub(r"//.*", "", text)
        if part != "engine" and header != CONFIG and re.search(r"\bGLYPHCACHE_API", code):
            yield f"{name_of(header)} uses GLYPHCACHE_API, which is for definitions in engine/"
        if part in OPT_IN and re.search(r"\bdetail::|\bnamespace detail\b", text):
            yield f"{name_of(header)} must use the public API alone, and not namespace detail"


def version_problems() -> Iterator[str]:
    version = run(sys.executable, "packaging/version.py").strip()
    for path in files("meson.build", "CMakeLists.txt", "packaging/*", "src/*", "include/**/*",
                      "examples/**/*pp"):
        if path != CONFIG and re.search(rf"(?<![\d.]){re.escape(version)}(?!\.?\d)", read(path)):
            yield f"{name_of(path)} repeats the version, which only {name_of(CONFIG)} may state"


def stb_pin_problems() -> Iterator[str]:
    pins = [re.findall(r"\b[0-9a-f]{40}\b", read(ROOT / name)) for name in ("subprojects/stb.wrap", "CMakeLists.txt")]
    if pins[0] != pins[1]:
        yield "subprojects/stb.wrap and CMakeLists.txt pin different commits of stb"


def unlisted_files() -> Iterator[str]:
    lists = "".join(map(read, files("tests/meson.build", "tests/bench/meson.build", "examples/meson.build")))
    for path in files("tests/*/*_test.cpp", "tests/*/*_test.py", "tests/compat/*.cpp", "tests/compat/*.py",
                      "tests/bench/*.cpp", "examples/**/*.cpp"):
        spellings = [f"{path.parent.name}/{path.name}", path.name, path.stem.removesuffix("_test")]
        if not any(f"'{spelling}'" in lists for spelling in spellings):
            yield f"{name_of(path)} is in no meson.build, so it is never run"


def structure(report: Report) -> None:
    generators = list(GENERATORS)
    if ucd.lack():
        generators.remove(UNICODE_GENERATOR)
        report.skip(f"the output of {UNICODE_GENERATOR} is current", ucd.lack())
    report.check({
        "the layer order": lambda: require_none(layer_problems()),
        "the version is stated once": lambda: require_none(version_problems()),
        "Meson knows every test and example": lambda: require_none(unlisted_files()),
        "Meson and CMake pin the same stb": lambda: require_none(stb_pin_problems()),
        **{f"the output of {tool} is current": partial(run, sys.executable, tool, "--check") for tool in generators},
    })


def first_include(header: Path) -> Optional[Path]:
    """The header of ours that it includes before it says anything else."""
    first = re.match(r'(?:\s|//.*|#pragma once)*#include "(.+?)"', read(header))
    return (header.parent / first[1]).resolve() if first else None


def headers_alone(report: Report) -> None:
    """A header that another begins with has been compiled alone when that one has. `cross` takes Direct3D's."""
    def compile_alone(header: Path) -> None:
        source = folder / (name_of(header).replace("/", "_") + ".cpp")
        source.write_text(f'#include "{header}"\n')
        # Back ends and extensions must make do with the declarations.
        flags = [SEPARATE] * any(part in OPT_IN for part in header.relative_to(ROOT).parts)
        run("g++", "-fsyntax-only", *reading_flags(), *WARNINGS, *flags, source)

    folder = empty_folder(SCRATCH / "headers")
    wanted = []
    for header in headers() + files("single_include/**/*.hpp"):
        if lacks_sdl3(header.name):
            report.skip(f"{name_of(header)} compiles alone", "needs SDL3")
        elif "#pragma once" in read(header) and not needs_windows(header):
            wanted.append(header)
    begun_with = set(map(first_include, wanted))
    if report.check({f"{name_of(header)} compiles alone": partial(compile_alone, header)
                     for header in wanted if header not in begun_with}):
        report.count_passes(len(begun_with.intersection(wanted)))
