"""Messages that float over the window, so that nothing moves to make room."""

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from writerid_gui.ui.widgets.banner import Banner
from writerid_gui.ui.widgets.controls import button
from writerid_gui.ui.widgets.layouts import column, row
from writerid_gui.ui.widgets.reader import show_text
from writerid_gui.ui.widgets.tools import action, tool

_LONGEST = 320
_WIDTH = 470
_BELOW_WARNINGS = 170  # they stay, so they keep clear of the controls at the foot of a view
_REMARK_MILLISECONDS = 9000


class Toast(QFrame):
    """A remark lasts a few seconds, or until the next command. Warnings stay until dismissed."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("toast")
        self.warnings: list[str] = []
        self.remark, self._warning = Banner(calm=True), Banner()
        self._all = button("", lambda: show_text(over, "Messages", "\n\n".join(self.warnings)))
        close = action(self, "Dismiss", self.dismiss, about="Dismiss", icon="close")
        texts = column(self.remark, self._warning, row(None, self._all))
        self.setLayout(row(texts, column(tool(close, with_text=False), None), margin=6, stretch=0))
        self._timer = QTimer(self, singleShot=True, interval=_REMARK_MILLISECONDS)
        self._timer.timeout.connect(self.tell)
        over.installEventFilter(self)
        self.hide()

    def tell(self, remark: str = "") -> None:
        self.remark.say(remark)
        self._timer.start()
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

    def eventFilter(self, over: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._show()
        return False

    def _show(self) -> None:
        newest = next(iter(self.warnings), "")
        self._warning.say(newest if len(newest) <= _LONGEST else f"{newest[:_LONGEST]}…")
        self._all.setText(f"Show all {len(self.warnings)}" if self.warnings[1:] else "Show all")
        self._all.setVisible(len(self.warnings) > 1 or len(newest) > _LONGEST)
        self.setVisible(bool(newest or self.remark.text()))
        over, layout = self.parentWidget(), self.layout()
        assert over and layout
        layout.invalidate()
        height = layout.totalHeightForWidth(_WIDTH)
        # A remark lies on the status bar, where it hides no evidence.
        below = _BELOW_WARNINGS if newest else 0
        left, top = (over.width() - _WIDTH) // 2, over.height() - height - below
        self.setGeometry(left, top, _WIDTH, height)
        self.raise_()
