from tests.helpers import NAMES, page, save, stacked

BODY, ADDITION = page(1, 3), page(3, 4, lines=2)


def test_hands_are_shown_chosen_merged_and_reassigned(open_window, library, tmp_path):
    will = stacked(BODY, ADDITION)
    app = open_window(library).open_scans(save(will, tmp_path / "will.png")).step("Hands")
    panel, shares = app.steps.hands, app.reading.hands.shares
    assert "left out 1 other hand" in app.steps.found.text()
    assert [text for text, _ in app.steps.editor.labels] == ["1"] * 5 + ["2"] * 2
    assert app.command("Identify").bench.candidate.writer == NAMES[1]

    panel.chosen.setCurrentIndex(1)
    assert app.wait().reading.hands.shares.round(2).tolist() == shares.round(2).tolist()
    assert app.command("Identify").bench.candidate.writer == NAMES[3]

    app.step("Hands")
    panel.merged.setCurrentIndex(1)
    assert app.wait().reading.hands.count == 1

    app.press("Reassign ink", app.steps)
    height, width = will.pixels.shape
    app.drag(app.steps.canvas, (60, len(BODY.pixels)), (width - 20, height - 60))
    assert app.reading.hands.shares.round(2).tolist() == shares.round(2).tolist()

    assert app.press("All one hand", panel).reading.hands.count == 1
    assert app.command("Undo").reading.hands.count == 2
    assert app.press("Automatic", panel).reading.writing.setup.edits.hands is None


def test_the_examiner_overrules_what_the_writing_is(open_window, library, questioned):
    app = open_window(library).open_scans(questioned).step("Original")
    assert app.steps.found.text().startswith("Taken as text")
    app.steps.controls.controls["kind"].setCurrentText("font")
    assert "font (set by the examiner)" in app.wait().steps.found.text()
    assert "a font" in app.command("Identify").bench.candidate.strength.reason
