"""Runs a windowed example for a few frames, and fails unless its screenshot shows antialiased ink.

Usage: screenshot.py PROGRAM FONT OUT.png
"""
import subprocess
import sys
from pathlib import Path

from PIL import Image

FRAMES = 10


def main(program: str, font: str, out: str) -> None:
    Path(out).unlink(missing_ok=True)
    subprocess.run([program, font, str(FRAMES), out], check=True)
    # Flat areas and solid boxes give a handful of greys, and the edges of text give most of them.
    levels = len(Image.open(out).convert("L").getcolors())
    if levels < 100:
        sys.exit(f"{out} holds only {levels} different greys, so it shows no text")


if __name__ == "__main__":
    main(*sys.argv[1:])
