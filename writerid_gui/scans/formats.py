"""Tells a file's format from its first bytes."""

import re
import struct

HEAD_BYTES = 1024

# The names are Pillow's, where Pillow reads the format.
_SIGNATURES = {
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "JPEG": rb"\xff\xd8\xff",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF.{4}WEBP",
    "JPEG2000": rb"\0\0\0\x0cjP  \r\n\x87\n|\xff\x4f\xff\x51",
    "AVIF": rb".{4}ftypavi[fs]",
    "HEIF": rb".{4}ftyp(hei[cxms]|hev[cxms]|m[is]f1)",
    "PPM": rb"P[1-6]\s+(#[^\n]*\n\s*)*\d+\s+\d+\s",
    "PDF": rb"(?!PK).*%PDF-\d",  # readers allow other bytes first, but an archive is no PDF
}


def format_of(data: bytes) -> str | None:
    head = data[:HEAD_BYTES]
    matches = (name for name, start in _SIGNATURES.items() if re.match(start, head, re.DOTALL))
    return next(matches, None)


def webp_size(data: bytes) -> tuple[int, int]:
    """Width and height from the header, since merely opening a WebP reserves its canvas."""
    if data[12:16] == b"VP8 ":
        width, height = struct.unpack_from("<HH", data, 26)
        return width % 2**14, height % 2**14
    start, bits = (21, 14) if data[12:16] == b"VP8L" else (24, 24)
    sides = int.from_bytes(data[start : start + 6], "little")
    return sides % 2**bits + 1, (sides >> bits) % 2**bits + 1
