"""The commands that build one program and run it."""
import sys
from pathlib import Path

from . import meson, ucd
from .flags import REFERENCES, base_flags, library_flags, link_flags
from .packages import install
from .shell import FONT_DIR, SCRATCH, empty_folder, run, say, show

UNICODE_GENERATOR = "tools/generate_unicode.py"
GENERATORS = [UNICODE_GENERATOR, "tools/generate_spirv.py", "tools/amalgamate.py"]


def demo() -> None:
    install("demo")
    folder = meson.build_for_users("examples")
    show(folder / "examples/demo", FONT_DIR, folder)


def generate() -> None:
    install("generate")
    ucd.install()
    for generator in GENERATORS:
        if generator == UNICODE_GENERATOR and ucd.lack():
            say(f"skipped: {generator} ({ucd.lack()})")
        else:
            show(sys.executable, generator)


def compare_fonts(folders: list[Path]) -> None:
    install("compare-fonts")
    program = empty_folder(SCRATCH / "compare-fonts") / "compare-fonts"
    run("g++", "-O2", *base_flags(), *library_flags(*REFERENCES), "tests/tools/compare_fonts.cpp", "-o", program,
        *link_flags(*REFERENCES))
    show(program, *folders, cwd=Path.cwd())
