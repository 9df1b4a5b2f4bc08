"""Runs libFuzzer on the parsers. The corpus is kept, so a later run goes on from it."""
from functools import partial

from .flags import LIBRARY_SOURCE, SEPARATE, base_flags
from .packages import install
from .report import Report
from .shell import ROOT, SCRATCH, Failure, Word, read, run, say

TARGETS = ["sfnt", "bmfont", "text", "markup"]
FOLDER = SCRATCH / "fuzz"
SEEDS = FOLDER / "seeds"
LIBRARY_OBJECT = FOLDER / "glyphcache.o"
# Debian's own Python, since another on the PATH would not see python3-fonttools.
SYSTEM_PYTHON = "/usr/bin/python3"
# The sanitisers and the coverage counters make code ten to twenty times slower, so this stands for 0.1 s or less.
SLOW_SECONDS = 1


def compile_fuzzing(*arguments: Word) -> None:
    run("clang++", *base_flags(), SEPARATE, "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
        *arguments)


def fuzz_target(target: str, minutes: float) -> None:
    folder = FOLDER / target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    compile_fuzzing("-fsanitize=fuzzer", f"tests/fuzz/{target}_fuzz.cpp", LIBRARY_OBJECT, "-o", folder / "fuzzer")

    log = folder / "log.txt"
    say(f"Fuzzing {target} for {minutes:g} minutes; the log is {log}")
    seeds = [path for path in (ROOT / "tests/fuzz/seeds" / target, SEEDS / target) if path.is_dir()]
    dictionaries = [f"-dict={path}" for path in (ROOT / "tests/fuzz").glob(f"{target}.dict")]
    for stale in folder.glob("slow-unit-*"):
        stale.unlink()
    try:
        run("sh", "-c", 'exec "$@" 2> "$0"', log, folder / "fuzzer", corpus, *seeds, *dictionaries, "-timeout=10",
            f"-report_slow_units={SLOW_SECONDS}", "-max_len=100000",
            f"-max_total_time={max(1, round(minutes * 60))}", f"-artifact_prefix={folder}/", cwd=folder)
    except Failure as failure:
        raise Failure("\n".join([*read(log).splitlines()[-80:], str(failure)])) from failure
    if slow := sorted(map(str, folder.glob("slow-unit-*"))):
        raise Failure("\n".join([f"These inputs took {SLOW_SECONDS} s or more:", *slow]))
    say(f"{target}: {read(log).splitlines()[-1]}")


def fuzz(targets: list[str], minutes: float) -> None:
    install("fuzz")
    SEEDS.mkdir(parents=True, exist_ok=True)
    compile_fuzzing("-fsanitize=fuzzer-no-link", "-c", LIBRARY_SOURCE, "-o", LIBRARY_OBJECT)
    if "sfnt" in targets:
        run(SYSTEM_PYTHON, "tests/fuzz/make_seeds.py", SEEDS)
    report = Report()
    report.check({target: partial(fuzz_target, target, minutes) for target in targets})
    report.finish()
