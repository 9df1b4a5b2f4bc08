"""Compiler flags for what is compiled without Meson."""
from functools import cache
from pathlib import Path

from .packages import has_library, pkg_config
from .shell import ROOT, Failure

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]
SEPARATE = "-DGLYPHCACHE_SEPARATE"
LIBRARY_SOURCE = ROOT / "src/glyphcache.cpp"
FAST_ASSERTS = "-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS"

# The pkg-config module behind each GLYPHCACHE_HAS_ macro, as in meson.build.
MODULES = {"freetype": "freetype2", "harfbuzz": "harfbuzz", "fribidi": "fribidi", "sdl2": "sdl2",
           "sdl2_ttf": "SDL2_ttf", "sdl3": "sdl3", "imgui": "imgui", "icu": "icu", "vulkan": "vulkan"}
REFERENCES = ("freetype", "harfbuzz", "fribidi")


@cache
def stb_dir() -> Path:
    folders = pkg_config("--variable=includedir", "stb") if has_library("stb") else []
    for folder in [*folders, "/usr/include/stb", "/usr/local/include/stb", f"{ROOT}/subprojects/stb"]:
        if Path(folder, "stb_truetype.h").is_file():
            return Path(folder)
    raise Failure("stb_truetype.h is not installed: `meson subprojects download stb` fetches it")


def base_flags() -> list[str]:
    """Enough for the core, and for tests that use no other library."""
    return ["-std=c++17", f"-I{ROOT}/include", f"-I{ROOT}/tests", f"-isystem{stb_dir()}"]


@cache
def library_flags(*names: str) -> list[str]:
    """For compiling with those of the optional libraries that are installed."""
    found = [name for name in names if has_library(MODULES[name])]
    flags = [flag for name in found for flag in pkg_config("--cflags", MODULES[name])]
    return ([f"-DGLYPHCACHE_HAS_{name.upper()}" for name in found] +
            ["-isystem" + flag[2:] if flag.startswith("-I") else flag for flag in flags])


def link_flags(*names: str) -> list[str]:
    return pkg_config("--libs", *(MODULES[name] for name in names))


def reading_flags() -> list[str]:
    """For reading any of our files, with every optional library in reach."""
    return base_flags() + library_flags(*MODULES)


def lacks_sdl3(name: str) -> bool:
    """Whether a file needs SDL3, as its name tells, and there is none."""
    return "sdl3" in name and not has_library("sdl3")


def needs_windows(path: Path) -> bool:
    """Whether only `tools/dev cross` can compile a file, as its name or its folder's tells."""
    return "direct3d11" in (path.stem.removesuffix("_test"), path.parent.name)
