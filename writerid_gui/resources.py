"""Finds the files that ship with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def resource(name: str) -> Path:
    """The path of a file under resources/, or of `docs` or `docs/...`, installed or checked out."""
    installed = _PACKAGE / "shipped"
    if installed.is_dir():
        return installed / name
    is_manual = Path(name).parts[:1] == ("docs",)
    return _PACKAGE.parent / ("" if is_manual else "resources") / name
