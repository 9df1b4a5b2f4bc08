#!/usr/bin/env python3
"""Draws the benchmark's ratios as SVG: tools/dev bench --json | tools/chart.py > docs/images/speed.svg"""
import json
import math
import sys
from typing import Any
from xml.sax.saxutils import escape

LEFT, DOUBLING, ROW, TOP = 200, 70, 20, 16


def x_of(ratio: float) -> float:
    """Bars start at 1, and those of slower rows point left, as far as a half."""
    return LEFT + DOUBLING * math.log2(max(ratio, 0.5))


def text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def chart(ratios: dict[str, float]) -> str:
    bottom = TOP + ROW * len(ratios)
    ticks = [2**power for power in range(math.ceil(math.log2(max([16, *ratios.values()]))) + 1)]
    width, height = round(x_of(ticks[-1])) + 50, bottom + 48
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
             'font-size="13">', f'<rect width="{width}" height="{height}" fill="white"/>']
    for tick in ticks:
        parts += [f'<path d="M{x_of(tick):.0f} {TOP}V{bottom}" stroke="#ddd"/>',
                  text(x_of(tick), bottom + 16, f"{tick}x", "middle")]
    for row, (name, ratio) in enumerate(ratios.items()):
        y = TOP + ROW * row
        parts += [f'<path d="M{LEFT} {y + 11}H{x_of(ratio):.0f}" stroke="#3b7dd8" stroke-width="14"/>',
                  text(LEFT - DOUBLING - 10, y + 16, name, "end"),
                  text(x_of(max(ratio, 1)) + 6, y + 16, f"{ratio:.1f}", "start")]
    parts += [text((LEFT + x_of(ticks[-1])) / 2, bottom + 38, "times as fast as the peer", "middle"), "</svg>"]
    return "\n".join(parts)


def against_peers(rows: dict[str, Any]) -> dict[str, float]:
    """A row that is run in two fonts counts with the lower ratio."""
    ratios: dict[str, float] = {}
    for name_and_font, row in rows.items():
        name = name_and_font.partition(".")[0]
        if row["section"] != "cliffs" and row["ratio"] > 0:
            ratios[name] = min(row["ratio"], ratios.get(name, math.inf))
    return ratios


if __name__ == "__main__":
    print(chart(against_peers(json.load(sys.stdin))))
