"""Builds and runs a small program in each way of adopting glyphcache, outside the source tree and offline.

Every way is tried header-only. The compiled library is tried once for each piece of build code that provides it, and
with it the C library, which each build system makes both static and shared.
"""
import hashlib
import json
import re
import shutil
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Optional

from .drop_in import copy_two_files
from .flags import stb_dir
from .report import Report, require_none
from .shell import DEJAVU_SANS, LIBRARY, ROOT, Failure, read, run

# With this, a fetch from anywhere but a local folder fails at once.
OFFLINE = {"GIT_ALLOW_PROTOCOL": "file"}
QUICKLY = "--buildtype=plain"
# Hides the system's stb, as on a machine that has none.
MESON_WITHOUT_STB = "--force-fallback-for=stb"
CMAKE_WITHOUT_STB = ["-DCMAKE_FIND_ROOT_PATH=/nonexistent", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]


def commit_all(folder: Path) -> str:
    """Makes the folder a repository, and returns its one commit."""
    git = ["git", "-c", "user.name=consumer", "-c", "user.email=consumer@example.invalid", "-c", "commit.gpgsign=false"]
    run(*git, "init", cwd=folder)
    run(*git, "add", ".", cwd=folder)
    run(*git, "commit", "--message=Snapshot", cwd=folder)
    return run(*git, "rev-parse", "HEAD", cwd=folder).strip()


class Upstream:
    """Local repositories that stand in for glyphcache's and stb's. The first is a snapshot of the working tree."""

    def __init__(self, folder: Path) -> None:
        self.stb = folder / "stb"
        self.stb.mkdir()
        shutil.copy(stb_dir() / "stb_truetype.h", self.stb)
        stb_commit = commit_all(self.stb)

        self.source = folder / "glyphcache"
        shutil.copytree(ROOT, self.source, ignore=shutil.ignore_patterns(".*", "build", "build-*", "__pycache__"))
        for fetched in ("stb", "doctest"):
            shutil.rmtree(self.source / "subprojects" / fetched, ignore_errors=True)
        for pinning in (self.source / "subprojects/stb.wrap", self.source / "CMakeLists.txt"):
            text = read(pinning).replace("https://github.com/nothings/stb.git", self.stb.as_uri())
            pinning.write_text(re.sub(r"\b[0-9a-f]{40}\b", stb_commit, text))
        self.commit = commit_all(self.source)

    def configure_meson(self, folder: Path, *options: str) -> Path:
        run("git", "clone", self.source, folder / "clone")
        run("meson", "setup", folder / "library", folder / "clone", QUICKLY, "-Dtests=disabled", "-Dexamples=false",
            *options, env=OFFLINE)
        return folder / "library"


def check_c_program(program: Path, prefix: Optional[Path] = None) -> None:
    """examples/hello.c must draw a full block as solid ink."""
    folders = [str(path.parent) for path in prefix.rglob("libglyphcache-c.so")] if prefix else []
    if "@" * 10 not in run(program, DEJAVU_SANS, "\u2588" * 2, env={"LD_LIBRARY_PATH": ":".join(folders)}):
        raise Failure(f"{program} drew nothing")


def check_exports(folder: Path) -> None:
    """The shared C library in the folder must export the functions of its header, and nothing else."""
    libraries = list(folder.rglob("libglyphcache-c.so"))
    if not libraries:
        raise Failure(f"there is no shared C library in {folder}")
    exported = set(run("nm", "--dynamic", "--defined-only", "--just-symbols", libraries[0]).split())
    declared = set(re.findall(r"^GLYPHCACHE_C .*?(\w+)\(", read(LIBRARY / "glyphcache.h"), re.MULTILINE))
    require_none(f"{name} is either exported or declared, but not both" for name in sorted(exported ^ declared))


def check_build(build: Path, also_compiled: bool) -> None:
    """Runs the consumer, and checks that it alone was compiled, with none of our flags. Then asks for the library."""
    run("ninja", "-C", build)
    run(build / "consumer", DEJAVU_SANS)
    objects = [path for path in build.rglob("*.o") if "meson-private" not in path.parts]
    require_none(f"{path} was compiled unasked" for path in objects if path.name != "main.cpp.o")
    commands = [entry["command"] for entry in json.loads(read(build / "compile_commands.json"))]
    require_none(f"glyphcache leaked into its consumer's build: {command}" for command in commands
                 if not re.search(r"/((main|glyphcache|glyphcache_c)\.cpp|hello\.c)$", command)
                 or re.search(r" -W(all|extra|pedantic|conversion|shadow|error)|doctest", command))
    if also_compiled:
        run("ninja", "-C", build, "consumer-compiled", "consumer-c")
        run(build / "consumer-compiled", DEJAVU_SANS)
        check_c_program(build / "consumer-c")


def compile_directly(project: Path, *flags: str) -> None:
    run("g++", "-std=c++17", "main.cpp", *flags, "-o", "consumer", cwd=project)
    run(project / "consumer", DEJAVU_SANS)


def build_with_meson(project: Path, wrap: str, *options: str, also_compiled: bool = False) -> None:
    (project / "subprojects").mkdir(exist_ok=True)
    (project / "subprojects/glyphcache.wrap").write_text(
        f"{wrap}\n[provide]\ndependency_names = glyphcache, glyphcache-compiled, glyphcache-c\n")
    run("meson", "setup", "build", QUICKLY, "--force-fallback-for=glyphcache", *options, cwd=project, env=OFFLINE)
    check_build(project / "build", also_compiled)
    extras = [json.loads(run("meson", "introspect", kind, "build", cwd=project)) for kind in ("--tests", "--installed")]
    require_none(f"glyphcache added to its consumer's tests or installed files: {extra}" for extra in extras if extra)


def build_with_cmake(project: Path, *options: str, also_compiled: bool = False) -> None:
    run("cmake", "-B", "build", "-G", "Ninja", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options, cwd=project, env=OFFLINE)
    check_build(project / "build", also_compiled)


def single_header(upstream: Upstream, project: Path) -> None:
    compile_directly(project, f"-I{copy_two_files(project / 'third_party')}")


def git_wrap(upstream: Upstream, project: Path, *options: str, also_compiled: bool = False) -> None:
    build_with_meson(project, f"[wrap-git]\nurl = {upstream.source.as_uri()}\nrevision = {upstream.commit}\n", *options,
                     also_compiled=also_compiled)


def git_wrap_fetching_stb(upstream: Upstream, project: Path) -> None:
    git_wrap(upstream, project, MESON_WITHOUT_STB + ",glyphcache", also_compiled=True)
    read(project / "subprojects/stb/stb_truetype.h")


def file_wrap(upstream: Upstream, project: Path) -> None:
    library = upstream.configure_meson(project)
    run("meson", "dist", "-C", library, "--no-tests", "--formats=gztar")
    archive, = library.glob("meson-dist/*.tar.gz")
    build_with_meson(project, f"[wrap-file]\ndirectory = {archive.name.removesuffix('.tar.gz')}\n"
                     f"source_url = {archive.as_uri()}\nsource_filename = {archive.name}\n"
                     f"source_hash = {hashlib.sha256(archive.read_bytes()).hexdigest()}\n",
                     f"-Dglyphcache:stb_dir={upstream.stb}")


def fetch_content(upstream: Upstream, project: Path, *options: str, also_compiled: bool = False) -> None:
    build_with_cmake(project, f"-DGLYPHCACHE_URL={upstream.source.as_uri()}", f"-DGLYPHCACHE_TAG={upstream.commit}",
                     *options, also_compiled=also_compiled)


def fetch_content_naming_stb(upstream: Upstream, project: Path) -> None:
    fetch_content(upstream, project, f"-DGLYPHCACHE_STB_DIR={upstream.stb}", *CMAKE_WITHOUT_STB,
                  "-DBUILD_SHARED_LIBS=ON", also_compiled=True)
    check_exports(project / "build")
    require_none(f"stb was fetched into {path}" for path in project.glob("build/_deps/stb-src"))


def install_with_meson(upstream: Upstream, project: Path, fetch_stb: bool) -> None:
    options = [MESON_WITHOUT_STB, "--default-library=shared"] if fetch_stb else []
    run("meson", "install", "-C", upstream.configure_meson(project, f"--prefix={project}/staging", *options))
    if fetch_stb:
        check_exports(project / "staging")


def install_with_cmake(upstream: Upstream, project: Path, fetch_stb: bool) -> None:
    run("cmake", "-S", upstream.source, "-B", project / "library", "-G", "Ninja", *CMAKE_WITHOUT_STB * fetch_stb,
        env=OFFLINE)
    if not fetch_stb:  # the other case shows that installing needs no build
        run("cmake", "--build", project / "library")
    run("cmake", "--install", project / "library", "--prefix", project / "staging")


def installed(install: Callable[[Upstream, Path, bool], None], fetch_stb: bool, upstream: Upstream,
              project: Path) -> None:
    install(upstream, project, fetch_stb)
    # What was installed must work when moved, and without the folders that it was made from.
    prefix = (project / "staging").rename(project / "prefix")
    for folder in ("library", "clone"):
        shutil.rmtree(project / folder, ignore_errors=True)
    read(prefix / "share/glyphcache/glyphcache.cpp")
    if fetch_stb:
        read(prefix / "include/glyphcache/stb/stb_truetype.h")

    def pkg_config(*arguments: str) -> list[str]:
        return run("pkg-config", *arguments, env={"PKG_CONFIG_PATH": f"{prefix}/share/pkgconfig"}).split()

    # With nothing to link, all that these flags can get wrong is where the headers are.
    require_none(f"the header-only package links to {flag}" for flag in pkg_config("--libs", "glyphcache"))
    run("g++", "-std=c++17", "-fsyntax-only", *pkg_config("--cflags", "glyphcache"), "main.cpp", cwd=project)
    was_built = install is install_with_meson or not fetch_stb
    if was_built:
        compile_directly(project, "-DEXPECTS_SEPARATE", *pkg_config("--cflags", "--libs", "glyphcache-compiled"))
        run("gcc", "-std=c99", "hello.c", *pkg_config("--cflags", "--libs", "glyphcache-c"), "-o", "hello", cwd=project)
        check_c_program(project / "hello", prefix)
    else:
        require_none(f"{path} names a library that was not built" for path in prefix.rglob("glyphcache-*.pc"))
    if install is install_with_meson and not fetch_stb:
        run("meson", "setup", "by-meson", QUICKLY, f"-Dpkg_config_path={prefix}/share/pkgconfig", cwd=project)
        run("ninja", "-C", "by-meson", "consumer-compiled", cwd=project)
        run(project / "by-meson/consumer-compiled", DEJAVU_SANS)
    build_with_cmake(project, f"-DCMAKE_PREFIX_PATH={prefix}", also_compiled=not was_built)


WAYS: dict[str, Callable[[Upstream, Path], None]] = {
    "pkg-config and find_package, installed by Meson": partial(installed, install_with_meson, False),
    "pkg-config and find_package, installed by Meson with stb": partial(installed, install_with_meson, True),
    "pkg-config and find_package, installed by CMake": partial(installed, install_with_cmake, False),
    "pkg-config and find_package, installed by CMake with stb": partial(installed, install_with_cmake, True),
    "a Meson git wrap": git_wrap,
    "a Meson git wrap that fetches stb": git_wrap_fetching_stb,
    "a Meson file wrap, with stb in a named folder": file_wrap,
    "CMake's FetchContent": fetch_content,
    "CMake's FetchContent, with stb in a named folder": fetch_content_naming_stb,
    "the single header": single_header,
}


def copy_project(folder: Path) -> Path:
    shutil.copytree(ROOT / "tests/consumers", folder)
    shutil.copy(ROOT / "examples/hello.c", folder)
    return folder


def consumers(report: Report) -> None:
    with tempfile.TemporaryDirectory(prefix="glyphcache-consumers-") as temporary:
        folder = Path(temporary)
        upstream = Upstream(folder)
        report.check({
            name: partial(way, upstream, copy_project(folder / f"consumer-{index}"))
            for index, (name, way) in enumerate(WAYS.items())})
