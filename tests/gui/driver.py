from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog

LEFT = Qt.MouseButton.LeftButton


class Driver:
    """Works the window as an examiner does."""

    def __init__(self, qtbot, window, monkeypatch):
        self.qtbot, self.window, self._monkeypatch = qtbot, window, monkeypatch
        self.bench, self.space, self.steps = window.bench, window.workspace, window.workspace.steps

    def wait(self):
        self.qtbot.wait(1)
        self.qtbot.waitUntil(lambda: self.bench.engine.is_idle, timeout=240_000)
        return self

    def pick(self, *paths):
        """What the next file dialog answers."""
        names = list(map(str, paths))
        for dialog, answer in (
            ("getOpenFileNames", (names, "")),
            ("getOpenFileName", (names[0], "")),
            ("getSaveFileName", (names[0], "")),
            ("getExistingDirectory", names[0]),
        ):
            self._monkeypatch.setattr(QFileDialog, dialog, lambda *a, answer=answer, **k: answer)
        return self

    def command(self, name):
        assert self.window.commands[name].isEnabled(), name
        self.window.commands[name].trigger()
        return self.wait()

    def open_scans(self, *paths):
        return self.pick(*paths).command("Open scans")

    @property
    def dialog(self):
        return [each for each in self.window.findChildren(QDialog) if each.isVisible()][-1]

    def press(self, text, within=None):
        buttons = (within or self.dialog).findChildren(QAbstractButton)
        (button,) = (b for b in buttons if b.isVisible() and b.text().replace("&", "") == text)
        assert button.isEnabled(), text
        self.qtbot.mouseClick(button, LEFT)
        return self.wait()

    def step(self, title):
        self.space.show_tab("Steps")
        (item,) = self.steps.list.findItems(title, Qt.MatchFlag.MatchExactly)
        self.steps.list.setCurrentItem(item)
        return self.wait()

    def keys(self, *sequences):
        """Sent to whatever has the focus. Like "Ctrl+K", or "Right*5" to repeat one."""
        for each in sequences:
            name, _, times = each.partition("*")
            key = QKeySequence(name)[0]
            for _ in range(int(times or 1)):
                target = QApplication.focusWidget() or self.window
                self.qtbot.keyClick(target, key.key(), key.keyboardModifiers())
            self.wait()
        return self

    def click(self, canvas, point, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.mouseClick(
            canvas.viewport(), LEFT, modifier, canvas.mapFromScene(QPointF(*point))
        )
        return self.wait()

    def drag(self, canvas, start, end):
        start, end = (canvas.mapFromScene(QPointF(*point)) for point in (start, end))
        self.qtbot.mousePress(canvas.viewport(), LEFT, pos=start)
        self.qtbot.mouseMove(canvas.viewport(), end)
        self.qtbot.mouseRelease(canvas.viewport(), LEFT, pos=end)
        return self.wait()

    def select_words(self, *numbers):
        self.step("Boxes")
        for number in numbers:
            self.click(
                self.steps.canvas, middle(self.words[number]), Qt.KeyboardModifier.ControlModifier
            )
        return self

    def choose_writer(self, name):
        panel = self.window.writers
        panel.list.setCurrentIndex(
            panel.model.index([each.name for each in panel.model.rows].index(name))
        )
        return self.wait()

    @property
    def reading(self):
        return self.bench.inspector.reading

    @property
    def words(self):
        return self.reading.layout.words

    @property
    def candidates(self):
        return cells(self.window.candidates.table)

    @property
    def messages(self):
        return " ".join([self.space.messages.remark.text(), *self.space.messages.warnings])


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def cells(table):
    columns = range(table.columnCount())
    return [[table.item(row, each).text() for each in columns] for row in range(table.rowCount())]
