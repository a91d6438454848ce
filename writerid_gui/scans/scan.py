"""A scan's bytes, and the pages that they hold."""

import hashlib
import io
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from writerid_gui.errors import WriterIdError
from writerid_gui.scans.page import Page


class ScanError(WriterIdError):
    """A scan cannot be read; the message names the file and the cause."""


class PasswordNeeded(ScanError):
    """The scan is an encrypted PDF, and the password is absent or wrong."""


@dataclass(frozen=True)
class Scan:
    name: str
    data: bytes = field(repr=False)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def load_scan(path: str | Path) -> Scan:
    path = Path(path)
    try:
        return Scan(path.name, path.read_bytes())
    except OSError as error:
        raise ScanError(f"{path.name}: {error.strerror}") from error


def count_pages(scan: Scan, password: str | None = None) -> int:
    try:
        return getattr(Image.open(io.BytesIO(scan.data)), "n_frames", 1)
    except OSError as error:
        raise ScanError(f"{scan.name}: not an image") from error


def read_page(scan: Scan, number: int = 1, password: str | None = None) -> Page:
    try:
        image = Image.open(io.BytesIO(scan.data))
        image.seek(number - 1)
        pixels = np.asarray(image.convert("RGB" if image.mode == "RGB" else "L"))
    except OSError as error:
        raise ScanError(f"{scan.name}: not an image, or damaged") from error
    dpi = round(float(image.info.get("dpi", (0, 0))[0]))
    return Page(pixels, dpi, "file") if dpi > 96 else Page(pixels)
