"""Messages above the page. They never block the window."""

from PySide6.QtWidgets import QWidget

from writerid_gui.ui.reader import show_text
from writerid_gui.ui.widgets import REMARK, Banner, button, column, row

_LONGEST = 320


class MessageBar(QWidget):
    """A remark lasts until the examiner's next command. Warnings stay until they are dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.warnings: list[str] = []
        self.remark, self._warning = Banner(REMARK), Banner()
        self._all = button("", lambda: show_text(self, "Messages", "\n\n".join(self.warnings)))
        layout = row(column(self.remark, self._warning), self._all, button("Dismiss", self.dismiss))
        layout.setStretch(0, 1)
        layout.setContentsMargins(4, 4, 4, 0)
        self.setLayout(layout)
        self._show()

    def tell(self, remark: str = "") -> None:
        self.remark.say(remark)
        self._show()

    def warn(self, messages: list[str]) -> None:
        self.warnings = list(dict.fromkeys([*messages, *self.warnings]))
        self._show()

    def retract(self, warning: str) -> None:
        if warning in self.warnings:
            self.warnings.remove(warning)
            self._show()

    def dismiss(self) -> None:
        self.warnings = []
        self.tell()

    def _show(self) -> None:
        newest = next(iter(self.warnings), "")
        self._warning.say(newest if len(newest) <= _LONGEST else f"{newest[:_LONGEST]}…")
        self._all.setText(f"Show all {len(self.warnings)}" if self.warnings[1:] else "Show all")
        self._all.setVisible(len(self.warnings) > 1 or len(newest) > _LONGEST)
        self.setVisible(bool(newest or self.remark.text()))
