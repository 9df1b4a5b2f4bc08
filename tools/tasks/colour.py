"""Compares COLRv1 glyphs and emoji sequences with HarfBuzz's, in fonts that no Debian package has."""
import shutil
import tarfile
import tempfile
from pathlib import Path

from . import ucd
from .flags import base_flags, library_flags, link_flags
from .packages import CACHE, install
from .shell import SCRATCH, Failure, empty_folder, run, say, show

HARFBUZZ = "14.6.0"
HARFBUZZ_PREFIX = CACHE / "conda" / f"harfbuzz-{HARFBUZZ}"
RASTER_LIBRARY = HARFBUZZ_PREFIX / "lib/libharfbuzz-raster.so"
FONT_FOLDER = CACHE / "colour-fonts"
FONTS = {"NotoColorEmoji_400Regular.ttf": "@expo-google-fonts/noto-color-emoji@0.4.6",
         "Nabla_400Regular.ttf": "@expo-google-fonts/nabla@0.4.1",
         "BungeeSpice_400Regular.ttf": "@expo-google-fonts/bungee-spice@0.4.0",
         "Honk_400Regular.ttf": "@expo-google-fonts/honk@0.4.1"}


def fetch_raster_library() -> None:
    if RASTER_LIBRARY.exists():
        return
    say(f"Installing HarfBuzz {HARFBUZZ} from conda-forge into {CACHE}")
    shutil.rmtree(HARFBUZZ_PREFIX, ignore_errors=True)
    run("micromamba", "create", "--yes", "--prefix", HARFBUZZ_PREFIX, "--override-channels", "--channel", "conda-forge",
        f"harfbuzz={HARFBUZZ}")


def fetch_fonts() -> None:
    FONT_FOLDER.mkdir(parents=True, exist_ok=True)
    for name, package in FONTS.items():
        if (FONT_FOLDER / name).exists():
            continue
        say(f"Unpacking {package} from npm into {FONT_FOLDER}")
        with tempfile.TemporaryDirectory() as scratch:
            run("npm", "pack", "--ignore-scripts", package, cwd=Path(scratch))
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                font = archive.extractfile(f"package/400Regular/{name}")
                if font is None:
                    raise Failure(f"{package} has no {name}")
                (FONT_FOLDER / name).write_bytes(font.read())


def fetch() -> dict[str, str]:
    """Returns the environment variables that name what could be had."""
    found = {}
    for variable, path, program, fetcher in [
            ("GLYPHCACHE_HB_RASTER", RASTER_LIBRARY, "micromamba", fetch_raster_library),
            ("GLYPHCACHE_COLOUR_FONTS", FONT_FOLDER, "npm", fetch_fonts)]:
        try:
            fetcher()
            found[variable] = str(path)
        except Failure as failure:
            say(f"{failure}\nGoing on without {path.name}, which comes through {program}.")
    return found


def compare_colour(fonts: list[Path]) -> None:
    install("compare-colour")
    ucd.install()
    found = fetch()
    if "GLYPHCACHE_HB_RASTER" not in found or not (fonts or "GLYPHCACHE_COLOUR_FONTS" in found):
        say("skipped: the comparison of colour glyphs")
        return
    program = empty_folder(SCRATCH / "compare-colour") / "compare-colour"
    run("g++", "-O2", *base_flags(), *library_flags("freetype", "harfbuzz"), "tests/tools/compare_colour.cpp", "-o",
        program, *link_flags("freetype", "harfbuzz"), "-ldl")
    show(program, *(fonts or [FONT_FOLDER / name for name in FONTS]), cwd=Path.cwd(), env=found)
