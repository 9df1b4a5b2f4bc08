"""Runs libFuzzer on the parsers. The corpus is kept, so a later run goes on from it."""
from functools import partial

from .flags import base_flags
from .packages import install
from .report import Report
from .shell import ROOT, SCRATCH, Failure, read, run, say

TARGETS = ["sfnt", "bmfont", "text"]
FOLDER = SCRATCH / "fuzz"
SEEDS = FOLDER / "seeds"
# Debian's own Python, since another on the PATH would not see python3-fonttools.
SYSTEM_PYTHON = "/usr/bin/python3"
# The sanitisers and the coverage counters make code ten to twenty times slower, so this stands for 0.1 s or less.
SLOW_SECONDS = 1


def fuzz_target(target: str, minutes: float) -> None:
    folder = FOLDER / target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    run("clang++", *base_flags(), "-O1", "-g", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all",
        f"tests/fuzz/{target}_fuzz.cpp", "-o", folder / "fuzzer")

    log = folder / "log.txt"
    say(f"Fuzzing {target} for {minutes:g} minutes; the log is {log}")
    seeds = [path for path in (ROOT / "tests/fuzz/seeds" / target, SEEDS / target) if path.is_dir()]
    for stale in folder.glob("slow-unit-*"):
        stale.unlink()
    try:
        run("sh", "-c", 'exec "$@" 2> "$0"', log, folder / "fuzzer", corpus, *seeds, "-timeout=10",
            f"-report_slow_units={SLOW_SECONDS}", "-max_len=100000",
            f"-max_total_time={max(1, round(minutes * 60))}", f"-artifact_prefix={folder}/", cwd=folder)
    except Failure as failure:
        raise Failure("\n".join([*read(log).splitlines()[-80:], str(failure)])) from failure
    if slow := sorted(map(str, folder.glob("slow-unit-*"))):
        raise Failure("\n".join([f"These inputs took {SLOW_SECONDS} s or more:", *slow]))
    say(f"{target}: {read(log).splitlines()[-1]}")


def fuzz(targets: list[str], minutes: float) -> None:
    install("fuzz")
    if "sfnt" in targets:
        SEEDS.mkdir(parents=True, exist_ok=True)
        run(SYSTEM_PYTHON, "tests/fuzz/make_seeds.py", SEEDS)
    report = Report()
    report.check({target: partial(fuzz_target, target, minutes) for target in targets})
    report.finish()
