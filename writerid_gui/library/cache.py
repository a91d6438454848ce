"""Stored features. They can always be computed again from the originals."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from writerid_gui.library.file import Library, transaction


class Features(NamedTuple):
    """`stamp` names the extractor version and the model that made `data`."""

    kind: str
    stamp: str
    data: bytes


def put(library: Library, sample: int, features: Features) -> None:
    library.execute(
        "INSERT OR REPLACE INTO features (sample, kind, stamp, data, checksum)"
        " VALUES (?, ?, ?, ?, ?)",
        (sample, *features, zlib.crc32(features.data)),
    )


def refresh(library: Library, sample: int, setup: str, features: Features) -> None:
    """Store recomputed features, unless the sample changed meanwhile or the file is read-only."""
    try:
        with transaction(library):
            query = "SELECT 1 FROM samples WHERE id = ? AND setup = ?"
            if library.execute(query, (sample, setup)).fetchone():
                put(library, sample, features)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY:
            raise


def current(library: Library, kind: str, stamp: str) -> Iterator[tuple[int, bytes]]:
    """Each sample's features of this kind, where they are up to date and intact."""
    query = "SELECT sample, data, checksum FROM features WHERE kind = ? AND stamp = ?"
    for sample, data, checksum in library.execute(query, (kind, stamp)):
        if isinstance(data, bytes) and zlib.crc32(data) == checksum:
            yield sample, data


def of_sample(library: Library, sample: int, kind: str, stamp: str) -> bytes | None:
    query = "SELECT data, checksum FROM features WHERE sample = ? AND kind = ? AND stamp = ?"
    row = library.execute(query, (sample, kind, stamp)).fetchone()
    return row[0] if row and zlib.crc32(row[0]) == row[1] else None
