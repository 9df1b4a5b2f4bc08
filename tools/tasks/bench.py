"""Times glyphcache against its peers: at run time, and at compile time."""
import os
import resource
import statistics
import sys
from pathlib import Path
from typing import Iterator

from . import colour, meson
from .flags import SEPARATE, stb_dir
from .packages import install, install_from_conda
from .shell import run, show

STB_ALONE = ["tests/bench/compile_time/stb_alone.cpp"]
# What is compiled, and how many times as long as stb_truetype alone it may take.
COMPILES = {
    "hello.cpp, header-only": (["examples/hello.cpp"], 4),
    "a file that draws and measures, with GLYPHCACHE_SEPARATE":
        ([SEPARATE, "tests/bench/compile_time/draws_and_measures.cpp"], 0.3),
}


def compile_seconds(arguments: list[str]) -> float:
    def children_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    flags = ["-std=c++17", "-O2", "-Isingle_include", f"-I{stb_dir()}"]
    start = children_seconds()
    run("g++", *flags, "-c", *arguments, "-o", os.devnull)
    return children_seconds() - start


def compile_times(rounds: int) -> Iterator[str]:
    commands = [STB_ALONE, *(arguments for arguments, _ in COMPILES.values())]
    times = [[compile_seconds(command) for command in commands] for _ in range(rounds)]
    peer, *ours = [statistics.median(row[index] for row in times) for index in range(len(commands))]
    yield f"\nCompiling with g++ -O2, where stb_truetype alone takes {peer:.2f} s"
    for (name, (_, most)), seconds in zip(COMPILES.items(), ours):
        verdict = " (MISSED)" if seconds / peer > most else ""
        yield f"  {name}: {seconds:.2f} s, {seconds / peer:.2f} times; at most {most}{verdict}"


def bench(arguments: list[str]) -> None:
    """Takes `compile`, which names the compile times, and `--compiled`. The rest is for glyphcache-bench."""
    install("bench")
    names = {argument for argument in arguments if not argument.startswith("--")}
    if names != {"compile"}:
        install_from_conda("imgui")
        install_from_conda("msdfgen")
        target = "tests/bench/glyphcache-bench" + "-compiled" * ("--compiled" in arguments)
        passed_on = [argument for argument in arguments if argument not in ("compile", "--compiled")]
        show(meson.build_for_users(target) / target, *passed_on, cwd=Path.cwd(), env=colour.fetch())
    if "compile" in names or not (names or "--list" in arguments):
        print(*compile_times(1 if "--quick" in arguments else 5), sep="\n",
              file=sys.stderr if "--json" in arguments else sys.stdout)
