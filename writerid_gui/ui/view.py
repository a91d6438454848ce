"""The base of the tabs that do work only while they can be seen."""

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from writerid_gui.ui.bench import Bench


class View(QWidget):
    """`refresh` runs after any of `signals`: at once if visible, or else when next shown."""

    def __init__(self, bench: Bench, *signals: SignalInstance) -> None:
        super().__init__()
        self.bench, self._is_stale = bench, True
        for signal in signals:
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self) -> None:
        self._is_stale = not self.isVisible()
        if not self._is_stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self.invalidate()
