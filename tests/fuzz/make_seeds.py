"""Writes small fonts of each kind for the fuzzer to start from. Usage: make_seeds.py OUTDIR"""
import logging
import os
import struct
import sys
from pathlib import Path
from typing import Any

from fontTools import subset  # type: ignore
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString  # type: ignore
from fontTools.fontBuilder import FontBuilder  # type: ignore
from fontTools.misc.psCharStrings import T2CharString  # type: ignore
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore
from fontTools.ttLib import TTCollection, TTFont  # type: ignore
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable  # type: ignore
from fontTools.ttLib.tables.DefaultTable import DefaultTable  # type: ignore
from fontTools.ttLib.tables.TupleVariation import TupleVariation  # type: ignore

FONTS = Path(os.environ.get("GLYPHCACHE_FONT_DIR", "/usr/share/fonts"))
SUBSETS = {
    "dejavu": ("truetype/dejavu/DejaVuSans.ttf", "AVTo.Äǻ"),
    "roboto": ("truetype/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", "AVHx—é"),
    "inter": ("truetype/inter-vf/Inter.var.ttf", "AVyå\u0301\u0323"),
    "marks": ("truetype/noto/NotoSans-Regular.ttf", "qﬁ\u0301\u0308\u0323"),
    "cantarell": ("opentype/cantarell/Cantarell-Regular.otf", "AVTaeoñ"),
    "cjk": ("opentype/noto/NotoSansCJK-Regular.ttc", "Aあ葛\U000E0100"),
    "emoji": ("truetype/noto/NotoColorEmoji.ttf", "➖▪"),
}
NAMES = [".notdef", "A", "grave", "Agrave"]


def write_subset(source: Path, text: str, target: Path) -> None:
    options = subset.Options(layout_features=["kern", "mark", "mkmk"], legacy_kern=True, name_IDs=[1, 2, 16, 17])
    options.drop_tables += ["STAT", "MATH", "GSUB", "BASE", "fpgm", "prep"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    font = TTFont(source, fontNumber=0, lazy=True, recalcBBoxes=False)
    subsetter.subset(font)
    font.save(target)


def begin_font(truetype: bool) -> Any:
    builder = FontBuilder(1000, isTTF=truetype)
    builder.font.recalcBBoxes = False
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({0x41: "A", 0x60: "grave", 0xC0: "Agrave"})
    builder.setupHorizontalMetrics({name: (600, 0) for name in NAMES})
    builder.setupHorizontalHeader(ascent=800, descent=-200, numberOfHMetrics=len(NAMES))
    return builder


def truetype_font() -> Any:
    glyphs: dict[str, Any] = {}
    for name in NAMES:
        pen = TTGlyphPen(glyphs)
        if name == "Agrave":
            pen.addComponent("A", (1, 0, 0, 1, 0, 0))
            pen.addComponent("grave", (0.5, 0.25, -0.25, 0.5, 200, 700))
        else:
            pen.moveTo((0, 0))
            pen.qCurveTo((0, 700), (500, 700), (500, 0))
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = begin_font(truetype=True)
    builder.setupGlyf(glyphs)
    return builder


def accented_font() -> Any:
    programs = [
        ["endchar"],
        [10, 20, "hstem", 0, "hmoveto", 600, 2, "div", 700, "dup", "exch", -700, "rlineto", "endchar"],
        [1.5, "vmoveto", 10, 20, 30, 40, 50, 60, 70, "hflex", 1, 2, 3, 3, 1, "roll", "hlineto", "endchar"],
        [100, 700, 65, 193, "endchar"],
    ]
    builder = begin_font(truetype=False)
    charstrings = {name: T2CharString(program=program) for name, program in zip(NAMES, programs)}
    builder.setupCFF("Seed", {"FontMatrix": [0.001, 0, 0.0002, 0.001, 0, 0]}, charstrings, {})
    return builder.font


def colour_font(glyph: Any, version: int) -> Any:
    builder = truetype_font()
    shared = {"grave": {"Format": 10, "Glyph": "A", "Paint": {"Format": 2, "PaletteIndex": 0xFFFF, "Alpha": 1.0}}}
    builder.setupCOLR({"Agrave": glyph, **(shared if version == 1 else {})}, version=version,
                      clipBoxes={"Agrave": (0, 0, 400, 600)} if version == 1 else None)
    builder.setupCPAL([[(1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 0.5)]])
    return builder.font


def every_paint() -> Any:
    def shape(number: int, extend: str, **fields: float) -> Any:
        line = {"Extend": extend, "ColorStop": [(0.0, 0), (0.5, 0xFFFF), (1.0, 1)]}
        return {"Format": 10, "Glyph": "A", "Paint": {"Format": number, "ColorLine": line, **fields}}

    linear = shape(4, "pad", x0=0, y0=0, x1=400, y1=0, x2=0, y2=400)
    radial = shape(6, "repeat", x0=100, y0=100, r0=10, x1=200, y1=200, r1=300)
    sweep = shape(8, "reflect", centerX=200, centerY=200, startAngle=0, endAngle=90)
    return {"Format": 1, "Layers": [
        {"Format": 12, "Paint": linear, "Transform": (1, 0.5, 0, 1, 10, 20)},
        {"Format": 26, "Paint": {"Format": 11, "Glyph": "grave"}, "angle": 30, "centerX": 100, "centerY": 100},
        {"Format": 28, "Paint": {"Format": 14, "Paint": sweep, "dx": 5, "dy": 5}, "xSkewAngle": 10, "ySkewAngle": 0},
        {"Format": 32, "SourcePaint": radial, "CompositeMode": "hsl_hue", "BackdropPaint": linear}]}


def joining_font() -> Any:
    font = mapped_font(12, 3, 10, 0x1F1E6)
    addOpenTypeFeaturesFromString(font, """
        lookup split { sub Agrave by A grave; } split;
        lookup swap { sub A by grave; } swap;
        feature ccmp { sub grave A by Agrave; sub Agrave' lookup split; } ccmp;
        feature calt { sub [A Agrave]' lookup swap grave; } calt;""")
    return font


def mapped_font(number: int, platform: int, encoding: int, first: int) -> Any:
    subtable = CmapSubtable.newSubtable(number)
    subtable.platformID, subtable.platEncID, subtable.language = platform, encoding, 0
    subtable.cmap = {first: "grave", first + 1: "A", first + 2: "Agrave"}
    font = truetype_font().font
    font["cmap"].tables = [subtable]
    return font


def font_with(tables: dict[str, bytes], base: Any = None) -> Any:
    font = base or truetype_font().font
    for tag, data in tables.items():
        font[tag] = DefaultTable(tag)
        font[tag].data = data
    return font


def variable_font() -> Any:
    """What Inter lacks: advances from phantom points, a region with a range, 'avar' version 2 and 'MVAR'."""
    builder = truetype_font()
    builder.setupNameTable({})
    builder.setupFvar([("wght", 100, 400, 900, "Weight")], [{"location": {"wght": 700}, "stylename": "Bold"}])
    phantoms = [(-5, 0), (300, 0), (0, 0), (0, 0)]
    builder.setupGvar({
        "A": [TupleVariation({"wght": (0, 1, 1)}, [(10, 0), None, (200, 30), None] + phantoms),
              TupleVariation({"wght": (-1, -0.5, 0)}, [(1, 2), (3, 4), (5, 6), (7, 8)] + phantoms)],
        "Agrave": [TupleVariation({"wght": (0, 1, 1)}, [None, (40, -20)] + phantoms)]})
    store = struct.pack(">HIHI2H3h4Hh", 1, 12, 1, 22, 1, 1, 0, 16384, 16384, 1, 1, 1, 0, 1000)
    return font_with({
        "avar": struct.pack(">5H8h2I", 2, 0, 0, 1, 4, -16384, -16384, 0, 0, 8192, 4096, 16384, 16384, 0, 34) + store,
        "MVAR": struct.pack(">6H4sI", 1, 0, 0, 8, 1, 20, b"hasc", 0) + store}, builder.font)


def raw_bitmap_font() -> Any:
    """One size for each of the five kinds of index, each with glyph 1 as a single BGRA pixel."""
    metrics = struct.pack(">8B", 1, 1, 0, 1, 1, 0, 0, 0)
    subtables = [
        struct.pack(">2H3I", 1, 6, 4, 0, 12),
        struct.pack(">2H2I", 2, 5, 12, 4) + metrics,
        struct.pack(">2HI2H", 3, 7, 4, 0, 12),
        struct.pack(">2H2I4H", 4, 6, 4, 1, 1, 0, 2, 12),
        struct.pack(">2H2I", 5, 5, 12, 4) + metrics + struct.pack(">IH", 1, 1),
    ]
    sizes = lists = b""
    for i, subtable in enumerate(subtables):
        sizes += struct.pack(">3I28x2H4B", 8 + 48 * len(subtables) + len(lists), 0, 1, 1, 1, 8 << i, 8 << i, 32, 1)
        lists += struct.pack(">2HI", 1, 1, 8) + subtable
    header = struct.pack(">2H", 3, 0)
    return font_with({"CBLC": header + struct.pack(">I", len(subtables)) + sizes + lists,
                      "CBDT": header + metrics + b"\x10\x20\x30\xff"})


def main(folder: Path) -> None:
    logging.disable(logging.WARNING)
    folder.mkdir(parents=True, exist_ok=True)
    for name, (path, text) in SUBSETS.items():
        write_subset(FONTS / path, text, folder / name)
    collection = TTCollection()
    collection.fonts = [truetype_font().font, accented_font()]
    built = {
        "collection": collection,
        "accented": accented_font(),
        "colr0": colour_font([("A", 0), ("grave", 0xFFFF)], 0),
        "colr1": colour_font(every_paint(), 1),
        "emoji_sequences": joining_font(),
        "variable": variable_font(),
        "bitmaps": raw_bitmap_font(),
        "svg": font_with({"SVG ": struct.pack(">H2I3H2I", 0, 10, 0, 1, 1, 2, 14, 0)}),
        "sbix": font_with({"sbix": struct.pack(">2H2I2H5I", 1, 1, 1, 12, 16, 72, 24, 24, 32, 32, 32)}),
        "cmap0": mapped_font(0, 1, 0, 0x41),
        "cmap4": mapped_font(4, 3, 0, 0xF041),
        "cmap6": mapped_font(6, 0, 3, 0x41),
        "cmap12": mapped_font(12, 3, 10, 0x1F600),
        "cmap13": mapped_font(13, 0, 6, 0x41),
    }
    for name, font in built.items():
        font.save(str(folder / name))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]) / "sfnt")
