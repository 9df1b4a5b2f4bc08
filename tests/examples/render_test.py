"""Drives glyphcache-render, the demo and the tilemap from outside. $GLYPHCACHE_BUILD is the build folder."""
import json
import math
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from fontTools.colorLib.builder import buildCOLR, buildCPAL  # type: ignore
from fontTools.ttLib import TTFont  # type: ignore
from PIL import Image

EXAMPLES = Path(os.environ["GLYPHCACHE_BUILD"]).resolve() / "examples"
FONTS = Path(os.environ.get("GLYPHCACHE_FONT_DIR", "/usr/share/fonts"))
DEJAVU_FILE = FONTS / "truetype/dejavu/DejaVuSans.ttf"
DEJAVU = ["--font", str(DEJAVU_FILE)]
CJK = FONTS / "opentype/noto/NotoSansCJK-Regular.ttc"
EMOJI = FONTS / "truetype/noto/NotoColorEmoji.ttf"
INTER = FONTS / "truetype/inter-vf/Inter.var.ttf"

# From DejaVu Sans's own tables, in font units.
EM, ASCENT, DESCENT = 2048, 1901, 483
A_ADVANCE, SPACE_ADVANCE, AV_KERNING = 1401, 651, -131
I_LEFT, I_RIGHT, I_TOP = 201, 403, 1493  # the I is a rectangle
SPACE_GLYPH, A_GLYPH = 3, 36
UNIT = 32 / EM
LINE = (ASCENT + DESCENT) * UNIT

WHITE = (255, 255, 255, 255)
CLEAR = (0, 0, 0, 0)
Argument = str | Path
Pixel = tuple[int, ...]
Ink = dict[tuple[int, int], Pixel]


def read_png(path: Path) -> Image.Image:
    with Image.open(path, formats=["PNG"]) as picture:
        assert picture.mode in ("L", "RGBA")
        return picture.copy()


def alphas(picture: Image.Image) -> bytes:
    """A grey picture is a mask."""
    return picture.split()[-1].tobytes()


def ink_of(picture: Image.Image) -> Ink:
    """Each pixel that is not transparent, by its place."""
    pixels = zip(*(band.tobytes() for band in picture.split()))
    return {(at % picture.width, at // picture.width): pixel for at, pixel in enumerate(pixels) if pixel[-1]}


def block(left: int, top: int, right: int, bottom: int, pixel: Pixel = WHITE) -> Ink:
    return {(x, y): pixel for x in range(left, right) for y in range(top, bottom)}


class Command(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def call(self, *arguments: Argument, program: str = "glyphcache-render",
             stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([EXAMPLES / program, *arguments], cwd=self.folder, input=stdin, capture_output=True,
                              encoding="utf-8", errors="replace", timeout=300)

    def report(self, *arguments: Argument) -> Any:
        done = self.call(*arguments, "--json")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads(done.stdout)

    def column(self, key: str, *arguments: Argument) -> list[Any]:
        return [glyph[key] for glyph in self.report(*arguments)["glyphs"]]

    def draw(self, *arguments: Argument) -> tuple[Any, Image.Image]:
        return self.report(*arguments, "--out", "out.png"), read_png(self.folder / "out.png")

    def ink(self, *arguments: Argument) -> Ink:
        """By place from the text's origin."""
        report, picture = self.draw(*arguments)
        left, top = report["origin"]
        return {(x - left, y - top): pixel for (x, y), pixel in ink_of(picture).items()}

    def area(self, *arguments: Argument) -> float:
        return sum(alphas(self.draw(*arguments)[1])) / 255

    def refuses(self, cause: str, *arguments: Argument) -> None:
        with self.subTest(arguments=arguments):
            done = self.call(*arguments)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(cause, done.stderr)

    def file(self, name: str, content: bytes) -> Path:
        (self.folder / name).write_bytes(content)
        return self.folder / name

    def two_tiles(self) -> list[Argument]:
        """A grid font of 4x4 tiles, in which `a` is solid and `b` is its left half."""
        sheet = Image.new("RGBA", (8, 4), CLEAR)
        sheet.paste(WHITE, (0, 0, 6, 4))
        sheet.save(self.folder / "sheet.png")
        return ["--font", "sheet.png", "--grid", "4x4", "--grid-characters", "ab", "--size", "4"]


class Transforms(Command):
    def test_a_quarter_turn_takes_ink_clockwise_about_the_origin(self) -> None:
        still = self.ink(*self.two_tiles(), "--text", "ab")
        turned = self.ink(*self.two_tiles(), "--text", "ab", "--rotate", "90")
        self.assertEqual(turned, {(-y - 1, x): pixel for (x, y), pixel in still.items()})

    def test_the_picture_holds_all_the_ink_of_any_turn_and_zoom(self) -> None:
        area = (I_RIGHT - I_LEFT) * I_TOP * UNIT * UNIT * 3
        for degrees, zoom, more in [(30, 1, []), (-100, 0.7, []), (200, 14, []), (0, 2.5, ["--threads", "2"]),
                                    (70, 3, ["--field", "mtsdf"])]:
            with self.subTest(degrees=degrees, zoom=zoom):
                drawn = self.area(*DEJAVU, "--text", "III", f"--rotate={degrees}", "--zoom", str(zoom), *more)
                self.assertAlmostEqual(drawn / (area * zoom * zoom), 1, delta=0.03)

    def test_a_zoom_of_nothing_draws_nothing_and_a_negative_one_is_refused(self) -> None:
        self.assertEqual(self.area(*DEJAVU, "--text", "I", "--zoom", "0"), 0)
        self.refuses("--zoom", *DEJAVU, "--text", "I", "--zoom=-1", "--json")


class Report(Command):
    def test_one_letter_has_its_fonts_metrics(self) -> None:
        report, picture = self.draw(*DEJAVU, "--text", "A")
        self.assertEqual(report, {
            "width": A_ADVANCE * UNIT, "height": LINE, "lines": 1, "origin": [0, 0],
            "glyphs": [{"byte": 0, "font": 0, "glyph": A_GLYPH, "x": 0, "y": ASCENT * UNIT}],
            "stats": {"rasterised": 1, "evicted": 0, "dropped": 0, "uploads": 1}})
        self.assertEqual((picture.width, picture.height), (math.ceil(A_ADVANCE * UNIT), math.ceil(LINE)))

    def test_without_a_picture_nothing_is_rasterised_and_the_rest_is_the_same(self) -> None:
        arguments = [*DEJAVU, "--text", "jAV", "--blur", "4"]
        alone, drawn = self.report(*arguments), self.draw(*arguments)[0]
        self.assertEqual(set(alone.pop("stats").values()), {0})
        self.assertEqual(drawn.pop("stats")["rasterised"], 3)
        self.assertEqual(alone, drawn)

    def test_spaces_are_listed_but_not_line_ends_tabs_or_invisible_characters(self) -> None:
        file = self.file("text.txt", "\ufeffA \té\r\nA\u200dA\n".encode())
        report = self.report(*DEJAVU, "--text-file", file)
        self.assertEqual([glyph["byte"] for glyph in report["glyphs"]], [3, 4, 6, 10, 14])
        self.assertEqual((report["lines"], report["glyphs"][1]["glyph"]), (3, SPACE_GLYPH))

    def test_kerning_and_spacing_move_the_pen(self) -> None:
        pair = [*DEJAVU, "--text", "AV"]
        self.assertEqual(self.column("x", *pair), [0, (A_ADVANCE + AV_KERNING) * UNIT])
        self.assertEqual(self.column("x", *pair, "--no-kerning", "--letter-spacing", "-2"), [0, A_ADVANCE * UNIT - 2])
        self.assertEqual(self.column("y", *DEJAVU, "--text", "A\nA", "--line-spacing", "2", "--anchor", "baseline"),
                         [0, 2 * LINE])

    def test_lines_wrap_align_and_end_at_their_limit(self) -> None:
        words = [*DEJAVU, "--text", "A A A", "--no-kerning", "--wrap", "60"]
        report = self.report(*words)
        self.assertEqual((report["lines"], report["width"]), (2, (2 * A_ADVANCE + SPACE_ADVANCE) * UNIT))
        self.assertEqual(self.column("x", *words, "--align", "right")[-1], 60 - A_ADVANCE * UNIT)
        self.assertEqual(self.report(*words, "--max-lines", "1")["lines"], 1)
        self.assertEqual(self.draw(*words, "--align", "centre")[1].width, 60)

    def test_justified_lines_fill_the_width_but_for_the_last(self) -> None:
        places = self.column("x", *DEJAVU, "--text", "A A A", "--no-kerning", "--wrap", "60", "--align", "justify")
        self.assertAlmostEqual(places[2], 60 - A_ADVANCE * UNIT, 3)
        self.assertEqual(places[-1], 0)

    def test_markup_changes_sizes_and_offsets_count_its_tags(self) -> None:
        report = self.report(*DEJAVU, "--markup", "--text", "A<size=200%>A</size>A", "--no-kerning")
        self.assertEqual([glyph["byte"] for glyph in report["glyphs"]], [0, 12, 20])
        self.assertEqual(report["width"], 4 * A_ADVANCE * UNIT)
        self.assertEqual(len(self.column("byte", *DEJAVU, "--text", "<b>A")), 4)

    def test_markup_names_a_font_by_its_file_and_warns_of_doubts(self) -> None:
        self.assertEqual(self.column("font", *DEJAVU, "--font", CJK, "--markup", "--text",
                                     f"A[font={CJK.stem}]A[/font]"), [0, 1])
        done = self.call(*DEJAVU, "--markup", "--text", "A <b>A", "--json")
        self.assertEqual(done.returncode, 0)
        self.assertIn("byte 2", done.stderr)

    def test_fit_finds_the_largest_size_at_which_no_word_is_broken(self) -> None:
        words = [*DEJAVU, "--text", "AAAA", "--no-kerning"]
        report = self.report(*words, "--fit", "50x200")
        self.assertEqual((report["size"], report["lines"], report["overflows"]),
                         (math.floor(4 * 50 * EM / (4 * A_ADVANCE)) / 4, 1, False))
        self.assertEqual(self.report(*words, "--fit", "500x200")["size"], 32)
        self.assertIn("overflows", self.call(*words, "--fit", "1x1", "--json").stderr)
        self.refuses("not both", *words, "--fit", "50x50", "--wrap", "50")

    def test_the_sharp_look_rounds_advances_at_the_scale_and_the_even_one_does_not(self) -> None:
        words = [*DEJAVU, "--text", "AA", "--no-kerning", "--size", "12", "--scale", "1.25"]
        self.assertAlmostEqual(self.column("x", *words, "--look", "sharp")[1], round(15 * A_ADVANCE / EM) / 1.25, 5)
        self.assertAlmostEqual(self.column("x", *words, "--look", "even")[1], 12 * A_ADVANCE / EM, 5)


class Pictures(Command):
    def test_a_rectangle_has_its_exact_coverage_and_straight_colour(self) -> None:
        ink = self.ink(*DEJAVU, "--text", "I", "--colour", "ff804080")
        baseline = round(ASCENT * UNIT)
        for (x, y), pixel in ink.items():
            across = min(x + 1, I_RIGHT * UNIT) - max(x, I_LEFT * UNIT)
            down = min(y + 1, baseline) - max(y, baseline - I_TOP * UNIT)
            self.assertAlmostEqual(pixel[3], 128 * across * down, delta=1.5)
            self.assertEqual(pixel[:3], (255, 128, 64))
        self.assertEqual(set(ink), set(block(3, baseline - 24, 7, baseline)))

    def test_no_ink_is_cut_off_at_any_blur_or_scale(self) -> None:
        area = (I_RIGHT - I_LEFT) * I_TOP * UNIT ** 2
        for blur, scale in (3, 1), (0, 1.5), (2, 2.25):
            drawn = self.area(*DEJAVU, "--text", "I", "--blur", str(blur), "--scale", str(scale), "--align", "right")
            self.assertAlmostEqual(drawn / (area * scale ** 2), 1, delta=0.015)

    def test_a_shadow_outside_the_line_box_moves_the_origin(self) -> None:
        arguments = [*self.two_tiles(), "--text", "a", "--shadow", "-10,-20", "--shadow-colour", "ff0000"]
        self.assertEqual(self.report(*arguments)["origin"], [10, 20])
        self.assertEqual(self.ink(*arguments), block(0, 0, 4, 4) | block(-10, -20, -6, -16, (255, 0, 0, 255)))

    def test_an_outline_adds_the_area_of_a_round_border(self) -> None:
        width, height = (I_RIGHT - I_LEFT) * 2 * UNIT, I_TOP * 2 * UNIT
        border = 2 * (width + height) * 3 + math.pi * 3 ** 2
        drawn = self.area(*DEJAVU, "--text", "I", "--size", "64", "--outline", "3")
        self.assertAlmostEqual(drawn / (width * height + border), 1, delta=0.02)

    def test_a_background_lies_under_everything(self) -> None:
        ink = self.ink(*self.two_tiles(), "--text", "b", "--background", "102030")
        self.assertEqual(ink, block(0, 0, 2, 4) | block(2, 0, 4, 4, (16, 32, 48, 255)))

    def test_a_text_without_ink_gives_a_blank_picture_of_its_lines(self) -> None:
        for text, size in {"": (1, 38), "   ": (math.ceil(3 * SPACE_ADVANCE * UNIT), 38), "\n": (1, 75)}.items():
            picture = self.draw(*DEJAVU, "--text", text)[1]
            self.assertEqual(((picture.width, picture.height), ink_of(picture)), (size, {}))

    def test_a_small_page_gives_the_same_picture_in_several_passes(self) -> None:
        text = [*DEJAVU, "--text", "The quick brown fox jumps over 13 lazy dogs", "--size", "20", "--wrap", "150"]
        effects = ["--outline", "1.5", "--shadow", "2,2", "--shadow-blur", "1", "--underline", "--colour", "ffc04080"]
        for style in [["--blur", "0"], effects, ["--scale", "1.3", "--subpixel", "4"]]:
            whole = self.draw(*text, *style)[1]
            report, in_passes = self.draw(*text, *style, "--atlas", "53x47")
            self.assertGreater(report["stats"]["evicted"], 0)
            self.assertEqual(in_passes, whole)

    def test_threads_give_the_same_picture_through_any_page(self) -> None:
        text = [*DEJAVU, "--text", "The quick brown fox jumps over 13 lazy dogs", "--size", "20", "--wrap", "150",
                "--outline", "1.5", "--shadow", "2,2", "--shadow-blur", "1", "--underline", "--subpixel", "3"]
        alone, whole = self.draw(*text)
        report, on_threads = self.draw(*text, "--threads", "3")
        self.assertEqual(on_threads, whole)
        self.assertEqual(report["stats"]["rasterised"], alone["stats"]["rasterised"])
        self.assertEqual(self.draw(*text, "--threads", "2", "--atlas", "53x47")[1], whole)
        self.assertIn("--threads", self.call(*text, "--threads", "0").stderr)

    def test_fields_cover_what_the_outline_does_at_any_size(self) -> None:
        for kind in ("sdf", "mtsdf"):
            for size, outline in ((16, 0), (400, 0), (64, 12)):
                drawn = self.area(*DEJAVU, "--text", "I", "--size", str(size), "--outline", str(outline),
                                  "--field", kind, "--field-size", "64")
                width, height = (I_RIGHT - I_LEFT) * size / EM, I_TOP * size / EM
                area = width * height + 2 * outline * (width + height) + math.pi * outline ** 2
                self.assertAlmostEqual(drawn / area, 1, delta=0.03)

    def test_fields_are_the_same_on_threads_and_refuse_too_wide_an_effect(self) -> None:
        text = [*DEJAVU, "--text", "Fields", "--field", "mtsdf", "--outline", "2", "--underline"]
        self.assertEqual(self.draw(*text, "--threads", "3")[1], self.draw(*text)[1])
        self.refuses("range", *text, "--field-range", "4", "--out", "out.png")

    def test_the_default_page_holds_a_glyph_of_any_size(self) -> None:
        report = self.report(*DEJAVU, "--text", "W", "--size", "1300", "--out", "out.png")
        self.assertEqual((report["stats"]["rasterised"], report["stats"]["dropped"]), (1, 0))

    def test_a_glyph_larger_than_the_page_is_dropped_and_the_rest_is_drawn(self) -> None:
        done = self.call(*DEJAVU, "--text", "W.W", "--atlas", "16x16", "--out", "out.png", "--json")
        self.assertEqual((done.returncode, json.loads(done.stdout)["stats"]["dropped"]), (1, 2))
        self.assertIn("larger", done.stderr)
        self.assertTrue(ink_of(read_png(self.folder / "out.png")))

    def test_the_page_alone_can_be_asked_for(self) -> None:
        orange = (255, 128, 0, 255)
        for text, page_format, texels in ("abab", "rgba8", [orange] * 24), ("a", "bgra8", [orange] * 16), \
                                         ("b", "a8", [(255,)] * 8), ("", "rgba8", []):
            self.report(*self.two_tiles(), "--text", text, "--colour", "ff8000", "--page-format", page_format,
                        "--atlas", "40x24", "--atlas-out", "page.png")
            page = read_png(self.folder / "page.png")
            self.assertEqual((page.width, page.height, list(ink_of(page).values())), (40, 24, texels))


class Fonts(Command):
    def test_each_glyph_names_the_first_font_that_has_it(self) -> None:
        fonts: list[Argument] = [*DEJAVU, *DEJAVU, "--font", f"{CJK}:2", "--font", EMOJI]
        self.assertEqual(self.column("font", *fonts, "--text", "A字🍄\U000F0000"), [0, 2, 3, 0])

    def test_a_colour_font_has_palettes_and_plain_outlines_whatever_its_fallbacks(self) -> None:
        font = TTFont(DEJAVU_FILE)
        paint = {"Format": 10, "Glyph": "I", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1.0}}
        font["COLR"] = buildCOLR({"I": paint}, version=1, glyphMap=font.getReverseGlyphMap())
        font["CPAL"] = buildCPAL([[(1, 0, 0, 1)], [(0, 0, 1, 1)]])
        font.save(self.folder / "colour.ttf")
        letter = ["--font", "colour.ttf", *DEJAVU, "--text", "I"]
        for flags, colour in [([], (255, 0, 0, 255)), (["--palette", "1"], (0, 0, 255, 255)),
                              (["--plain-outlines"], WHITE)]:
            self.assertEqual({pixel for pixel in self.ink(*letter, *flags).values() if pixel[3] == 255}, {colour})
        self.refuses("--palette", *letter, "--palette", "2")

    def test_an_index_chooses_the_face(self) -> None:
        # The Japanese and Chinese faces draw this character differently.
        japanese, chinese = (self.column("glyph", "--font", f"{CJK}:{face}", "--text", "直") for face in (0, 2))
        self.assertNotEqual(japanese, chinese)
        for index in "99", "-1", "two", "99999999999999999999":
            self.refuses(index, "--font", f"{CJK}:{index}", "--text", "A", "--json")

    def test_names_and_texts_are_never_split(self) -> None:
        for name in "Inter[opsz,wght].ttf", "a:b.ttf", "ends:7", "é 字.ttf":
            (self.folder / name).symlink_to(DEJAVU_FILE)
            for font in name, name + ":0":
                self.assertEqual(self.column("glyph", "--font", font, "--text", "A,A")[::2], [A_GLYPH] * 2)
        self.assertEqual(len(self.column("x", "--text", "--size")), 6)
        self.assertEqual(len(self.column("x", "--text=" + "a," * 20000)), 40000)

    def test_the_built_in_font_is_crisp_at_the_default_size(self) -> None:
        self.assertEqual(set(self.ink("--text", "Hello").values()), {WHITE})

    def test_an_emoji_keeps_its_colours(self) -> None:
        pixels = self.ink("--font", EMOJI, "--text", "🟥", "--colour", "0000ff").values()
        self.assertTrue(pixels and sum(p[0] for p in pixels) > 2 * sum(p[2] for p in pixels))

    def test_an_emoji_is_in_colour_unless_the_page_is_a8(self) -> None:
        both: list[Argument] = [*DEJAVU, "--font", EMOJI, "--text", "⚡"]
        self.assertEqual(self.column("font", *both), [1])
        self.assertEqual(self.column("font", *both, "--page-format", "a8"), [0])
        self.assertEqual(self.ink(*both, "--page-format", "a8"),
                         self.ink(*DEJAVU, "--text", "⚡", "--page-format", "a8"))

    def test_a_sheet_draws_its_tiles(self) -> None:
        self.assertEqual(self.ink(*self.two_tiles(), "--text", "ba", "--size", "8"),
                         block(0, 0, 4, 8) | block(8, 0, 16, 8))
        self.refuses("--grid", "--font", "sheet.png", "--text", "a", "--json")

    def test_a_bmfont_draws_from_its_page_and_fails_without_it(self) -> None:
        self.two_tiles()
        self.file("font.fnt", b'info face="t" size=8\ncommon lineHeight=10 base=7 scaleW=8 scaleH=4 pages=1\n'
                              b'page id=0 file="sheet.png"\nchars count=1\n'
                              b'char id=65 x=0 y=0 width=3 height=4 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15\n')
        arguments = ["--font", "font.fnt", "--size", "8", "--text", "AA"]
        self.assertEqual(self.ink(*arguments), block(1, 2, 4, 6) | block(7, 2, 10, 6))
        (self.folder / "sheet.png").unlink()
        self.refuses("sheet.png", *arguments, "--out", "out.png")

    def test_a_damaged_glyph_is_reported_and_the_rest_is_drawn(self) -> None:
        font = bytearray(DEJAVU_FILE.read_bytes())
        glyf, loca = (struct.unpack_from(">I", font, font.index(tag) + 8)[0] for tag in (b"glyf", b"loca"))
        struct.pack_into(">h", font, glyf + struct.unpack_from(">I", font, loca + 4 * A_GLYPH)[0], 30000)  # contours
        done = self.call("--font", self.file("damaged.ttf", bytes(font)), "--text", "AI", "--out", "out.png")
        self.assertEqual(done.returncode, 0)
        self.assertIn("damaged", done.stderr)


class Adapters(Command):
    def require(self, flag: str) -> None:
        if "built without" in self.call(flag, "--text", "", "--json").stderr:
            self.skipTest(f"built without {flag}")

    def test_an_axis_reaches_the_fonts_that_have_it(self) -> None:
        self.require("--freetype")
        fonts: list[Argument] = ["--freetype", "--font", INTER, *DEJAVU, "--text", "I"]
        self.assertGreater(self.area(*fonts, "--axis", "wght=900"), 4 * self.area(*fonts, "--axis", "wght=100"))
        for axis, cause in {"wdth=50": "wght", "wght": "TAG=VALUE", "weight=1": "four", "wght=nan": "nan"}.items():
            self.refuses(cause, *fonts, "--axis", axis, "--json")

    def test_the_core_sets_axes_and_instances_by_itself(self) -> None:
        fonts: list[Argument] = ["--core", "--font", INTER, *DEJAVU, "--text", "I"]
        black = self.area(*fonts, "--axis", "wght=900")
        self.assertGreater(black, 4 * self.area(*fonts, "--axis", "wght=100"))
        self.assertEqual(self.area(*fonts, "--instance", "Black"), black)
        self.assertEqual(self.area(*fonts, "--instance", "Thin", "--axis", "wght=900"), black)
        self.refuses("wght", *fonts, "--axis", "wdth=50", "--json")
        self.refuses("Semi Bold", *fonts, "--instance", "Heavy", "--json")
        for flag in "--freetype", "--hinting=light", "--shape", "--feature=liga":
            self.refuses("--core", *fonts, flag, "--json")

    def test_a_default_instance_far_from_regular_is_warned_of(self) -> None:
        font = bytearray(INTER.read_bytes())
        weight_axis = font.index(b"wght" + struct.pack(">3I", 100 << 16, 400 << 16, 900 << 16))
        struct.pack_into(">I", font, weight_axis + 8, 100 << 16)
        (self.folder / "thin.ttf").write_bytes(font)
        thin = self.call("--font", "thin.ttf", "--text", "I", "--json")
        self.assertEqual(thin.returncode, 0)
        self.assertIn("default weight is 100", thin.stderr)
        self.assertEqual(self.call("--font", "thin.ttf", "--axis", "wght=100", "--text", "I", "--json").stderr, "")
        self.assertEqual(self.call("--font", INTER, "--text", "I", "--json").stderr, "")

    def test_shaping_makes_ligatures_and_orders_right_to_left(self) -> None:
        self.require("--shape")
        self.assertEqual(self.column("byte", *DEJAVU, "--shape", "--text", "fin"), [0, 2])
        self.assertEqual(self.column("byte", *DEJAVU, "--feature", "liga=0", "--text", "fin"), [0, 1, 2])
        places = self.column("x", *DEJAVU, "--shape", "--text", "אבג")
        self.assertTrue(places[0] > places[1] > places[2] == 0)


class BadInput(Command):
    def test_a_bad_number_is_refused_by_its_flag(self) -> None:
        for flag in "--size", "--blur", "--wrap", "--outline", "--glow", "--scale", "--subpixel", "--max-lines":
            for value in "12abc", "nan", "inf", "-1", "1e30", "", "1,5", "0x10":
                self.refuses(flag, "--text", "A", "--out", "out.png", flag, value)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_other_bad_values_are_refused_by_their_flags(self) -> None:
        for flag, values in {"--atlas": ["64", "0x0", "-1x5", "64x", "64x64x64", "16384x16384", "4294967360x64"],
                             "--colour": ["fff", "12345g", "+12345", "123456789"], "--size": ["0"],
                             "--align": ["top"], "--shadow": ["2", "2,x"], "--glow-spread": ["1"]}.items():
            for value in values:
                self.refuses(flag, "--text", "A", "--json", flag, value)

    def test_a_command_that_makes_no_sense_is_refused(self) -> None:
        self.refuses("world", "--text", "hello", "world", "--json")
        self.refuses("sise", "--text", "A", "--sise", "4")
        self.refuses("size", "--text", "A", "--size")
        self.refuses("--text", "--json")
        self.refuses("not both", "--text", "A", "--text-file", "a.txt", "--json")
        self.refuses("limit", *DEJAVU, "--text", "W" * 50, "--size", "4000", "--out", "out.png")

    def test_a_file_that_cannot_be_used_is_named(self) -> None:
        for font in Path("absent.ttf"), self.folder, self.file("empty.ttf", b""), self.file("words.ttf", b"no font"):
            self.refuses(str(font), "--font", font, "--text", "A", "--json")
        for text in Path("absent.txt"), self.folder:
            self.refuses(str(text), "--text-file", text, "--json")
        for flag in "--out", "--atlas-out":
            for out in "absent/out.png", *filter(os.path.exists, ["/dev/full"]):
                self.refuses(out, "--text", "A", "--atlas", "64x64", flag, out, "--json")

    def test_a_byte_order_mark_of_another_encoding_is_refused(self) -> None:
        for encoding in "UTF-16-LE", "UTF-16-BE", "UTF-32-LE", "UTF-32-BE":
            self.refuses(encoding[:6], "--text-file", self.file("text.txt", "\ufeffA".encode(encoding)), "--json")

    def test_ill_formed_text_draws_replacement_characters_with_a_warning(self) -> None:
        done = self.call(*DEJAVU, "--text-file", self.file("text.txt", b"A\xe9A"), "--json")
        self.assertEqual(done.returncode, 0)
        self.assertIn("byte 1", done.stderr)
        self.assertEqual([glyph["glyph"] for glyph in json.loads(done.stdout)["glyphs"]],
                         self.column("glyph", *DEJAVU, "--text", "A\ufffdA"))

    def test_text_can_come_through_a_pipe(self) -> None:
        self.assertEqual(json.loads(self.call("--text-file", "-", "--json", stdin="a\nb").stdout)["lines"], 2)


class OtherExamples(Command):
    def test_the_demo_draws_the_pictures_of_the_docs(self) -> None:
        done = self.call(FONTS, "pictures", program="demo")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        kept = Path(__file__).resolve().parents[2] / "docs/images"
        drawn = {path.name for path in (self.folder / "pictures").iterdir()}
        self.assertLessEqual({"demo.png", "atlas.png"}, drawn)
        self.assertLessEqual(drawn, {path.name for path in kept.iterdir()})

    def test_hello_draws_the_same_with_the_compiled_library_and_without(self) -> None:
        for arguments in [], [DEJAVU_FILE, "Wavy"]:
            compiled, inline = (self.call(*arguments, program=name) for name in ("hello", "hello-header-only"))
            self.assertEqual((compiled.returncode, inline.returncode, compiled.stdout), (0, 0, inline.stdout))
            self.assertIn("@", compiled.stdout)

    def test_the_tilemap_has_no_seams(self) -> None:
        self.assertEqual(self.call("map.png", program="tilemap").returncode, 0)
        self.assertEqual(set(alphas(read_png(self.folder / "map.png"))), {255})
