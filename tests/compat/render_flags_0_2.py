"""Every flag that version 0.2 added to glyphcache-render. Later versions must pass this file as it is."""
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
FILES = {"sans.ttf": "truetype/dejavu/DejaVuSans.ttf", "bold.ttf": "truetype/dejavu/DejaVuSans-Bold.ttf",
         "variable.ttf": "truetype/inter-vf/Inter.var.ttf"}

# A command, and additions of which each must change its picture, its page or its report.
CHANGES = {
    "--font sans.ttf --size 13 --text '<u>one</u> two'": [
        "--markup", "--bold", "--weight 700", "--italic", "--fit 40x20", "--look even", "--look sharp", "--rotate 30",
        "--zoom 2", "--field sdf", "--field mtsdf"],
    "--text 'a b c d e f abcdefghijklmno\nb' --size 8 --wrap 40 --align start --breaks normal": [
        "--align justify", "--align end", "--breaks whole-words", "--breaks none", "--paragraph-spacing 4",
        "--indent 4", "--hanging-indent 4"],
    "--font sans.ttf --size 8 --text '가 가가가' --wrap 19": ["--breaks keep-korean"],
    "--font sans.ttf --text a --bold": ["--family bold.ttf"],
    "--font variable.ttf --text a --core": ["--instance Bold", "--axis wght=900"],
    "--text a --outline 3": ["--square-corners"],
    "--font sans.ttf --text a --field sdf": ["--field-size 32", "--field-range 4"],
    "--font colour.ttf --text I": ["--palette 1", "--plain-outlines"],
    "--font field.fnt --text a": ["--bmfont-field sdf,4", "--bmfont-field mtsdf,4"],
}

BMFONT = """info size=8
common lineHeight=8 base=8 scaleW=8 scaleH=8 pages=1
page id=0 file="field.tga"
char id=97 x=0 y=0 width=8 height=8 xadvance=8
"""


class Flags(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        for name, path in FILES.items():
            (self.folder / name).symlink_to(FONTS / path)
        (self.folder / "field.fnt").write_text(BMFONT)
        pixels = b"".join(bytes([32 * x] * 3) for _ in range(8) for x in range(8))
        (self.folder / "field.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, 8, 8, 24, 32) + pixels)

    def write_colour_font(self) -> None:
        """DejaVu Sans with an I that is red or blue. The two tables replace its first two, which it can do without."""
        glyph = json.loads(self.call("--font sans.ttf --text I --json"))["glyphs"][0]["glyph"]
        font = bytearray((self.folder / "sans.ttf").read_bytes())
        colr = struct.pack(">2H2I6H", 0, 1, 14, 20, 1, glyph, 0, 1, glyph, 0)
        cpal = struct.pack(">4HI2H2I", 0, 1, 2, 2, 16, 0, 1, 0x0000FFFF, 0xFF0000FF)
        for record, tag, table in (12, b"COLR", colr), (28, b"CPAL", cpal):
            struct.pack_into(">4s3I", font, record, tag, 0, len(font), len(table))
            font += table
        (self.folder / "colour.ttf").write_bytes(font)

    def call(self, flags: str) -> bytes:
        done = subprocess.run([PROGRAM, *shlex.split(flags)], cwd=self.folder, capture_output=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def outcome(self, flags: str) -> list[bytes]:
        report = self.call(f"--atlas 128x128 --out out.png --atlas-out page.png --json {flags}")
        return [report, (self.folder / "out.png").read_bytes(), (self.folder / "page.png").read_bytes()]

    def test_each_flag_is_taken_and_has_an_effect(self) -> None:
        self.write_colour_font()
        for command, additions in CHANGES.items():
            with self.subTest(command):
                before = self.outcome(command)
                for addition in additions:
                    with self.subTest(addition):
                        self.assertTrue(self.outcome(f"{command} {addition}") != before)

    def test_threads_give_the_same_picture(self) -> None:
        self.assertTrue(self.outcome("--text abc --threads 2")[1] == self.outcome("--text abc")[1])

    def test_the_report_of_a_fit_has_its_keys(self) -> None:
        report = json.loads(self.call("--text abc --size 32 --fit 20x20 --json"))
        self.assertLess(report["size"], 32)
        self.assertIs(report["overflows"], False)
