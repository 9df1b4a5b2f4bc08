"""The core's tests with other toolchains and settings."""
import re
import shutil
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Optional, Sequence

from . import ucd, web
from .flags import (FAST_ASSERTS, LIBRARY_SOURCE, REFERENCES, SEPARATE, WARNINGS, base_flags, library_flags, link_flags,
                    needs_windows, stb_dir)
from .packages import CACHE, install
from .report import Check, Report, Stage
from .shell import DEJAVU_SANS, ROOT, SCRATCH, Failure, empty_folder, files, name_of, run, say
from .units import units_of

LAYERS = ["api", "core", "font", "raster", "atlas", "cache", "layout", "draw", "text", "engine"]
CORE_TESTS = (*(f"tests/{layer}/*_test.cpp" for layer in LAYERS), "tests/backends/software_test.cpp",
              "tests/backends/mock_engine_test.cpp")
THREADS_TEST = ROOT / "tests/cache/threads_test.cpp"
NO_EXCEPTIONS = ["-fno-exceptions", "-fno-rtti", "-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS"]


@dataclass(frozen=True)
class Variant:
    compiler: str
    flags: Sequence[str]
    link_flags: Sequence[str] = ()
    packages: str = "cross"
    emulator: Sequence[str] = ()
    suffix: str = ""
    has_threads: bool = True
    env: dict[str, str] = field(default_factory=dict)
    conda: Optional[str] = None  # the package that has the compiler
    tests: Sequence[str] = CORE_TESTS
    examples: Sequence[str] = ()  # of EXAMPLE_ARGUMENTS

    @property
    def has_references(self) -> bool:
        """FreeType and HarfBuzz are built for this machine and its C library."""
        return not self.emulator and not self.conda


def conda_prefix(package: str) -> Path:
    return CACHE / "conda" / package.replace("=", "-")


def from_conda(package: str, compiler: str, flags: Sequence[str]) -> Variant:
    prefix = conda_prefix(package)
    return Variant(str(prefix / "bin" / compiler), ["-std=c++26", *flags], [f"-Wl,-rpath,{prefix}/lib"], conda=package)


WINDOWS = Variant(
    "x86_64-w64-mingw32-g++-posix", ["-Wa,-mbig-obj"], ["-static"], "cross-windows", ["wine"], ".exe",
    env={"WINEPREFIX": str(SCRATCH / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml=",
         "LC_ALL": "C.UTF-8", "MESA_SHADER_CACHE_DISABLE": "true"},
    examples=["hello", "letters"])
# Wine's server keeps the display that it started with, so the two must end together.
WINE_WITH_DISPLAY = ["xvfb-run", "--auto-servernum", "sh", "-c",
                     'wineserver -w; wine "$@"; status=$?; wineserver -w; exit $status', "sh"]

# No single code page holds this folder's name.
FOREIGN = "Jos\u00e9 \u0448\u5b57"
EXAMPLE_ARGUMENTS = {"hello": [f"{FOREIGN}/f.ttf"], "letters": [f"{FOREIGN}/f.ttf", f"{FOREIGN}/letters.png"],
                     "direct3d11": [f"{FOREIGN}/f.ttf", "3", f"{FOREIGN}/direct3d11.png"]}

VARIANTS = {
    "c++20": Variant("g++", ["-std=c++20"]),
    "libc++": Variant("clang++", ["-stdlib=libc++"], packages="cross-libc++"),
    "no-exceptions": Variant("g++", NO_EXCEPTIONS),
    "no-simd": Variant("g++", ["-DGLYPHCACHE_NO_SIMD"]),
    "aarch64": Variant("aarch64-linux-gnu-g++", ["-O1"], ["-static"], "cross-aarch64", ["qemu-aarch64"]),
    "32-bit": Variant("i686-linux-gnu-g++", ["-O1", "-msse2", "-mfpmath=sse"], ["-static"], "cross-32-bit",
                      ["qemu-i386"]),
    "new-g++": from_conda("gxx=16.2.0", "g++", ["-O1"]),
    "new-clang": from_conda("clangxx=23.1.3", "clang++", ["-Wno-#warnings"]),  # doctest includes <ciso646>
    "windows": WINDOWS,
    "direct3d11": replace(WINDOWS, link_flags=["-static", "-ld3d11", "-ld3dcompiler"], packages="cross-direct3d11",
                          emulator=WINE_WITH_DISPLAY, tests=["tests/backends/direct3d11_test.cpp"],
                          examples=["direct3d11"]),
    "wasm": Variant(
        "em++", ["-O1", *NO_EXCEPTIONS],
        ["-sNODERAWFS", "-sALLOW_MEMORY_GROWTH", "-sWASM_ASYNC_COMPILATION=0", "-sEXIT_RUNTIME"],
        "cross-wasm", ["node"], ".js", has_threads=False),
}


@cache
def needs_references(test: Path) -> bool:
    """Whether it includes FreeType or HarfBuzz other than under GLYPHCACHE_HAS_FREETYPE or _HARFBUZZ."""
    try:
        run("g++", *base_flags(), "-M", test, env={"LC_ALL": "C"})
    except Failure as failure:
        return re.search(r"error: (ft2build|hb|hb-ot|fribidi)\.h", str(failure)) is not None
    return False


def portable_headers(folder: Path) -> str:
    """A flag that finds doctest and stb, but not the rest of /usr/include, which is for this machine."""
    include = empty_folder(folder / "include")
    (include / "doctest").symlink_to("/usr/include/doctest")
    (include / "stb").symlink_to(stb_dir())
    return f"-isystem{include}"


def run_example(name: str, variant: Variant, flags: list[str], library: Path) -> None:
    """On Windows."""
    folder = library.parent
    shutil.copy(DEJAVU_SANS, empty_folder(folder / FOREIGN) / "f.ttf")
    inputs = [ROOT / f"examples/{name}.cpp", library]
    if name == "hello":
        inputs.append(folder / "utf8.o")
        run("x86_64-w64-mingw32-windres", "utf8.rc", inputs[-1], cwd=ROOT / "examples/common")
    run(variant.compiler, *flags, *inputs, "-o", folder / f"{name}.exe", *variant.link_flags, "-pthread")
    run(*variant.emulator, f"{name}.exe", *EXAMPLE_ARGUMENTS[name], cwd=folder, env=variant.env)
    for picture in (folder / word for word in EXAMPLE_ARGUMENTS[name] if word.endswith(".png")):
        if not picture.is_file():
            raise Failure(f"{name}.exe did not write {picture}")


def run_tests(report: Report, name: str, variant: Variant, tests: list[Path]) -> None:
    """Compiles the library and the files into one doctest program, and runs each file's cases."""
    folder = empty_folder(SCRATCH / name)
    flags = [*base_flags(), *WARNINGS, FAST_ASSERTS, SEPARATE, *variant.flags]
    flags += library_flags(*REFERENCES) if variant.has_references else [portable_headers(folder)]
    libraries = link_flags(*REFERENCES) if variant.has_references else []
    sources = [LIBRARY_SOURCE, *units_of(tests, folder), ROOT / "tests/main.cpp"]
    objects = {source: folder / f"{source.parent.name}_{source.stem}.o" for source in sources}
    if not report.check({f"compiling {name_of(source)} ({name})":
                         partial(run, variant.compiler, *flags, "-c", source, "-o", output)
                         for source, output in objects.items()}, counted=False):
        return
    program = folder / f"tests{variant.suffix}"
    run(variant.compiler, *variant.flags, *objects.values(), "-o", program, *variant.link_flags, *libraries,
        *["-pthread"] * variant.has_threads)

    def run_file(test: Path) -> None:
        output = run(*variant.emulator, program, "--no-colors", f"--source-file=*{name_of(test)}", cwd=folder,
                     env=variant.env)
        report.count_cases(f"{name_of(test)} ({name})", output, succeeded=True)

    report.check({f"{name_of(test)} ({name})": partial(run_file, test) for test in tests}, counted=False)
    for example in variant.examples:
        report.check({f"examples/{example}.cpp with non-ASCII paths ({name})":
                      partial(run_example, example, variant, flags, objects[LIBRARY_SOURCE])})


def windows_drop_in(variant: Variant) -> None:
    folder = empty_folder(SCRATCH / "windows-drop-in")
    (folder / "font.ttf").write_bytes(DEJAVU_SANS.read_bytes())
    run(variant.compiler, "-std=c++17", *WARNINGS, "-Isingle_include", f"-I{stb_dir()}", *variant.link_flags,
        "tests/consumers/drop_in/windows.cpp", "-o", folder / "windows.exe")
    run(*variant.emulator, "windows.exe", cwd=folder, env=variant.env)


def windows_headers_alone(variant: Variant) -> dict[str, Check]:
    """Those that the `headers` stage leaves out."""
    def compile_alone(header: Path) -> None:
        source = folder / (name_of(header).replace("/", "_") + ".cpp")
        source.write_text(f'#include "{header}"\n')
        run(variant.compiler, "-fsyntax-only", *base_flags(), *WARNINGS, SEPARATE, source)

    folder = empty_folder(SCRATCH / "windows-headers")
    return {f"{name_of(header)} compiles alone": partial(compile_alone, header)
            for header in filter(needs_windows, files("include/**/*.hpp", "single_include/**/*.hpp"))}


def install_compiler(package: str, compiler: Path) -> None:
    if compiler.exists():
        return
    say(f"Installing {package} from conda-forge into {CACHE}")
    shutil.rmtree(conda_prefix(package), ignore_errors=True)
    run("micromamba", "create", "--yes", "--prefix", conda_prefix(package), "--override-channels", "--channel",
        "conda-forge", package)


def run_variant(name: str, report: Report) -> None:
    variant = VARIANTS[name]
    if variant.conda:
        install_compiler(variant.conda, Path(variant.compiler))
    tests = []
    for test in files(*variant.tests):
        if not variant.has_references and needs_references(test):
            report.skip(f"{name_of(test)} on {name}", "needs FreeType or HarfBuzz")
        elif test == THREADS_TEST and not variant.has_threads:
            report.skip(f"{name_of(test)} on {name}", "needs threads")
        else:
            tests.append(test)
    if reason := "Emscripten hides the environment, which names their folder" if name == "wasm" else ucd.lack():
        report.skip(f"the cases that read Unicode's files on {name}", reason)
    if name == "windows":
        # First and alone, since Wine sets itself up on its first run.
        report.check({"the single header after windows.h, with non-ASCII paths": partial(windows_drop_in, variant)})
    if name == "direct3d11":
        report.check(windows_headers_alone(variant))
        report.check({"tests/compat/backends_0_2.cpp compiles for Windows": partial(
            run, variant.compiler, "-fsyntax-only", *base_flags(), *WARNINGS, SEPARATE,
            "tests/compat/backends_0_2.cpp")})
    run_tests(report, name, variant, tests)


STAGES: dict[str, Stage] = {**{name: partial(run_variant, name) for name in VARIANTS}, "browser": web.browser_tests}


def cross(names: list[str]) -> None:
    install("cross", *(VARIANTS[name].packages for name in names if name in VARIANTS))
    ucd.install()
    report = Report()
    for name in names:
        report.stage(name, STAGES[name])
    report.finish()
