"""Opening pages, and checking and correcting their steps."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QLabel, QLineEdit

from tests.gui.driver import LEFT, middle
from tests.helpers import NAMES, page, save
from tests.pdf_files import flate_image, pdf_bytes, scanned_sheet
from tests.scan_forms import FORMS
from writerid_gui.features.paragraph.views import VIEWS
from writerid_gui.preprocess.kinds import Kind
from writerid_gui.preprocess.steps import STEPS
from writerid_gui.ui import steps_view


def ink_count(examiner):
    return examiner.reading.ink.mask.sum()


def test_every_step_is_shown_in_every_mode_with_the_view_kept(examiner):
    canvas = examiner.steps.canvas
    canvas.zoom_by(2.5, QPointF(400, 200))
    zoom, centre = canvas.zoom, canvas.centre
    for info in STEPS.values():
        assert len(examiner.step(info.title).steps.canvas.pictures) == 1
        assert canvas.zoom == zoom
        assert (canvas.centre - centre).manhattanLength() < 6
    assert examiner.bench.inspector.steps["ink"][0].image is examiner.reading.ink.mask
    examiner.step("Thinning").steps.mode.setCurrentText(steps_view.MODES[1])
    assert len(canvas.pictures) == 2
    assert not examiner.window.grab().isNull()


def test_a_setting_updates_later_steps_is_flagged_and_undoes(examiner):
    before = ink_count(examiner.command("Identify"))
    control = examiner.step("Binarize").steps.controls.controls["threshold_shift"]
    for value in (10, 20, 60):
        control.setValue(value)
    assert examiner.candidates == []  # the superseded result is gone at once
    assert ink_count(examiner.wait()) > 1.1 * before
    assert examiner.candidates[0][1] == f"⚠ {NAMES[1]}"
    assert "different settings" in examiner.window.candidates.details.toPlainText()
    examiner.command("Undo").command("Undo").command("Undo")
    assert (ink_count(examiner), control.value()) == (before, 0)


def test_regions_and_masks_change_the_ink_and_are_saved_with_the_page(examiner, questioned):
    whole, canvas = ink_count(examiner), examiner.steps.canvas
    examiner.press("Region", examiner.steps).drag(canvas, (10, 10), (1000, 600))
    in_region = ink_count(examiner)
    examiner.press("Mask", examiner.steps).drag(canvas, (20, 20), (500, 300))
    masked = ink_count(examiner)
    assert masked < 0.9 * in_region < 0.7 * whole
    assert ink_count(examiner.command("Close page").open_scans(questioned)) == masked
    examiner.press("Select", examiner.steps).click(canvas, (200, 150)).press(
        "Delete", examiner.steps
    )
    assert ink_count(examiner) == in_region


def test_boxes_are_merged_split_moved_added_and_deleted(examiner):
    steps, canvas, count = examiner.steps, examiner.steps.canvas, len(examiner.words)
    first, second = examiner.words[:2]
    examiner.select_words(0, 1).press("Merge", steps)
    assert (len(examiner.words), examiner.words[0][::2]) == (count - 1, (first[0], second[2]))
    examiner.press("Split", steps).click(canvas, ((first[2] + second[0]) / 2, middle(first)[1]))
    assert len(examiner.words) == count
    examiner.press("Add", steps).drag(canvas, (20, 10), (80, 50))
    assert examiner.words[-1] == pytest.approx((20, 10, 80, 50), abs=4)
    x, y = middle(box := examiner.words[4])
    examiner.press("Select", steps).click(canvas, (x, y)).drag(canvas, (x, y), (x + 30, y))
    assert examiner.wait().words[4] == pytest.approx(
        (box[0] + 30, box[1], box[2] + 30, box[3]), abs=4
    )
    before = ink_count(examiner)
    examiner.click(canvas, middle(examiner.words[6])).press("Delete", steps)
    assert (len(examiner.words), ink_count(examiner) < before) == (count, True)
    assert ink_count(examiner.command("Undo")) == before


def test_the_examiner_sets_the_resolution(examiner):
    width = examiner.reading.ink.mask.shape[1]
    examiner.steps.controls.controls["dpi"].setValue(600)
    assert examiner.wait().reading.ink.dpi_source == "examiner"
    assert examiner.reading.ink.mask.shape[1] == pytest.approx(width / 2, abs=40)


def test_filters_of_every_family_are_shown(examiner):
    view = examiner.space.show_tab("Filters")
    for name in ("Gabor 90°", "XGabor 256 px 3:1", *{f: n for n, f in VIEWS.items()}.values()):
        view.show_filter(name)
        assert examiner.wait() and view.response.name == name
        assert view.response.high > 0
        assert bool(view.response.fit) == name.startswith(("Wavelet", "Contourlet"))


def test_scans_arrive_by_drop_and_by_paste(examiner, tmp_path):
    dropped, offer = save(page(2, 3), tmp_path / "dropped.png"), QMimeData()
    offer.setUrls([QUrl.fromLocalFile(dropped)])
    event = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, offer, LEFT, Qt.KeyboardModifier.NoModifier
    )
    examiner.window.dropEvent(event)
    assert examiner.wait().command("Identify").candidates[0][1] == NAMES[2]
    QGuiApplication.clipboard().setImage(QImage(str(save(page(3, 3), tmp_path / "pasted.png"))))
    assert examiner.command("Paste scan").command("Identify").candidates[0][1] == NAMES[3]
    assert examiner.reading.ink.dpi_source == "estimated"
    QGuiApplication.clipboard().clear()
    assert "no image or file" in examiner.command("Paste scan").messages


def test_a_password_is_asked_for_until_it_is_right(examiner, tmp_path):
    pixels = page(2, 3).pixels
    sheet = scanned_sheet(pixels.shape, 300, flate_image(pixels))
    (tmp_path / "locked.pdf").write_bytes(pdf_bytes(sheet, password="sesame"))
    examiner.open_scans(tmp_path / "locked.pdf").dialog.findChild(QLineEdit).setText("barley")
    assert "wrong" in examiner.press("Open").dialog.findChild(QLabel).text()
    examiner.dialog.findChild(QLineEdit).setText("sesame")
    assert examiner.press("Open").command("Identify").candidates[0][1] == NAMES[2]


def test_a_bad_file_is_named_and_every_page_of_the_rest_opens(examiner, tmp_path):
    (tmp_path / "<b>bad.png").write_bytes(b"no image")
    two_pages = next(make for name, make in FORMS.items() if name.endswith("blank-back"))
    examiner.open_scans(tmp_path / "<b>bad.png", two_pages(page(0, 3), tmp_path))
    assert "<b>bad.png" in examiner.messages
    assert examiner.command("Identify").candidates[0][1] == NAMES[0]
    examiner.window.pages.setCurrentRow(2)
    assert examiner.wait().command("Identify").candidates == []
    assert "blank" in examiner.window.candidates.alert.text()
    assert "blank" in examiner.steps.alert.text()
    examiner.window.pages.setCurrentRow(1)
    assert not examiner.wait().steps.alert.text()


def test_what_was_taken_out_is_shown_by_kind_and_the_brushes_correct_it(examiner, tmp_path):
    pixels = page(2, 3).pixels.copy()
    pixels[40:43] = 0
    ruled = save(replace(page(2, 3), pixels=pixels), tmp_path / "ruled.png")
    steps = examiner.open_scans(ruled).step("Taken out").steps
    clean, layers, legend = ink_count(examiner), len(steps.canvas.pictures), steps.legend.switches
    assert legend[Kind.RULING].isEnabled() and not legend[Kind.STAMP].isEnabled()
    legend[Kind.RULING].click()
    assert len(steps.canvas.pictures) == layers - 1
    assert not steps.editor.tools["keep_colour"].isEnabled()  # the page is grey

    examiner.press("Restore ink", steps).drag(steps.canvas, (200, 41), (1200, 41))
    restored = ink_count(examiner)
    assert restored > clean + 2000
    examiner.press("Remove ink", steps).drag(steps.canvas, (100, 300), (1500, 350))
    removed = ink_count(examiner)
    assert removed < restored and legend[Kind.BY_EXAMINER].isEnabled()
    assert ink_count(examiner.command("Undo")) == restored
    assert ink_count(examiner.command("Redo").command("Close page").open_scans(ruled)) == removed


def test_an_ink_is_picked_by_its_colour_and_undone(examiner, tmp_path):
    pixels = np.dstack([page(2, 3).pixels] * 3)
    pixels[:, 900:, 2] = 240
    y, x = np.unravel_index(pixels[:, 1000:, 0].argmin(), pixels[:, 1000:, 0].shape)
    examiner.open_scans(save(replace(page(2, 3), pixels=pixels), tmp_path / "two inks.png"))
    whole = ink_count(examiner)
    blue = ink_count(examiner.keys("K").click(examiner.steps.canvas, (x + 1000, y)))
    assert examiner.steps.current == "taken_out"
    assert ink_count(examiner.command("Undo")) == whole
    black = ink_count(examiner.keys("X").click(examiner.steps.canvas, (x + 1000, y)))
    assert min(blue, black) > 0.2 * whole
    assert blue + black == pytest.approx(whole, rel=0.05)
