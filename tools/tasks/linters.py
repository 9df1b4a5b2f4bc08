"""clang-format, clang-tidy, flake8 and mypy."""
import re
import sys
from functools import partial
from pathlib import Path

from .flags import FAST_ASSERTS, SEPARATE, WARNINGS, lacks_sdl3, needs_windows, reading_flags
from .report import Check, Report
from .shell import SCRATCH, Failure, files, name_of, read, run, say
from .structure import header_groups

CPP_PATTERNS = [f"{folder}/**/*.[ch]pp" for folder in ("include", "src", "tests", "examples", "playground")]
C_PATTERNS = ["include/**/*.h", "tests/**/*.c", "examples/*.c"]
# They need windows.h or a generated file, or hold only doctest's code or the library's.
NOT_FOR_TIDY = [*(f"tests/consumers/drop_in/{name}.cpp" for name in ("windows", "every_header", "library")),
                "tests/main.cpp"]
# What shows that a file cannot stand in a namespace beside others.
NEEDS_FILE_SCOPE = re.compile(r'^(#define|#undef|template <>|namespace \w+ \{)|operator new|host_macros'
                              r"|backends/(sdl3|opengl|vulkan)|GLYPHCACHE_HAS_SDL", re.MULTILINE)
GROUP_FILES = 12


def formatting(report: Report) -> None:
    sources = files(*CPP_PATTERNS, *C_PATTERNS)
    report.check({"clang-format": partial(run, "clang-format", "--dry-run", "--Werror", *sources)})


def python(report: Report) -> None:
    tools = files("tools/dev", "tools/**/*.py", "packaging/*.py")
    report.check({
        "flake8": partial(run, "flake8", *tools, *files("tests/**/*.py")),
        "mypy": partial(run, "mypy", f"--cache-dir={SCRATCH}/mypy", *tools),
    })


def run_tidy(sources: list[Path], *flags: str) -> None:
    run("clang-tidy", "--quiet", *sources, "--", *reading_flags(), *WARNINGS, FAST_ASSERTS, *flags)


def tidy_together(sources: list[Path], unit: Path) -> None:
    """Most of clang-tidy's time goes on headers, so files share one pass."""
    run(sys.executable, "tools/together.py", unit, *sources)
    try:
        run_tidy([unit], SEPARATE, "-Wno-return-type")  # in a namespace, main is an ordinary function
    except Failure as failure:
        if "[clang-diagnostic-" not in str(failure):
            raise
        say(f"The files of {name_of(unit)} do not compile together, so they are checked one by one.")
        run_tidy(sources, SEPARATE)


def tidy(report: Report) -> None:
    folder = SCRATCH / "tidy"
    # The first of these is the one pass over the library's inside. All others see only its declarations.
    whole_library, *alone = header_groups(folder)
    together: list[Path] = []
    for source in files("tests/**/*.cpp", "examples/**/*.cpp"):
        if name_of(source) not in NOT_FOR_TIDY and not needs_windows(source):
            (alone if NEEDS_FILE_SCOPE.search(read(source)) else together).append(source)

    units = {folder / f"group_{at // GROUP_FILES}.cpp": together[at:at + GROUP_FILES]
             for at in range(0, len(together), GROUP_FILES)}
    checks: dict[str, Check] = {"clang-tidy on include/": partial(run_tidy, [whole_library])}
    checks |= {f"clang-tidy on {name_of(group[0])} to {name_of(group[-1])}": partial(tidy_together, group, unit)
               for unit, group in units.items()}
    for source in alone:
        if lacks_sdl3(source.name):
            report.skip(f"clang-tidy on {name_of(source)}", "needs SDL3")
        else:
            checks[f"clang-tidy on {name_of(source)}"] = partial(run_tidy, [source], SEPARATE)
    report.check(checks)
