"""The core's tests with other toolchains and settings."""
import re
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Sequence

from . import ucd
from .flags import (FAST_ASSERTS, LIBRARY_SOURCE, REFERENCES, SEPARATE, WARNINGS, base_flags, library_flags, link_flags,
                    stb_dir)
from .packages import install
from .report import Report
from .shell import DEJAVU_SANS, ROOT, SCRATCH, Failure, empty_folder, files, name_of, run

LAYERS = ["api", "core", "font", "raster", "atlas", "cache", "layout", "draw", "text", "engine"]
THREADS_TEST = ROOT / "tests/cache/threads_test.cpp"
NO_EXCEPTIONS = ["-fno-exceptions", "-fno-rtti", "-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS"]


@dataclass(frozen=True)
class Variant:
    compiler: str
    flags: Sequence[str]
    link_flags: Sequence[str] = ()
    packages: str = "cross"
    emulator: Sequence[str] = ()  # a variant that has one has no FreeType or HarfBuzz
    suffix: str = ""
    has_threads: bool = True
    env: dict[str, str] = field(default_factory=dict)


VARIANTS = {
    "c++20": Variant("g++", ["-std=c++20"]),
    "libc++": Variant("clang++", ["-stdlib=libc++"], packages="cross-libc++"),
    "no-exceptions": Variant("g++", NO_EXCEPTIONS),
    "no-simd": Variant("g++", ["-DGLYPHCACHE_NO_SIMD"]),
    "aarch64": Variant("aarch64-linux-gnu-g++", ["-O1"], ["-static"], "cross-aarch64", ["qemu-aarch64"]),
    "windows": Variant(
        "x86_64-w64-mingw32-g++-posix", ["-Wa,-mbig-obj"], ["-static"], "cross-windows", ["wine"], ".exe",
        env={"WINEPREFIX": str(SCRATCH / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
             "LC_ALL": "C.UTF-8"}),
    "wasm": Variant(
        "em++", ["-O1", *NO_EXCEPTIONS],
        ["-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sWASM_ASYNC_COMPILATION=0", "-sEXIT_RUNTIME"],
        "cross-wasm", ["node"], ".js", has_threads=False),
}


@cache
def needs_references(test: Path) -> bool:
    """Whether it includes FreeType or HarfBuzz other than under GLYPHCACHE_HAS_FREETYPE or _HARFBUZZ."""
    try:
        run("g++", *base_flags(), "-M", test, env={"LC_ALL": "C"})
    except Failure as failure:
        return re.search(r"error: (ft2build|hb|hb-ot|fribidi)\.h", str(failure)) is not None
    return False


def portable_headers(folder: Path) -> str:
    """A flag that finds doctest and stb, but not the rest of /usr/include, which is for this machine."""
    include = empty_folder(folder / "include")
    (include / "doctest").symlink_to("/usr/include/doctest")
    (include / "stb").symlink_to(stb_dir())
    return f"-isystem{include}"


def run_tests(report: Report, name: str, variant: Variant, tests: list[Path]) -> None:
    """Compiles the library and the files into one doctest program, and runs each file's cases."""
    folder = empty_folder(SCRATCH / name)
    flags = [*base_flags(), *WARNINGS, FAST_ASSERTS, SEPARATE, *variant.flags]
    flags += [portable_headers(folder)] if variant.emulator else library_flags(*REFERENCES)
    libraries = [] if variant.emulator else link_flags(*REFERENCES)
    sources = [LIBRARY_SOURCE, *tests, ROOT / "tests/main.cpp"]
    objects = {source: folder / f"{source.parent.name}_{source.stem}.o" for source in sources}
    if not report.check({f"compiling {name_of(source)} ({name})":
                         partial(run, variant.compiler, *flags, "-c", source, "-o", output)
                         for source, output in objects.items()}, counted=False):
        return
    program = folder / f"tests{variant.suffix}"
    run(variant.compiler, *variant.flags, *objects.values(), "-o", program, *variant.link_flags, *libraries,
        *["-pthread"] * variant.has_threads)

    def run_file(test: Path) -> None:
        output = run(*variant.emulator, program, "--no-colors", f"--source-file=*{name_of(test)}", cwd=folder,
                     env=variant.env)
        report.count_cases(f"{name_of(test)} ({name})", output, succeeded=True)

    report.check({f"{name_of(test)} ({name})": partial(run_file, test) for test in tests}, counted=False)


def windows_drop_in(variant: Variant) -> None:
    folder = empty_folder(SCRATCH / "windows-drop-in")
    (folder / "font.ttf").write_bytes(DEJAVU_SANS.read_bytes())
    run(variant.compiler, "-std=c++17", *WARNINGS, "-Isingle_include", f"-I{stb_dir()}", *variant.link_flags,
        "tests/consumers/drop_in/windows.cpp", "-o", folder / "windows.exe")
    run(*variant.emulator, "windows.exe", cwd=folder, env=variant.env)


def run_variant(name: str, report: Report) -> None:
    variant = VARIANTS[name]
    tests = []
    for test in files(*(f"tests/{layer}/*_test.cpp" for layer in LAYERS), "tests/backends/software_test.cpp",
                      "tests/backends/mock_engine_test.cpp"):
        if variant.emulator and needs_references(test):
            report.skip(f"{name_of(test)} on {name}", "needs FreeType or HarfBuzz")
        elif test == THREADS_TEST and not variant.has_threads:
            report.skip(f"{name_of(test)} on {name}", "needs threads")
        else:
            tests.append(test)
    if reason := "Emscripten hides the environment, which names their folder" if name == "wasm" else ucd.lack():
        report.skip(f"the cases that read Unicode's files on {name}", reason)
    if name == "windows":
        # First and alone, since Wine sets itself up on its first run.
        report.check({"the single header after windows.h, with non-ASCII paths": partial(windows_drop_in, variant)})
    run_tests(report, name, variant, tests)


def cross(names: list[str]) -> None:
    install("cross", *(VARIANTS[name].packages for name in names))
    ucd.install()
    report = Report()
    for name in names:
        report.stage(name, partial(run_variant, name))
    report.finish()
