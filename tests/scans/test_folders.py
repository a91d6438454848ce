import os
import unicodedata

import numpy as np
import pytest

from tests.scan_forms import encode
from writerid_gui.scans.folders import find_scans, find_writers
from writerid_gui.scans.scan import ScanError, load_scan

PNG = encode(np.zeros((2, 2), np.uint8), "PNG")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def found(folder):
    return [path.relative_to(folder).as_posix() for path in find_scans(folder)]


def test_scans_come_in_natural_order(tmp_path):
    names = ["box 2/z.png", "box 10/a.png", "p.png", "p1.png", "P2.PNG", "p10.png"]
    fill(tmp_path, dict.fromkeys(reversed(names), PNG))
    assert found(tmp_path) == names


def test_clutter_is_passed_over(tmp_path):
    hidden = ["._a.png", ".cache/a.png", "__MACOSX/a.png", "@eaDir/a.png"]
    fill(tmp_path, dict.fromkeys([*hidden, "a.png"], PNG))
    notes = {"notes.txt": b"BMW seen outside, P1 P2", "README": b"", "list.docx": b"PK\3\4 %PDF-1"}
    fill(tmp_path, {"Thumbs.db": b"\xd0\xcf\x11\xe0", ".DS_Store": b"\0", **notes})
    assert found(tmp_path) == ["a.png"]


def test_scans_are_found_by_content_and_broken_ones_by_name(tmp_path):
    files = {
        "a": PNG,
        "b.txt": PNG,
        "c.001": b"%PDF-1.4",
        "d.jpg": b"",
        "e.TIF": b"?",
        "f.psd": b"",
    }
    fill(tmp_path, files)
    assert found(tmp_path) == list(files)


@posix_only
def test_links_are_followed_once_and_pipes_are_not_opened(tmp_path):
    fill(tmp_path, {"elsewhere/a.png": PNG, "case/b.png": PNG})
    case = tmp_path / "case"
    (case / "circle").symlink_to(case)
    (case / "linked").symlink_to(tmp_path / "elsewhere")
    (case / "lost.png").symlink_to(tmp_path / "gone")
    os.mkfifo(case / "pipe")
    assert found(case) == ["b.png", "linked/a.png", "lost.png"]
    with pytest.raises(ScanError, match="pipe: it is not an ordinary file"):
        load_scan(case / "pipe")


def test_writers_are_the_folders_that_hold_scans(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Zoé M")
    names = [f"{decomposed}/1.png", f"{decomposed}/old/2.png", "رحیمی/1.png", "குமார்/1.png"]
    fill(tmp_path, dict.fromkeys([*names, "loose.png", ".git/1.png"], PNG) | {"none/a.txt": b"a"})
    counts = {name: len(scans) for name, scans in find_writers(tmp_path).items()}
    assert counts == {"Zoé M": 2, "رحیمی": 1, "குமார்": 1}


@pytest.mark.parametrize("find", [find_scans, find_writers])
def test_a_missing_folder_is_named(find, tmp_path):
    with pytest.raises(ScanError, match="absent: the folder cannot be read"):
        find(tmp_path / "absent")
