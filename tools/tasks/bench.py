"""Times glyphcache against its peers: at run time, and at compile time."""
import os
import resource
import statistics
import sys
from pathlib import Path

from . import meson
from .flags import stb_dir
from .packages import install, install_from_conda
from .shell import run, show

COMPILE_ROUNDS = 5


def compile_seconds(source: str) -> float:
    def children_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    flags = ["-std=c++17", "-O2", "-Isingle_include", f"-I{stb_dir()}"]
    start = children_seconds()
    run("g++", *flags, "-c", source, "-o", os.devnull)
    return children_seconds() - start


def compile_time() -> str:
    rounds = [(compile_seconds("examples/hello.cpp"), compile_seconds("tests/bench/compile_time/stb_alone.cpp"))
              for _ in range(COMPILE_ROUNDS)]
    ours = statistics.median(seconds for seconds, _ in rounds)
    peer = statistics.median(seconds for _, seconds in rounds)
    return f"compiling hello.cpp with g++ -O2: {ours:.2f} s; stb_truetype alone: {peer:.2f} s; {ours / peer:.1f} times"


def bench(arguments: list[str]) -> None:
    install("bench")
    install_from_conda("imgui")
    install_from_conda("msdfgen")
    target = "tests/bench/glyphcache-bench"
    show(meson.build_for_users(target) / target, *arguments, cwd=Path.cwd())
    print(compile_time(), file=sys.stderr if "--json" in arguments else sys.stdout)
