"""The stages of `tools/dev test`."""
from functools import partial

from . import consumers, cross, docs, drop_in, linters, meson, structure, ucd
from .packages import has_library, install, install_from_conda
from .report import Report, Stage
from .shell import SCRATCH

STRICT = ["-Dwerror=true", "-Dtests=enabled"]


def test_with_meson(name: str, compiler: str, options: list[str], report: Report) -> None:
    folder = meson.configure(SCRATCH / name, *STRICT, *options, env={"CXX": compiler})
    if not has_library("sdl3"):
        report.skip(f"tests/backends/sdl3_test.cpp ({name})", "needs SDL3, from the system or through micromamba")
    if ucd.lack():
        report.skip(f"the cases that read Unicode's files ({name})", ucd.lack())
    meson.build_and_test(report, folder, {"UBSAN_OPTIONS": "print_stacktrace=1"})


def threads(report: Report) -> None:
    cross.run_tests(report, "threads", cross.Variant("clang++", ["-fsanitize=thread"]), [cross.THREADS_TEST])


LINT_STAGES: dict[str, Stage] = {
    "format": linters.formatting,
    "python": linters.python,
    "structure": structure.structure,
    "headers": structure.headers_alone,
    "docs": docs.docs,
    "tidy": linters.tidy,
}
STAGES: dict[str, Stage] = {
    "optimised": partial(test_with_meson, "optimised", "g++", ["-Doptimization=2", "-Doptimise_examples=false"]),
    "sanitised": partial(test_with_meson, "sanitised", "clang++", [
        "-Doptimization=0", "-Dcompiled_optimization=1", "-Dexamples=false", "-Db_sanitize=address,undefined",
        "-Db_lundef=false", "-Dcpp_args=-fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"]),
    "threads": threads,
    "drop-in": drop_in.drop_in,
    "consumers": consumers.consumers,
    **LINT_STAGES,
}


def test(names: list[str]) -> None:
    install("lint" if LINT_STAGES.keys() >= set(names) else "test")
    install_from_conda("sdl3")
    ucd.install()
    if "tidy" in names:
        install_from_conda("imgui")
    report = Report()
    report.stages({name: STAGES[name] for name in names})
    report.finish()


def lint() -> None:
    test(list(LINT_STAGES))
