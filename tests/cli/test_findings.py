"""What WriterID finds a writing to be, and the ratios that follow."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.helpers import NAMES, in_format_2, page, save, writerid
from writerid_gui.casework.known.library import Library
from writerid_gui.library import preferences
from writerid_gui.model.file import shipped_model
from writerid_gui.synthetic.alterations import ALTERATIONS
from writerid_gui.synthetic.writers import write_page


@pytest.mark.parametrize("name", ["fax", "marker", "dot-grid", "stamp", "form", "first-words"])
def test_strangers_who_share_a_nuisance_get_no_support(tmp_path, name):
    altered = [ALTERATIONS[name](page(each), np.random.default_rng(each)) for each in range(3)]
    scans = [save(each, tmp_path / f"{number}.png") for number, each in enumerate(altered)]
    for known in scans[1:]:
        (line,) = writerid("compare", scans[0], known, "--json").lines
        assert "copy" not in (line["message"] or "")
        assert (line["candidates"][0]["log10_lr"] or 0) < 1


def test_another_script_is_found_and_the_examiner_can_overrule_it(known, tmp_path):
    greek = save(write_page(1, script="Greek"), tmp_path / "greek.png")
    (line,) = writerid("compare", greek, known / NAMES[1], "--json").lines
    assert line["findings"][0].items() >= {"kind": "text", "script": "Greek"}.items()
    assert (line["none_of_these"], line["candidates"][0]["log10_lr"]) == (None, None)
    assert "Greek against Latin" in line["candidates"][0]["flags"][0]
    overruled = writerid("compare", greek, known / NAMES[1], "--json", "--script", "latin")
    assert overruled.first["log10_lr"] is not None
    assert "Latin script (set by the examiner)" in overruled.lines[0]["notes"][0]


def test_nobody_is_put_forward_for_two_writings_over_each_other(library, tmp_path):
    front, back = page(0, 4), page(2, 5).pixels[:, ::-1]
    both = np.minimum(front.pixels, cv2.resize(back, front.pixels.shape[::-1]))
    mixed = save(replace(front, pixels=both), tmp_path / "mixed.png")
    (line,) = writerid("identify", library, mixed, "--json").lines
    assert line["message"].startswith("No writer is put forward.")
    assert {each["log10_lr"] for each in line["candidates"]} == {None}
    (line,) = writerid("identify", library, mixed, "--json", "--kind", "text").lines
    assert "put forward" not in (line["message"] or "")


def test_a_lone_name_is_taken_for_a_signature_on_any_page(library, questioned, tmp_path):
    name = save(page(1, 4, words=3), tmp_path / "name.png")
    alone = writerid("identify", library, name, "--json").first
    assert (alone["log10_lr"], "a signature" in alone["flags"][0]) == (None, True)
    assert writerid("identify", library, name, "--json", "--kind", "text").first["log10_lr"]
    (line,) = writerid("identify", library, questioned, name, "--json", "--together").lines
    assert [each["kind"] for each in line["findings"]] == ["text", "signature"]
    assert "name.png: Taken as signature. It is left out of the ranking." in line["notes"]
    assert line["candidates"][0]["log10_lr"] > 1


def test_a_library_with_a_format_2_model_ranks_and_asks_for_recalibration(library, questioned):
    with Library(library).open() as opened:
        preferences.put(opened, preferences.MODEL, in_format_2(shipped_model()), "our model")
    ran = writerid("identify", library, questioned, "--json")
    assert (ran.first["writer"], ran.first["log10_lr"]) == (NAMES[1], None)
    assert "Recalibrate" in ran.lines[0]["message"]


def test_strangers_who_share_a_nuisance_that_nothing_was_fitted_on_get_no_support(tmp_path):
    def doubled(writer, text):
        """As from a carbon that slipped."""
        pixels = page(writer, text).pixels
        twice = np.minimum(pixels, np.roll(pixels, (5, 7), (0, 1)))
        return save(replace(page(writer, text), pixels=twice), tmp_path / f"{writer}-{text}.png")

    for stranger in (0, 2, 3):
        ran = writerid("compare", doubled(1, 3), doubled(stranger, 1), "--json")
        assert (ran.first["log10_lr"] or 0) < 1


def test_one_writer_without_a_ratio_does_not_silence_none_of_these(library, tmp_path):
    save(write_page(7, script="Greek"), tmp_path / "more" / "Greek" / "a.png")
    writerid("enroll", library, tmp_path / "more")
    (line,) = writerid("identify", library, save(page(6), tmp_path / "q.png"), "--json").lines
    assert (line["none_of_these"], "1 of them could be given no ratio" in line["message"]) == (
        True,
        True,
    )
    in_latin = save(page(7, 3), tmp_path / "same.png")
    assert writerid("identify", library, in_latin, "--json").lines[0]["none_of_these"] is None
