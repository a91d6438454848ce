"""The window without a mouse."""

import re

import pytest
from PySide6.QtWidgets import QApplication, QMenu, QPlainTextEdit

from tests.gui.driver import cells


def test_a_case_is_worked_by_keyboard_alone(examiner):
    whole, space = examiner.reading.ink.mask.sum(), examiner.space
    examiner.keys("M", "Return", "Right*10", "Down*6", "Return")
    (mask,) = examiner.reading.writing.setup.edits.masks
    assert mask[2] - mask[0] == pytest.approx(120 / examiner.steps.canvas.zoom, abs=2)
    assert examiner.reading.ink.mask.sum() < whole
    examiner.keys("V", "Left*2", "Up*2", "Space", "Ctrl+3", "Del")
    assert examiner.reading.writing.setup.edits.masks == (mask,)  # out of sight, so not deleted
    assert examiner.keys("Ctrl+1", "Del").reading.ink.mask.sum() == whole

    examiner.keys("Ctrl+B", "Ctrl+I", "Ctrl+1", "L", "Return", "Right*5", "Return")
    millimetres = 60 / space.compare.questioned.zoom / 300 * 25.4
    assert float(space.compare.measured.removesuffix(" mm")) == pytest.approx(millimetres, abs=0.5)

    assert "Click a word" in examiner.keys("Ctrl+K").messages
    for _ in range(20):
        if examiner.keys("Down", "Right", "Space").bench.selection[1]:
            break
    examiner.keys("Ctrl+K", "D")
    assert cells(space.chart.grid)[0][2] == "≠ difference"

    examiner.keys("Ctrl+B").dialog.findChild(QPlainTextEdit).setPlainText("A")
    assert "Writer A was" in examiner.press("Record and reveal").messages


def test_tab_goes_round_the_panels_in_order_from_every_view(examiner):
    window = examiner.window
    panels = window.pages, window.writers, window.workspace, window.candidates
    for number in range(1, 8):
        examiner.keys(f"Ctrl+{number}").window.pages.setFocus()
        visited = [0]
        while not (len(visited) > 1 and visited[-1] == 0):
            assert len(visited) < 50
            examiner.qtbot.keyClick(QApplication.focusWidget(), "\t")
            focused = QApplication.focusWidget()
            visited.append(next(n for n, each in enumerate(panels) if each.isAncestorOf(focused)))
        assert visited[:-1] == sorted(visited[:-1])
        assert set(visited) == {0, 1, 2, 3}
    assert examiner.keys("F6*3").window.candidates.table.hasFocus()


def test_every_menu_entry_has_a_mnemonic_and_a_shortcut_of_its_own(open_window, tmp_path):
    bar = open_window(tmp_path / "new.writerid").window.menuBar()
    shortcuts = []
    for menu in (bar, *bar.findChildren(QMenu)):
        entries = [each for each in menu.actions() if each.text()]
        letters = [re.findall("&(.)", each.text().lower()) for each in entries]
        assert all(len(each) == 1 for each in letters), [each.text() for each in entries]
        assert len({each[0] for each in letters}) == len(letters), letters
        shortcuts += [keys.toString() for each in entries for keys in each.shortcuts()]
    assert len(set(shortcuts)) == len(shortcuts) > 30
