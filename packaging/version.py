#!/usr/bin/env python3
"""Prints GLYPHCACHE_VERSION, for Meson, which cannot read a file before project()."""
from pathlib import Path

config = Path(__file__).resolve().parent.parent / "include/glyphcache/api/config.hpp"
print(config.read_text(encoding="utf-8").split('GLYPHCACHE_VERSION "')[1].split('"')[0])
