"""Where things are, and how programs are run."""
import os
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Mapping, Optional, Union

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include" / "glyphcache"
SCRATCH = ROOT / "build-dev"
FONT_DIR = Path(os.environ.get("GLYPHCACHE_FONT_DIR", "/usr/share/fonts"))
DEJAVU_SANS = FONT_DIR / "truetype/dejavu/DejaVuSans.ttf"
JOBS = int(os.environ.get("GLYPHCACHE_JOBS", os.cpu_count() or 1))

Word = Union[str, Path]
Environment = Optional[Mapping[str, str]]


class Failure(Exception):
    """A step went wrong, and the message says how."""


def say(message: str) -> None:
    """Progress goes to standard error, which leaves standard output to results."""
    print(message, file=sys.stderr, flush=True)


def _execute(command: tuple[Word, ...], cwd: Path, env: Environment, stdout: Optional[int],
             stderr: Optional[int]) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=cwd, env={**os.environ, **(env or {})}, stdin=subprocess.DEVNULL,
                              stdout=stdout, stderr=stderr, encoding="utf-8", errors="replace")
    except OSError as error:
        raise Failure(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        shown = textwrap.shorten(shlex.join(words), 1000)
        raise Failure(f"{done.stdout or ''}{done.stderr or ''}exit status {done.returncode} from {shown}")
    return done.stdout or ""


def run(*command: Word, cwd: Path = ROOT, env: Environment = None) -> str:
    """Returns a command's standard output, and shows nothing unless it fails. `env` adds to the environment."""
    return _execute(command, cwd, env, subprocess.PIPE, subprocess.PIPE)


def show(*command: Word, cwd: Path = ROOT, env: Environment = None, is_progress: bool = False) -> None:
    """Runs a command whose output is for the reader."""
    _execute(command, cwd, env, sys.stderr.fileno() if is_progress else None, None)


def empty_folder(path: Path) -> Path:
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir(parents=True)
    return path


def files(*patterns: str) -> list[Path]:
    """The repository's files that match any of the glob patterns."""
    return sorted({path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file()})


def name_of(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from error
