"""Uses glyphcache as two copied files, in the company that a game's code keeps."""
import shutil
from functools import partial
from pathlib import Path

from .flags import WARNINGS, stb_dir
from .report import Report
from .shell import DEJAVU_SANS, ROOT, SCRATCH, empty_folder, run

SOURCES = ROOT / "tests/consumers/drop_in"
# Each program's files and flags.
PROGRAMS = {
    "two files, and the host's stb_truetype in a third": ["two_files.cpp", "second_file.cpp", "host_stb_file.cpp"],
    "the host's stb_truetype before ours": ["host_stb_before.cpp"],
    "the host's stb_truetype after ours": ["host_stb_after.cpp"],
    "after the macros of X11, windows.h, raylib and Unreal": ["macros.cpp"],
    "fast maths without exceptions or RTTI": ["fast_maths.cpp", "-O2", "-ffast-math", "-fno-exceptions", "-fno-rtti"],
}


def copy_two_files(folder: Path) -> Path:
    """Returns the folder to put on the include path."""
    (folder / "glyphcache").mkdir(parents=True)
    shutil.copy(ROOT / "single_include/glyphcache/glyphcache.hpp", folder / "glyphcache")
    shutil.copy(stb_dir() / "stb_truetype.h", folder / "glyphcache")
    return folder


def build_and_run(compiler: str, arguments: list[str], include: Path, program: Path) -> None:
    run(compiler, "-std=c++17", *WARNINGS, f"-I{include}", f"-I{include}/glyphcache", *arguments, "-o", program,
        cwd=SOURCES)
    run(program, DEJAVU_SANS)


def drop_in(report: Report) -> None:
    folder = empty_folder(SCRATCH / "drop-in")
    include = copy_two_files(folder / "include")
    # Only for the programs that name them.
    shutil.copytree(ROOT / "single_include", include, dirs_exist_ok=True)
    shutil.copy(stb_dir() / "stb_rect_pack.h", include)
    report.check({
        f"{name} ({compiler})": partial(build_and_run, compiler, arguments, include, folder / f"{compiler}-{index}")
        for index, (name, arguments) in enumerate(PROGRAMS.items()) for compiler in ("g++", "clang++")})
