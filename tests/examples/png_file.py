"""Reads and writes 8-bit PNG files, by the PNG specification."""
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

SIGNATURE = b"\x89PNG\r\n\x1a\n"
Pixel = tuple[int, ...]


@dataclass(frozen=True)
class Png:
    width: int
    height: int
    channels: int
    data: bytes

    def pixel(self, x: int, y: int) -> Pixel:
        at = (y * self.width + x) * self.channels
        return tuple(self.data[at:at + self.channels])

    def alphas(self) -> bytes:
        return self.data[self.channels - 1::self.channels]

    def ink(self) -> dict[tuple[int, int], Pixel]:
        """Each pixel that is not transparent, by its place."""
        places = ((index % self.width, index // self.width) for index, alpha in enumerate(self.alphas()) if alpha)
        return {place: self.pixel(*place) for place in places}


def predict(kind: int, left: int, above: int, corner: int) -> int:
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    return min((left, above, corner), key=lambda value: abs(left + above - corner - value))


def read_png(path: Path) -> Png:
    file = path.read_bytes()
    assert file.startswith(SIGNATURE)
    chunks: dict[bytes, bytes] = {}
    at = len(SIGNATURE)
    while at < len(file):
        length, name = struct.unpack_from(">I4s", file, at)
        chunks[name] = chunks.get(name, b"") + file[at + 8:at + 8 + length]
        at += length + 12
    width, height, depth, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    assert depth == 8 and width > 0 and height > 0 and b"IEND" in chunks
    channels = {0: 1, 6: 4}[colour_type]
    filtered = zlib.decompress(chunks[b"IDAT"])
    pitch = width * channels
    rows = [bytearray(channels + pitch)]  # a row of zeros above, and a pixel of zeros before each row
    for start in range(0, len(filtered), pitch + 1):
        above, row = rows[-1], bytearray(channels) + filtered[start + 1:start + 1 + pitch]
        for i in range(channels, len(row)) if filtered[start] else ():
            row[i] = (row[i] + predict(filtered[start], row[i - channels], above[i], above[i - channels])) & 255
        rows.append(row)
    return Png(width, height, channels, b"".join(row[channels:] for row in rows[1:]))


def write_png(path: Path, width: int, height: int, rgba_at: Callable[[int, int], Pixel]) -> None:
    def chunk(name: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    rows = b"".join(b"\0" + b"".join(bytes(rgba_at(x, y)) for x in range(width)) for y in range(height))
    path.write_bytes(SIGNATURE + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)) +
                     chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
