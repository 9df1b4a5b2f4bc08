"""Rules about the tree: the layer order, self-contained headers, generated files, and the one version."""
import re
import sys
from functools import partial
from pathlib import Path
from typing import Iterator

from . import ucd
from .flags import WARNINGS, lacks_sdl3, reading_flags
from .programs import GENERATORS, UNICODE_GENERATOR
from .report import Report, require_none
from .shell import LIBRARY, ROOT, SCRATCH, empty_folder, files, name_of, read, run

# What each part of include/glyphcache/ may include, besides itself.
MAY_INCLUDE: dict[str, set[str]] = {
    "fwd.hpp": {"core"},
    "core": set(),
    "font": {"core"},
    "raster": {"core"},
    "atlas": {"core"},
    "cache": {"core", "font", "raster", "atlas"},
    "text": {"core", "font", "raster", "atlas", "cache"},
    "glyphcache.hpp": {"fwd.hpp", "core", "font", "raster", "atlas", "cache", "text"},
    "backends": {"glyphcache.hpp"},
    "ext": {"glyphcache.hpp"},
}
OPT_IN = ("backends", "ext")


def headers() -> list[Path]:
    return files("include/**/*.hpp")


def part_of(header: Path) -> str:
    return header.relative_to(LIBRARY).parts[0]


def header_groups(folder: Path) -> list[Path]:
    """Writes two files that between them include every public header: SDL2 and SDL3 cannot share one."""
    public = [LIBRARY / "glyphcache.hpp", LIBRARY / "fwd.hpp", *(path for path in headers() if part_of(path) in OPT_IN)]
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
        if part in OPT_IN and re.search(r"\bdetail::|\bnamespace detail\b", text):
            yield f"{name_of(header)} must use the public API alone, and not namespace detail"


def version_problems() -> Iterator[str]:
    config = LIBRARY / "api/config.hpp"
    version = run(sys.executable, "packaging/version.py").strip()
    for path in files("meson.build", "CMakeLists.txt", "packaging/*", "include/**/*", "examples/**/*pp"):
        if path != config and re.search(rf"(?<![\d.]){re.escape(version)}(?!\.?\d)", read(path)):
            yield f"{name_of(path)} repeats the version, which only {name_of(config)} may state"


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


def headers_alone(report: Report) -> None:
    def compile_alone(header: Path) -> None:
        source = folder / (name_of(header).replace("/", "_") + ".cpp")
        source.write_text(f'#include "{header}"\n')
        run("g++", "-fsyntax-only", *reading_flags(), *WARNINGS, source)

    folder = empty_folder(SCRATCH / "headers")
    checks = {}
    for header in headers() + files("single_include/**/*.hpp"):
        name = f"{name_of(header)} compiles alone"
        if lacks_sdl3(header.name):
            report.skip(name, "needs SDL3")
        elif "#pragma once" in read(header):
            checks[name] = partial(compile_alone, header)
    report.check(checks)
