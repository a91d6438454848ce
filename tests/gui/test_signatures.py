"""Signatures through the window."""

from dataclasses import replace

import numpy as np
import pytest

from tests.gui.driver import cells, middle
from tests.helpers import page, save
from writerid_gui.synthetic.signatures import simulate_signature, trace_signature, write_signature

YEARS = ("2019", "2011", "2024", "2015")


@pytest.fixture
def signatory(open_window, tmp_path):
    """The window on one writer, whose signatures were enrolled with no level given."""
    examiner = open_window(tmp_path / "signatures.writerid")
    dialog = examiner.command("enroll").dialog
    dialog.name.setText("Ada")
    for number, year in enumerate(YEARS):
        examiner.pick(save(write_signature(1, number), tmp_path / f"{year}.png")).press(
            "Add scans…"
        )
        examiner.choose(dialog.pages, dialog.pending[-1])
        dialog.provenance.texts["date"].setText(year)
    assert {each.writing.level.name for each in dialog.pending} == {"signature"}
    return examiner.press("Enroll")


def test_a_signature_sits_among_the_known_ones_by_date_and_a_simulation_falls_outside(
    signatory, tmp_path
):
    pages = write_signature(1, 9), simulate_signature(1, 0)
    signatory.add_scans(*(save(each, tmp_path / f"q{n}.png") for n, each in enumerate(pages)))
    view, found = signatory.command("identify").view("measure").signature, []
    for item in ("Q1", "Q2"):
        study = signatory.choose_item(item) and view.sheet.study
        found.append(
            (
                signatory.session.candidate.strength.log10_lr,
                study.outside.sum() / study.questioned.mask.sum(),
            )
        )
    assert found[0][0] > 0 > found[1][0] and found[0][1] < found[1][1]
    assert [each.date for each in study.known] == sorted(YEARS)
    assert "simulation" in signatory.desk.candidates.ratios.text()
    assert {"Width", "Slant", "Pen lifts"} <= {row[0] for row in cells(view.table)}
    assert not view.overlay.superimpose and not view.grab().isNull()
    assert signatory.view("alignment").rows.links


def test_a_tracing_gets_no_ratio_and_is_shown_over_its_model(signatory, tmp_path):
    signatory.add_scans(save(trace_signature(1, 2), tmp_path / "traced.png")).command("identify")
    view = signatory.view("measure").signature
    assert signatory.session.candidate.strength.log10_lr is None
    assert view.overlay.superimpose and YEARS[2] in view.choosers[1].currentText()


def test_the_signature_of_a_letter_is_offered_as_an_item_and_can_be_redrawn(signatory, tmp_path):
    body, signed = page(1, 3), write_signature(1, 9).pixels
    foot = np.full((len(signed) + 700, body.pixels.shape[1]), signed.max())
    foot[150:, 600:][: len(signed), : signed.shape[1]] = signed
    letter = replace(body, pixels=np.vstack([body.pixels, foot]))
    signatory.add_scans(save(letter, tmp_path / "letter.png")).steps.signatures.trigger()
    dialog, top = signatory.wait().dialog, len(body.pixels) + 150
    assert middle(dialog.boxes[0]) == pytest.approx(
        (600 + signed.shape[1] / 2, top + len(signed) / 2), abs=40
    )
    signatory.drag(dialog.canvas, (560, top - 40), (640 + signed.shape[1], top + len(signed) + 40))
    item = signatory.press("Make items").command("identify").session.item
    assert (item.label, item.level) == ("Q1b", "signature")
    assert item.parts[0].setup.edits.region[:2] == pytest.approx((560, top - 40), abs=6)
    assert signatory.session.candidate.strength.log10_lr > 0


def test_validation_sets_simulations_against_genuine_signatures(open_window, tmp_path):
    for writer in (1, 2):
        for number in range(3):
            save(
                write_signature(writer, number),
                tmp_path / "signers" / str(writer) / f"{number}.png",
            )
        save(simulate_signature(writer, 0), tmp_path / "signers" / str(writer) / "simulated.png")
    examiner = open_window(tmp_path / "new.writerid").command("validate").pick(tmp_path / "signers")
    dialog = examiner.dialog
    dialog.source.activated.emit(1)
    dialog.level.setCurrentText("signature")
    examiner.press("Run validation")
    assert [row[2] for row in cells(dialog.results.simulations)] == ["2"]


def test_of_two_signers_the_one_picked_is_shown_and_the_other_can_be_taken(signatory, tmp_path):
    sheet = np.full((2400, 1800), 255, np.uint8)
    for writer, top in ((1, 900), (4, 1600)):
        signed = write_signature(writer, 9).pixels
        sheet[top:, 500:][: len(signed), : signed.shape[1]] = np.where(signed < 200, signed, 255)
    dialog = signatory.command("enroll").dialog
    dialog.level.setCurrentText("signature")
    signatory.pick(save(replace(page(1), pixels=sheet), tmp_path / "two.png")).press("Add scans…")
    assert "another signature" in dialog.steps.canvas.alert
    dialog.steps.signatures.trigger()
    offer = signatory.wait().dialog
    offer.list.ticked.emit(0)
    offer.list.ticked.emit(1)
    signatory.press("Take these")
    assert [each.writing.setup.edits.region for each in dialog.pending] == [offer.boxes[1]]
    dialog.done(0)
