"""clang-format, clang-tidy, flake8 and mypy."""
from functools import partial
from pathlib import Path

from .flags import FAST_ASSERTS, SEPARATE, WARNINGS, lacks_sdl3, needs_windows, reading_flags
from .report import Check, Report
from .shell import SCRATCH, Failure, files, name_of, run, say
from .structure import header_groups
from .units import units_of

CPP_PATTERNS = [f"{folder}/**/*.[ch]pp" for folder in ("include", "src", "tests", "examples", "playground")]
C_PATTERNS = ["include/**/*.h", "tests/**/*.c", "examples/*.c"]
# They need windows.h or a generated file, or hold only doctest's code or the library's.
NOT_FOR_TIDY = [*(f"tests/consumers/drop_in/{name}.cpp" for name in ("windows", "every_header", "library")),
                "tests/main.cpp"]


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


def tidy_unit(unit: Path, sources: list[Path]) -> None:
    try:
        run_tidy([unit], SEPARATE, "-Wno-return-type")  # in a namespace, main is an ordinary function
    except Failure as failure:
        if len(sources) == 1 or "[clang-diagnostic-" not in str(failure):
            raise
        say(f"The files of {name_of(unit)} do not compile together, so they are checked one by one.")
        run_tidy(sources, SEPARATE)


def tidy(report: Report) -> None:
    folder = SCRATCH / "tidy"
    # The first of these is the one pass over the library's inside. All others see only its declarations.
    whole_library, sdl3_headers = header_groups(folder)
    sources = [source for source in files("tests/**/*.cpp", "examples/**/*.cpp")
               if name_of(source) not in NOT_FOR_TIDY and not needs_windows(source)]
    checks: dict[str, Check] = {"clang-tidy on include/": partial(run_tidy, [whole_library])}
    for unit, held in units_of([*sources, sdl3_headers], folder).items():
        name = "clang-tidy on " + " to ".join(dict.fromkeys(map(name_of, [held[0], held[-1]])))
        if lacks_sdl3(unit.name):
            report.skip(name, "needs SDL3")
        else:
            checks[name] = partial(tidy_unit, unit, held)
    report.check(checks)
