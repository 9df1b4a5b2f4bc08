"""The shared C library, from Python. The binding is read from glyphcache.h, as a binding generator would read it."""
import ctypes
import os
import re
import subprocess
import sys
import unittest
from ctypes import POINTER, byref, sizeof
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FONT_DIR = Path(os.environ.get("GLYPHCACHE_FONT_DIR", "/usr/share/fonts"))
DEJAVU_SANS = FONT_DIR / "truetype/dejavu/DejaVuSans.ttf"
HEADER = re.sub(r"//.*", "", (ROOT / "include/glyphcache/glyphcache.h").read_text())
CONSTANTS = {name: int(value) for name, value in re.findall(r"GLYPHCACHE_(\w+) = (\d+)", HEADER)}
TERMINATED = ctypes.c_size_t(-1)

TYPES: dict[str, Any] = {
    "void": None, "float": ctypes.c_float, "size_t": ctypes.c_size_t, "status": ctypes.c_int32,
    "char*": ctypes.c_char_p, **dict.fromkeys(["void*", "cache*", "allocator*", "upload_fn"], ctypes.c_void_p),
    **{f"{name}_t": getattr(ctypes, f"c_{name}") for name in ("uint8", "int32", "uint32", "uint64")}}


def type_of(spelling: str) -> Any:
    name = spelling.strip().removeprefix("const ").removeprefix("glyphcache_")
    return TYPES[name] if name in TYPES else POINTER(TYPES[name.removesuffix("*")])


def bind() -> dict[str, Any]:
    for body, name in re.findall(r"typedef struct \w+ \{([^()]*?)\} glyphcache_(\w+);", HEADER):
        fields = [(member, type_of(spelling)) for spelling, members in re.findall(r"((?:const )?\S+) (\w.*);", body)
                  for member in members.split(", ")]
        TYPES[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
    library = ctypes.CDLL("libglyphcache-c.so")
    functions = {}
    for result, name, parameters in re.findall(r"^GLYPHCACHE_C (.*) glyphcache_(\w+)\(([^)]*)\)", HEADER, re.MULTILINE):
        functions[name] = function = getattr(library, f"glyphcache_{name}")
        function.restype = type_of(result)
        function.argtypes = [type_of(text.rsplit(" ", 1)[0]) for text in parameters.split(",") if text != "void"]
    return functions


FUNCTIONS = bind()


def defaults(name: str) -> Any:
    options = TYPES[name]()
    FUNCTIONS[f"default_{name}"](options, sizeof(options))
    return options


def blocks_of_manual(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs/c.md").read_text(), re.MULTILINE | re.DOTALL)


class ThroughCtypes(unittest.TestCase):
    def setUp(self) -> None:
        self.cache = FUNCTIONS["create"](None)
        self.addCleanup(self.call, "destroy")
        self.style = defaults("style")
        self.style.size = 64
        self.batch = TYPES["batch"]()
        self.call("create_batch", self.batch)

    def call(self, name: str, *arguments: Any) -> None:
        if FUNCTIONS[name](self.cache, *arguments) != 0:
            self.fail(FUNCTIONS["last_error"](self.cache).decode())

    def texels_of(self, text: str) -> bytes:
        """Draws the text on a new RGBA page."""
        sent = bytearray()

        def upload(context: int, pointer: Any) -> int:
            region = pointer.contents
            sent.extend(ctypes.string_at(region.pixels, region.pitch * region.rect.height))
            return 1

        self.call("add_page", 256, 256, None, None)
        self.call("draw", self.batch, text.encode(), TERMINATED, 0, 0, self.style, None, None)
        self.call("flush", ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, type_of("upload*"))(upload), None, None)
        return bytes(sent)

    def test_markup_has_the_ink_and_the_colour_that_it_names(self) -> None:
        font = DEJAVU_SANS.read_bytes()
        self.call("load_bytes", font, len(font), None, byref(self.style.font))
        self.call("create_markup", CONSTANTS["BRACKETS_BOTH"], byref(self.style.markup))
        texels = self.texels_of("<color=#ff8000>H</color>")
        area = (2 * 202 * 1493 + 734 * 170) / 32 ** 2  # of the font's three rectangles
        self.assertAlmostEqual(sum(texels[3::4]) / 255 / area, 1, delta=0.01)
        self.assertIn(b"\xff\x80\x00\xff" * 20, texels)
        geometry = TYPES["geometry"]()
        self.call("get_geometry", self.batch, geometry)
        self.assertEqual([corner.position.x for corner in geometry.vertices[:geometry.vertex_count]], [6, 42, 42, 6])

    def test_an_emoji_of_a_png_font_has_its_own_colours(self) -> None:
        self.call("load_file", bytes(FONT_DIR / "truetype/noto/NotoColorEmoji.ttf"), None, byref(self.style.font))
        texels = self.texels_of("\N{LARGE GREEN SQUARE}")
        self.assertGreater(sum(texels[1::4]), 1.25 * sum(texels[0::4]))

    def test_every_function_refuses_a_null_cache_and_survives_zeros(self) -> None:
        for name, function in FUNCTIONS.items():
            if function.restype is not TYPES["status"]:
                continue
            zeros = [kind() for kind in function.argtypes[1:]]
            with self.subTest(name):
                self.assertEqual(function(None, *zeros), CONSTANTS["INVALID_VALUE"])
                if name not in ("destroy", "end_frame", "invalidate", "set_budget", "set_frames_in_flight"):
                    self.assertNotEqual(function(self.cache, *zeros), CONSTANTS["OK"])

    def test_each_status_is_named_as_in_the_header(self) -> None:
        for name, value in list(CONSTANTS.items())[:CONSTANTS["BACKEND_FAILED"] + 1]:
            self.assertEqual(FUNCTIONS["status_name"](value).decode(), name.lower())

    def test_the_version_is_the_projects(self) -> None:
        stated = subprocess.run([sys.executable, ROOT / "packaging/version.py"], check=True, capture_output=True).stdout
        self.assertEqual(FUNCTIONS["version"](), stated.strip())

    def test_the_manuals_python_prints_the_fonts_advance(self) -> None:
        program, = blocks_of_manual("python")
        printed = subprocess.run([sys.executable, "-c", program, DEJAVU_SANS], check=True, capture_output=True).stdout
        self.assertEqual(float(printed), 2 * 1540 * 64 / 2048)

    def test_the_manuals_c_is_from_the_example(self) -> None:
        example = (ROOT / "examples/hello.c").read_text().replace("\n    ", "\n")
        self.assertEqual([block in example for block in blocks_of_manual("c")], [True, True])
