"""Messages above the page, which stay until they are dismissed and never block the window."""

from PySide6.QtWidgets import QWidget

from writerid_gui.ui.reader import show_text
from writerid_gui.ui.widgets import ALERT_STYLE, button, label, row

_LONGEST = 320


class MessageBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[str] = []
        self._text = label(wrap=True)
        self._text.setStyleSheet(ALERT_STYLE)
        self._all = button("", lambda: show_text(self, "Messages", "\n\n".join(self.messages)))
        layout = row(self._text, self._all, button("Dismiss", self.dismiss))
        layout.setStretch(0, 1)
        layout.setContentsMargins(4, 4, 4, 0)
        self.setLayout(layout)
        self.hide()

    def add(self, messages: list[str]) -> None:
        self.messages = list(dict.fromkeys([*messages, *self.messages]))
        newest = self.messages[0]
        self._text.setText(newest if len(newest) <= _LONGEST else f"{newest[:_LONGEST]}…")
        self._all.setText(f"Show all {len(self.messages)}")
        self._all.setVisible(len(self.messages) > 1 or len(newest) > _LONGEST)
        self.show()

    def dismiss(self) -> None:
        self.messages = []
        self.hide()
