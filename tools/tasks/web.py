"""The playground, and the tests that run in a browser."""
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Iterator

from .flags import FAST_ASSERTS, LIBRARY_SOURCE, SEPARATE, WARNINGS, base_flags
from .packages import CACHE, install
from .report import Report
from .shell import DEJAVU_SANS, FONT_DIR, ROOT, SCRATCH, Failure, Word, empty_folder, files, name_of, read, run, say

FOLDER = SCRATCH / "web"
SITE = ROOT / "build/playground"
FONT = FONT_DIR / "truetype/inter-vf/Inter.var.ttf"
# The Debian packages of which parts are in the site.
BORROWED = {"font.ttf is Inter, under the SIL Open Font License 1.1.": "fonts-inter-variable",
            "glyphcache.js and glyphcache.wasm hold Emscripten's runtime, under the MIT licence.": "emscripten"}
PLAYWRIGHT = "playwright-core@1.56.1"
# Emscripten has its own headers in place of /usr/include.
TEST_HEADERS = ["doctest/doctest.h", "GL/glcorearb.h"]


def compile_for_web(source: Path, *flags: str) -> Path:
    output = FOLDER / f"{source.parent.name}_{source.stem}.o"
    FOLDER.mkdir(parents=True, exist_ok=True)
    run("em++", *base_flags(), *WARNINGS, SEPARATE, "-fno-exceptions", *flags, "-c", source, "-o", output)
    return output


def library() -> Path:
    """It takes most of the time, so it is kept until a header changes."""
    kept = FOLDER / "library.o"
    if not kept.exists() or any(path.stat().st_mtime > kept.stat().st_mtime for path in files("include/**/*.hpp")):
        say("Compiling the library for WebAssembly")
        compile_for_web(LIBRARY_SOURCE, "-O2").replace(kept)
    return kept


def link(output: Path, *arguments: Word) -> None:
    # Debian's Emscripten needs Debian's modules, which a Node.js from elsewhere does not look for.
    run("em++", library(), *arguments, "-sALLOW_MEMORY_GROWTH", "-sMAX_WEBGL_VERSION=2", "-sENVIRONMENT=web",
        "-o", output, env={"NODE_PATH": "/usr/share/nodejs"})


def build_playground() -> None:
    link(empty_folder(SITE) / "glyphcache.js", compile_for_web(ROOT / "playground/main.cpp", "-O2"), "-O2", "--bind",
         "-sMODULARIZE", "-sEXPORT_NAME=loadGlyphcache", "-sFILESYSTEM=0", "--no-entry")
    for path in files("playground/*.html", "playground/*.css", "playground/*.js"):
        shutil.copy(path, SITE)
    shutil.copy(FONT, SITE / "font.ttf")
    licences = [read(ROOT / "LICENSE")]
    for summary, package in BORROWED.items():
        licences += [summary, *map(read, Path("/usr/share/doc", package).glob("copyright"))]
    (SITE / "licences.txt").write_text("\n\n".join(licences), encoding="utf-8")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: Any) -> None:
        pass


@contextmanager
def served(folder: Path, port: int = 0) -> Iterator[str]:
    """Serves the folder to this machine alone, and gives its address. Port 0 is any that is free."""
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise Failure(f"cannot serve on port {port}: {error}") from error
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def web(port: int, build_only: bool) -> None:
    install("web")
    build_playground()
    say(f"The playground is in {name_of(SITE)}, which can be published as it is.")
    if not build_only:
        with served(SITE, port) as address:
            print(f"Serving it at {address} until you press Ctrl+C.", flush=True)
            threading.Event().wait()


def in_browser(script: str, folder: Path) -> str:
    """Runs a script of tests/web/ against the folder, and returns what it prints."""
    modules = CACHE / PLAYWRIGHT
    if not (modules / "node_modules/playwright-core").exists():
        say(f"Installing {PLAYWRIGHT} from npm into {CACHE}")
        run("npm", "install", "--ignore-scripts", "--prefix", modules, PLAYWRIGHT)
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        raise Failure("there is no chromium on the PATH")
    with served(folder) as address:
        return run("node", ROOT / "tests/web" / script, cwd=FOLDER, env={
            "NODE_PATH": str(modules / "node_modules"), "GLYPHCACHE_CHROMIUM": chromium, "GLYPHCACHE_SITE": address,
            "GLYPHCACHE_FONT_DIR": str(FONT_DIR)})


def build_webgl_tests() -> Path:
    folder = empty_folder(FOLDER / "webgl")
    for name in TEST_HEADERS:
        (folder / name).parent.mkdir()
        (folder / name).symlink_to(Path("/usr/include", name))
    flags = ["-O1", f"-isystem{folder}", FAST_ASSERTS, "-DDOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS"]
    objects = [compile_for_web(ROOT / "tests" / name, *flags)
               for name in ("backends/opengl_test.cpp", "web/webgl_cases.cpp", "main.cpp")]
    # A context is lost and restored between events, so the tests must be able to wait. The library never does.
    link(folder / "tests.js", *objects, "-O1", "-sASYNCIFY", "-sASYNCIFY_STACK_SIZE=65536",
         '-sASYNCIFY_REMOVE=["glyphcache::*"]', "-sEXIT_RUNTIME",
         "--embed-file", f"{DEJAVU_SANS}@/usr/share/fonts/{DEJAVU_SANS.relative_to(FONT_DIR)}")
    (folder / "index.html").write_text('<!doctype html><link rel="icon" href="data:,"><body>')
    return folder


def test_webgl(report: Report) -> None:
    output = in_browser("webgl.js", build_webgl_tests())
    report.count_cases("the OpenGL tests on WebGL 1 and 2", output, succeeded="[doctest] Status: SUCCESS!" in output)


def test_playground(report: Report) -> None:
    build_playground()
    report.count_passes(len(re.findall(r"^ok ", in_browser("playground.js", SITE), re.MULTILINE)))


def browser_tests(report: Report) -> None:
    install("cross-browser")
    report.check({"the OpenGL tests in Chromium": partial(test_webgl, report)}, counted=False)
    report.check({"the playground in Chromium": partial(test_playground, report)}, counted=False)
