"""What was taken out of the ink: a colour for each kind, and the legend that names them."""

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QWidget

from writerid_gui.preprocess.kinds import NAMES, Kind, Sorted
from writerid_gui.ui.pictures import Picture, picture
from writerid_gui.ui.widgets import row, tip

Layers = dict[Kind, Picture]

# Mostly Okabe and Ito's colours, which the colour-blind can tell apart. All are paler than the ink.
_LOOKS = {
    Kind.RULING: ("Ruling", "#56b4e9"),
    Kind.PRINT: ("Print", "#009e73"),
    Kind.STAMP: ("Stamps", "#cc79a7"),
    Kind.OTHER: ("Other", "#e69f00"),
    Kind.SPECK: ("Specks", "#0072b2"),
    Kind.BY_EXAMINER: ("By you", "#e3143c"),
}
_SWATCH = 12


def layers(found: Sorted | None, to_page: np.ndarray) -> Layers:
    """A tinted picture of each kind that the page has. This is the engine's work."""
    parts = {kind: found.of(kind) for kind in _LOOKS} if found else {}
    return {
        kind: picture(part.mask, to_page).tinted(QColor(_LOOKS[kind][1]))
        for kind, part in parts.items()
        if part.count
    }


class Legend(QWidget):
    """Each kind can be hidden by its name, so none has to be known by its colour."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.switches = {kind: self._switch(kind) for kind in _LOOKS}
        self.setLayout(row(*self.switches.values(), None))

    def chosen(self, present: Layers) -> list[Picture]:
        """The layers to show. Kinds that the page lacks are greyed out."""
        for kind, switch in self.switches.items():
            switch.setEnabled(kind in present)
        return [layer for kind, layer in present.items() if self.switches[kind].isChecked()]

    def _switch(self, kind: Kind) -> QCheckBox:
        title, colour = _LOOKS[kind]
        swatch = QPixmap(_SWATCH, _SWATCH)
        swatch.fill(QColor(colour))
        switch = QCheckBox(title)
        switch.setIcon(QIcon(swatch))
        switch.setChecked(True)
        switch.setToolTip(tip(f"Show or hide {NAMES[kind]}. The handwriting is black."))
        switch.toggled.connect(self.changed)
        return switch
