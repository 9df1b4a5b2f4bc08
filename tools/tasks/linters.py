"""clang-format, clang-tidy, flake8 and mypy."""
from functools import partial

from .flags import FAST_ASSERTS, WARNINGS, lacks_sdl3, reading_flags
from .report import Report
from .shell import SCRATCH, files, name_of, run
from .structure import header_groups

CPP_PATTERNS = [f"{folder}/**/*.[ch]pp" for folder in ("include", "tests", "examples")]


def formatting(report: Report) -> None:
    report.check({"clang-format": partial(run, "clang-format", "--dry-run", "--Werror", *files(*CPP_PATTERNS))})


def python(report: Report) -> None:
    tools = files("tools/dev", "tools/**/*.py", "packaging/*.py")
    report.check({
        "flake8": partial(run, "flake8", *tools, *files("tests/**/*.py")),
        "mypy": partial(run, "mypy", f"--cache-dir={SCRATCH}/mypy", *tools),
    })


def tidy(report: Report) -> None:
    # windows.cpp needs windows.h, and main.cpp holds only doctest's code.
    sources = [path for path in files("tests/**/*.cpp", "examples/**/*.cpp")
               if name_of(path) not in ("tests/consumers/drop_in/windows.cpp", "tests/main.cpp")]
    flags = [*reading_flags(), *WARNINGS, FAST_ASSERTS]
    checks = {}
    for source in header_groups(SCRATCH / "tidy") + sources:
        name = f"clang-tidy on {name_of(source)}"
        if lacks_sdl3(source.name):
            report.skip(name, "needs SDL3")
        else:
            checks[name] = partial(run, "clang-tidy", "--quiet", source, "--", *flags)
    report.check(checks)
