"""Installs the Unicode Character Database, and reads its text files (UAX #44)."""
import bz2
import os
import shutil
import tempfile
from pathlib import Path
from typing import Iterator

from .packages import CACHE, unpack_from_debian
from .shell import Failure, say

VERSION = "17.0.0"
DEBIAN_SUITE = "forky"  # the release of Debian whose unicode-data is of that version
CODEPOINTS = 0x110000
CACHED = CACHE / f"unicode-{VERSION}"


def folder() -> Path:
    """Where the database should be. It may be absent, or of another version."""
    return Path(os.environ.get("GLYPHCACHE_UNICODE_DIR") or CACHED)


def lack() -> str:
    """Why what needs the database must be skipped; empty if it need not."""
    path = folder() / "LineBreak.txt"
    if path.is_file() and path.read_text(encoding="utf-8").startswith(f"# LineBreak-{VERSION}.txt"):
        return ""
    return f"needs the data of Unicode {VERSION}, which is not in {folder()}"


def install() -> None:
    """Fetches the database unless it is there or cannot be had, and tells the tests where it is."""
    if folder() == CACHED and lack():
        say(f"Installing the data of Unicode {VERSION} from Debian {DEBIAN_SUITE} into {CACHE}")
        CACHE.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
                unpack_from_debian([f"unicode-data={VERSION}-*"], Path(scratch), DEBIAN_SUITE)
                data = Path(scratch, "usr/share/unicode")
                packed = data / "NormalizationTest.txt.bz2"
                packed.with_suffix("").write_bytes(bz2.decompress(packed.read_bytes()))
                shutil.rmtree(CACHED, ignore_errors=True)
                data.rename(CACHED)
        except Failure as failure:
            say(f"{failure}\nGoing on without Unicode's data.")
    os.environ["GLYPHCACHE_UNICODE_DIR"] = str(folder())


def records(name: str) -> Iterator[list[str]]:
    """The fields of each line of a file."""
    for line in (folder() / name).read_text(encoding="utf-8").splitlines():
        if data := line.partition("#")[0].strip():
            yield [field.strip() for field in data.split(";")]


def codepoints(field: str) -> range:
    first, _, last = field.partition("..")
    return range(int(first, 16), int(last or first, 16) + 1)


def values(name: str, missing: str) -> list[str]:
    """For each codepoint, its value in a file that has one property."""
    found = [missing] * CODEPOINTS
    for where, value, *_ in records(name):
        span = codepoints(where)
        found[span.start:span.stop] = [value] * len(span)
    return found


def members(name: str, *fields: str) -> list[bool]:
    """For each codepoint, whether a line of the file gives it these fields."""
    found = [False] * CODEPOINTS
    for where, *others in records(name):
        if tuple(others) == fields:
            span = codepoints(where)
            found[span.start:span.stop] = [True] * len(span)
    return found
