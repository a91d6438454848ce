"""The Hands step: a colour and a number for each hand, and the controls that correct them."""

from dataclasses import replace
from itertools import cycle

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QComboBox, QWidget

from writerid_gui.casework.hands import Hands, with_assigned, with_chosen, with_merged
from writerid_gui.casework.writing import Reading
from writerid_gui.preprocess.settings import Box, Edits
from writerid_gui.ui.pictures import Picture, picture
from writerid_gui.ui.widgets import button, column, combo, quietly, row, tool

# Okabe and Ito's colours, which the colour-blind can tell apart. The analysed hand is black.
_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_MOST_HANDS = 50


def other_hands(reading: Reading) -> list[Picture]:
    """A tinted picture of each hand that is left out. This is the engine's work."""
    hands, chosen = reading.hands, reading.writing.setup.edits.hand
    hands.boxes  # noqa: B018  # the window numbers them, so they are found here
    return [
        picture(hands.mask(hand), hands.ink.to_page).tinted(QColor(colour))
        for hand, colour in zip(range(hands.count), cycle(_COLOURS))
        if hand != chosen
    ]


class HandsPanel(QWidget):
    edited = Signal(object, str)

    def __init__(self, reassign: QAction) -> None:
        super().__init__()
        self._hands: Hands | None = None
        self._edits = Edits()
        self.chosen = combo((), "The hand to analyse. It is shown in black.", self._choose)
        self.merged = combo((), "Join another hand to the one that is analysed.", self._merge)
        self.target = combo((), "The hand that gets the ink that you drag over.")
        self._one = button("All one hand", lambda: self._divide((), "Make all one hand"))
        self._automatic = button("Automatic", lambda: self._divide(None, "Find the hands"))
        for each in (self.chosen, self.merged, self.target):
            each.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setLayout(
            column(
                row("Analyse", self.chosen, self.merged, self._one, None),
                row(tool(reassign), "to", self.target, self._automatic, None),
            )
        )

    def show_reading(self, reading: Reading | None) -> None:
        """With None, while the page is being read, nothing can be changed."""
        self._hands = reading.hands if reading and not reading.hands.ink.problem else None
        if not reading or not self._hands:
            return
        self._edits, count = reading.writing.setup.edits, self._hands.count
        names = [f"hand {n} ({share:.0%})" for n, share in enumerate(self._hands.shares, 1)]
        others = {name: hand for hand, name in enumerate(names) if hand != self._edits.hand}
        targets = {name: hand for hand, name in enumerate(names)}
        target = self.target.currentData()
        _fill(self.chosen, targets, self._edits.hand)
        _fill(self.merged, {"Merge with…": -1} | others, -1)
        new = {"a new hand": count} if count < _MOST_HANDS else {}
        _fill(self.target, new | targets, count if target is None else target)
        for each in (self.chosen, self.merged, self._one):
            each.setEnabled(count > 1)
        self._automatic.setEnabled(self._edits.hands is not None)

    def assign(self, box: Box) -> None:
        if self._hands:
            edits = with_assigned(self._edits, self._hands, box, self.target.currentData())
            self.edited.emit(edits, "Reassign ink")

    def _choose(self) -> None:
        if self._hands:
            edits = with_chosen(self._edits, self._hands, self.chosen.currentData())
            self.edited.emit(edits, "Choose hand")

    def _merge(self) -> None:
        if self._hands and (other := self.merged.currentData()) >= 0:
            edits = with_merged(self._edits, self._hands, self._edits.hand, other)
            self.edited.emit(edits, "Merge hands")

    def _divide(self, hands: tuple[()] | None, text: str) -> None:
        if self._hands:
            self.edited.emit(replace(self._edits, hands=hands, hand=0), text)


def _fill(box: QComboBox, items: dict[str, int], current: int) -> None:
    with quietly(box):
        box.clear()
        for text, value in items.items():
            box.addItem(text, value)
        box.setCurrentIndex(max(box.findData(current), 0))
