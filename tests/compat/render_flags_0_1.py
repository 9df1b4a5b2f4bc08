"""Every flag of glyphcache-render as of version 0.1. Later versions must pass this file as it is."""
import json
import os
import shlex
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(os.environ["GLYPHCACHE_BUILD"]).resolve() / "examples/glyphcache-render"
FONTS = Path(os.environ.get("GLYPHCACHE_FONT_DIR", "/usr/share/fonts"))
FILES = {"sans.ttf": "truetype/dejavu/DejaVuSans.ttf", "variable.ttf": "truetype/inter-vf/Inter.var.ttf",
         "cjk.ttc": "opentype/noto/NotoSansCJK-Regular.ttc"}

# A command, and additions of which each must change its picture or its page.
CHANGES = {
    "--font sans.ttf --text 'AV fi\t字 and more'": [
        "--font cjk.ttc:2", "--size 20.5", "--colour ff8000", "--colour ff800080", "--opacity 0.5", "--underline",
        "--strike-through", "--background 102030", "--wrap 100", "--align centre", "--align right", "--anchor middle",
        "--anchor baseline", "--anchor bottom", "--letter-spacing -1", "--tab-width 200", "--no-kerning", "--blur 1.5",
        "--outline 2", "--shadow 2,-2", "--glow 2", "--scale 1.5", "--subpixel 4", "--advance-grid 4", "--unsmoothed",
        "--gamma 1.4", "--atlas 100x90", "--page-format a8", "--page-format a8-premultiplied",
        "--page-format rgba8-premultiplied", "--page-format bgra8-premultiplied", "--freetype --hinting light",
        "--hinting full", "--shape", "--direction rtl"],
    "--text a --colour ff8000 --align left --anchor top --page-format bgra8 --colour-mode baked": [
        "--colour-mode tinted"],
    "--text 'one two three' --wrap 120 --page-format rgba8 --colour-mode automatic": [
        "--line-spacing 1.5", "--max-lines 1"],
    "--text 'one two three' --wrap 120 --max-lines 1": ["--no-ellipsis"],
    "--text a --colour ffffff80 --outline 2 --shadow 3,3 --glow 2": [
        "--outline-colour ff0000", "--hollow", "--shadow-colour ff0000", "--shadow-blur 2", "--shadow-spread 2",
        "--glow-colour ff0000", "--glow-spread 3"],
    "--font variable.ttf --text-file digits.txt": ["--equal-digits", "--freetype --axis wght=900 --hinting none"],
    "--font cjk.ttc --text 直 --shape --direction automatic": ["--language zh-Hans"],
    "--font sans.ttf --text fi --shape --direction ltr": ["--feature liga=0"],
    "--font variable.ttf --text 0 --shape": ["--feature zero"],
    "--font sheet.tga --grid 4x4 --text ' !\"' --transparency alpha": [
        "--grid 3x3", "--grid-first 33", "--grid-first U+0021", "--grid-characters '\"! '", "--grid-margin 1x0",
        "--grid-spacing 1x0", "--grid-baseline 2", "--transparency luminance", "--transparency darkness",
        "--transparency 000000"],
    "--font sheet.tga --grid 4x4 --text ' !\"' --transparency luminance": ["--grid-proportional"],
}


class Flags(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name, path in FILES.items():
            (self.folder / name).symlink_to(FONTS / path)
        (self.folder / "digits.txt").write_text("1101")
        pixels = b"".join(bytes([255 if x % 5 <= y // 2 else 0] * 3) for y in range(4) for x in range(16))
        (self.folder / "sheet.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, 16, 4, 24, 32) + pixels)

    def call(self, flags: str) -> bytes:
        done = subprocess.run([PROGRAM, *shlex.split(flags)], cwd=self.folder, capture_output=True, timeout=300)
        if b"built without" in done.stderr:
            self.skipTest(done.stderr.decode())
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def outcome(self, flags: str) -> list[bytes]:
        report = self.call(f"--atlas 128x128 --out out.png --atlas-out page.png --json {flags}")
        return [report, (self.folder / "out.png").read_bytes(), (self.folder / "page.png").read_bytes()]

    def test_each_flag_is_taken_and_has_an_effect(self) -> None:
        for command, additions in CHANGES.items():
            with self.subTest(command):
                before = self.outcome(command)
                for addition in additions:
                    with self.subTest(addition):
                        self.assertTrue(self.outcome(f"{command} {addition}") != before)

    def test_the_report_has_its_keys(self) -> None:
        report = json.loads(self.call("--text a --json"))
        self.assertLessEqual({"width", "height", "lines", "origin", "glyphs", "stats"}, set(report))
        self.assertLessEqual({"byte", "font", "glyph", "x", "y"}, set(report["glyphs"][0]))
        self.assertLessEqual({"rasterised", "evicted", "dropped", "uploads"}, set(report["stats"]))

    def test_there_is_help(self) -> None:
        self.assertIn(b"--font", self.call("--help"))
