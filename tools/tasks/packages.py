"""Installs what a command needs: Debian's packages, and from conda-forge the libraries that Debian lacks."""
import os
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from .shell import ROOT, Failure, empty_folder, read, run, say, show

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "glyphcache"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
PKG_CONFIG_PATH = [str(CACHE / "pkgconfig"), *filter(None, os.environ.get("PKG_CONFIG_PATH", "").split(os.pathsep))]


def packages_of(group: str) -> set[str]:
    lines = [line.split() for line in read(ROOT / "tools/packages.txt").splitlines()]
    words = [word for line in lines if line[:1] == [f"{group}:"] for word in line[1:]]
    if not words:
        raise Failure(f"tools/packages.txt has no group named {group}")
    return set().union(*(packages_of(word[1:]) if word.startswith("@") else {word} for word in words))


def installed_packages() -> set[str]:
    """Their names, and the other names that they provide."""
    listing = run("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}, ${Provides}\n")
    lines = [line.removeprefix("installed ") for line in listing.splitlines() if line.startswith("installed ")]
    return {entry.split()[0] for line in lines for entry in line.split(",") if entry.strip()}


def install(*groups: str) -> None:
    wanted = set().union(*map(packages_of, groups))
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        say("This needs your system's equivalents of these Debian packages: " + " ".join(sorted(wanted)))
        return
    missing = sorted(wanted - installed_packages())
    if not missing:
        return
    say("Installing " + " ".join(missing))
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        raise Failure("there is no sudo here, so as root run: apt-get install " + " ".join(missing))
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300"]
    try:
        show(*apt, "update", is_progress=True)
    except Failure:
        say("Some package lists could not be updated; going on with those that could.")
    run(*apt, "install", "--yes", "--no-install-recommends", *missing)


def unpack_from_debian(names: list[str], folder: Path, suite: str = "") -> None:
    """Unpacks packages into a folder, and installs nothing. `suite` names another release than this machine's."""
    with tempfile.TemporaryDirectory() as scratch:
        apt = ["apt-get", "-qq", "-o", "Acquire::Languages=none", "-o", f"Dir::Cache={scratch}"]
        if suite:
            mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
            if not mirrors:
                raise Failure("apt knows no mirror of Debian's archive")
            sources = Path(scratch, "sources.list")
            sources.write_text(f"deb [signed-by={DEBIAN_KEYRING}] {mirrors[0]} {suite} main\n")
            apt += ["-o", f"Dir::Etc::SourceList={sources}", "-o", "Dir::Etc::SourceParts=-"]
        # Lists of our own are fresh, need no root, and leave the system's alone.
        apt += ["-o", f"Dir::State::Lists={empty_folder(Path(scratch, 'lists'))}"]
        run(*apt, "update")
        run(*apt, "download", *names, cwd=Path(scratch))
        for package in sorted(Path(scratch).glob("*.deb")):
            run("dpkg-deb", "--extract", package, folder)


def pkg_config(*arguments: str) -> list[str]:
    return run("pkg-config", *arguments, env={"PKG_CONFIG_PATH": os.pathsep.join(PKG_CONFIG_PATH)}).split()


def has_library(requirement: str) -> bool:
    try:
        pkg_config("--exists", requirement)
    except Failure:
        return False
    return True


class CondaLibrary(NamedTuple):
    version: str
    link_name: str
    files: list[str]


CONDA_LIBRARIES = {
    "sdl3": CondaLibrary("3", "SDL3", ["include/SDL3", "lib/libSDL3.so*", "lib/libiconv.so*"]),
    "imgui": CondaLibrary("1.92", "imgui",
                          ["include/im*.h", "lib/libimgui.so*", "lib/libglfw.so*", "lib/libvulkan.so*"]),
    "msdfgen": CondaLibrary("1.13", "msdfgen-core", ["include/msdfgen", "lib/libmsdfgen-core.so*"]),
    "icu": CondaLibrary("78", "icuuc", ["include/unicode", "lib/libicuuc.so*", "lib/libicudata.so*"]),
}


def install_from_conda(name: str) -> None:
    """Makes the library known to pkg_config, unless it is already or cannot be had."""
    library = CONDA_LIBRARIES[name]
    if has_library(f"{name} >= {library.version}") or not shutil.which("micromamba"):
        return
    say(f"Installing {name} from conda-forge into {CACHE}")
    prefix = CACHE / "conda" / name
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        run("micromamba", "create", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge",
            f"{name}={library.version}")
    except Failure as failure:
        say(f"{failure}\nGoing on without {name}.")
        return

    # The prefix also holds an SDL2, a libstdc++ and an OpenGL, which must not displace the system's.
    alone = empty_folder(CACHE / name)
    for path in (path for pattern in library.files for path in prefix.glob(pattern)):
        link = alone / path.relative_to(prefix)
        link.parent.mkdir(exist_ok=True)
        link.symlink_to(path)
    (CACHE / "pkgconfig").mkdir(exist_ok=True)
    (CACHE / "pkgconfig" / f"{name}.pc").write_text(
        f"Name: {name}\nDescription: {name} from conda-forge\nVersion: {library.version}\n"
        f"Cflags: -I{alone}/include\nLibs: -L{alone}/lib -Wl,-rpath,{alone}/lib -l{library.link_name}\n")
