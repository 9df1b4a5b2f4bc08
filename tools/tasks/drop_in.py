"""Uses glyphcache as two copied files, in the company that a game's code keeps: header-only, and compiled once."""
import shutil
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .flags import SEPARATE, WARNINGS, lacks_sdl3, library_flags, needs_windows, stb_dir
from .report import Check, Report
from .shell import DEJAVU_SANS, ROOT, SCRATCH, empty_folder, files, run

SOURCES = ROOT / "tests/consumers/drop_in"
FOLDER = SCRATCH / "drop-in"
COMPILERS = ("g++", "clang++")


class Unit(NamedTuple):
    source: str
    flags: tuple[str, ...] = ()
    needs_stb: bool = False  # even when the library is compiled once


FIRST = Unit("two_files.cpp", needs_stb=True)
SECOND = Unit("second_file.cpp")
SCALAR_SECOND = Unit("second_file.cpp", ("-DGLYPHCACHE_NO_SIMD",))
HOST_STB = Unit("host_stb_file.cpp", needs_stb=True)
LIBRARY = Unit("library.cpp", needs_stb=True)
# Of two copies of an inline function, the linker keeps the one that comes first.
PROGRAMS = {
    "two files, and the host's stb_truetype in a third": [FIRST, SECOND, HOST_STB],
    "a file with GLYPHCACHE_NO_SIMD after one without": [FIRST, SCALAR_SECOND, HOST_STB],
    "a file with GLYPHCACHE_NO_SIMD before one without": [SCALAR_SECOND, FIRST, HOST_STB],
    "the host's stb_truetype before ours": [Unit("host_stb_before.cpp", needs_stb=True)],
    "the host's stb_truetype after ours": [Unit("host_stb_after.cpp", needs_stb=True)],
    "after the macros of X11, windows.h, raylib, Unreal, Qt and Objective-C": [Unit("macros.cpp")],
    "fast maths without exceptions or RTTI":
        [Unit("fast_maths.cpp", ("-O2", "-ffast-math", "-fno-exceptions", "-fno-rtti"))],
}


class Way(NamedTuple):
    compiler: str
    is_separate: bool

    def __str__(self) -> str:
        return f"{self.compiler}, {'compiled once' if self.is_separate else 'header-only'}"

    def units(self, program: list[Unit]) -> list[Unit]:
        return program + [LIBRARY] * self.is_separate

    def object_of(self, unit: Unit) -> Path:
        return FOLDER / f"{unit.source}{''.join(unit.flags)} {self}.o"

    def compile(self, unit: Unit) -> None:
        include = FOLDER / ("with-stb" if unit.needs_stb or not self.is_separate else "without-stb")
        run(self.compiler, "-std=c++17", *WARNINGS, *[SEPARATE] * self.is_separate, f"-I{include}",
            f"-I{include}/glyphcache", *unit.flags, "-c", unit.source, "-o", self.object_of(unit), cwd=SOURCES)

    def link_and_run(self, index: int, units: list[Unit]) -> None:
        program = FOLDER / f"program {index} {self}"
        run(self.compiler, *units[0].flags, *map(self.object_of, self.units(units)), "-o", program)
        run(program, DEJAVU_SANS)


def copy_two_files(folder: Path) -> Path:
    """Returns the folder to put on the include path."""
    (folder / "glyphcache").mkdir(parents=True)
    shutil.copy(ROOT / "single_include/glyphcache/glyphcache.hpp", folder / "glyphcache")
    shutil.copy(stb_dir() / "stb_truetype.h", folder / "glyphcache")
    return folder


def compile_every_header(sdl: str, *compiler: str) -> None:
    """SDL2 and SDL3 cannot share a file."""
    folder = empty_folder(FOLDER / f"every-header-{sdl}")
    headers = [path for path in files("single_include/glyphcache/*/*.hpp")
               if (path.stem == sdl or "sdl" not in path.stem) and not needs_windows(path)]
    (folder / "opt_in_headers.hpp").write_text("".join(f'#include "{path}"\n' for path in headers))
    run(*compiler, "-std=c++17", "-fsyntax-only", *WARNINGS, f"-I{folder}", f"-isystem{stb_dir()}",
        *library_flags("freetype", "harfbuzz", "fribidi", sdl), SOURCES / "every_header.cpp")


def drop_in(report: Report) -> None:
    empty_folder(FOLDER)
    shutil.copytree(ROOT / "single_include", FOLDER / "without-stb")
    # The rest is only for the programs that name it.
    shutil.copytree(ROOT / "single_include", copy_two_files(FOLDER / "with-stb"), dirs_exist_ok=True)
    shutil.copy(stb_dir() / "stb_rect_pack.h", FOLDER / "with-stb")

    ways = [Way(compiler, is_separate) for is_separate in (False, True) for compiler in COMPILERS]
    compiles = {f"compiling {' '.join([unit.source, *unit.flags])} ({way})": partial(way.compile, unit)
                for way in ways for program in PROGRAMS.values() for unit in way.units(program)}
    if not report.check(compiles, counted=False):
        return
    checks: dict[str, Check] = {f"{name} ({way})": partial(way.link_and_run, index, units)
                                for way in ways for index, (name, units) in enumerate(PROGRAMS.items())}
    checks["every header after the host's macros, as Objective-C++"] = partial(
        compile_every_header, "sdl2", "clang++", "-xobjective-c++")
    if lacks_sdl3(name := "every header with sdl3, after the host's macros"):
        report.skip(name, "needs SDL3")
    else:
        checks[name] = partial(compile_every_header, "sdl3", "g++")
    report.check(checks)
