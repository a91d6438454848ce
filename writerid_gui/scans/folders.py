"""Finds the scans, and the writers, in a folder."""

from pathlib import Path


def find_scans(folder: str | Path) -> list[Path]:
    return sorted(p for p in Path(folder).rglob("*") if p.is_file() and p.name[0] != ".")


def find_writers(folder: str | Path) -> dict[str, list[Path]]:
    return {p.name: find_scans(p) for p in sorted(Path(folder).iterdir()) if p.is_dir()}
