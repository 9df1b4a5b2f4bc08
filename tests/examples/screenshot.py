"""Runs a windowed example for a few frames, and fails unless its screenshot shows antialiased ink.

Usage: screenshot.py PROGRAM FONT OUT.png
"""
import struct
import subprocess
import sys
import zlib
from pathlib import Path

FRAMES = 10


def filtered_rows(png: bytes) -> bytes:
    compressed = b""
    at = 8
    while at < len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            compressed += png[at + 8:at + 8 + length]
        at += length + 12
    return zlib.decompress(compressed)


def main(program: str, font: str, out: str) -> None:
    Path(out).unlink(missing_ok=True)
    subprocess.run([program, font, str(FRAMES), out], check=True)
    # Flat areas and solid boxes give a handful of byte values under any PNG filter; the edges of text give most.
    levels = len(set(filtered_rows(Path(out).read_bytes())))
    if levels < 100:
        sys.exit(f"{out} holds only {levels} different byte values, so it shows no text")


if __name__ == "__main__":
    main(*sys.argv[1:])
