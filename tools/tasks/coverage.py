"""Line coverage of include/ by the tests."""
import json
from itertools import groupby
from pathlib import Path

from . import meson, ucd
from .packages import install, install_from_conda
from .report import Report
from .shell import LIBRARY, SCRATCH, empty_folder, name_of, run


def ranges(numbers: list[int]) -> str:
    """Sorted numbers, as in "3 7-9"."""
    runs = [[number for _, number in group] for _, group in groupby(enumerate(numbers), lambda at: at[1] - at[0])]
    return " ".join(f"{lines[0]}-{lines[-1]}" if len(lines) > 1 else str(lines[0]) for lines in runs)


def line_counts(lcov: str) -> dict[Path, dict[int, int]]:
    counts: dict[Path, dict[int, int]] = {}
    lines: dict[int, int] = {}
    for record in lcov.splitlines():
        kind, _, value = record.partition(":")
        if kind == "SF":
            lines = counts.setdefault(Path(value).resolve(), {})
        elif kind == "DA":
            line, count = map(int, value.split(",")[:2])
            lines[line] = lines.get(line, 0) + count
    return {path: lines for path, lines in counts.items() if LIBRARY in path.parents and lines}


def coverage() -> None:
    install("coverage")
    install_from_conda("sdl3")
    ucd.install()
    folder = meson.configure(SCRATCH / "coverage", "-Doptimization=0", "-Dtests=enabled", "-Dexamples=false",
                             "-Dcpp_args=-fprofile-instr-generate -fcoverage-mapping",
                             "-Dcpp_link_args=-fprofile-instr-generate", env={"CXX": "clang++"})
    profiles = empty_folder(folder / "profiles")
    report = Report()
    meson.build_and_test(report, folder, {"LLVM_PROFILE_FILE": f"{profiles}/%p.profraw"})

    merged = folder / "merged.profdata"
    run("llvm-profdata", "merge", "--sparse", *profiles.iterdir(), "-o", merged)
    programs = {test["cmd"][0] for test in json.loads(run("meson", "introspect", "--tests", folder))}
    counts = line_counts("".join(run("llvm-cov", "export", "--format=lcov", f"--instr-profile={merged}", program)
                                 for program in programs))

    total = covered = 0
    for path, lines in sorted(counts.items()):
        bare = sorted(line for line, count in lines.items() if count == 0)
        total += len(lines)
        covered += len(lines) - len(bare)
        print(f"{1 - len(bare) / len(lines):7.1%}  {name_of(path)}  {ranges(bare)}".rstrip())
    print(f"{covered / total:7.1%}  of {total} lines")
    report.finish()
