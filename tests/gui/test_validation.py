from tests.gui.driver import cells


def test_both_sides_and_the_same_words_get_rows_of_their_own(examiner):
    view = examiner.space.show_tab("Validation")
    assert not view.both_sides.isEnabled()
    view.alteration.setCurrentText("dot-grid")
    view.both_sides.click()
    view.same_words.click()
    examiner.wait().press("Run validation", view)
    conditions = [row[1] for row in cells(view.results.figures)]
    assert conditions == ["none", "dot-grid (both sides)", "first-words (both sides)"]
