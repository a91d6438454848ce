"""Progress with its Cancel button, and the size of the library."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from writerid_gui.casework.events import Progress
from writerid_gui.preprocess.steps import counted
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.widgets import button, caption, label


class StatusBar(QStatusBar):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._doing, self._contents = bench, caption(), label()
        self._progress = QProgressBar(textVisible=False)
        self._progress.setMaximumSize(180, 14)
        self.cancel = button("Cancel", bench.engine.cancel_all, "Stop this work (Esc)")
        self.addWidget(self._doing, 1)
        for widget in (self._progress, self.cancel, self._contents):
            self.addPermanentWidget(widget)
        self.setMinimumHeight(self.cancel.sizeHint().height() + 6)
        bench.engine.progressed.connect(self._show_progress)
        bench.library_changed.connect(self._show_contents)
        self._show_progress(None)

    def _show_progress(self, progress: Progress | None) -> None:
        self._doing.setText(f"{progress.text}…" if progress else "")
        self._progress.setVisible(bool(progress))
        self.cancel.setVisible(bool(progress))
        if progress:
            self._progress.setMaximum(progress.total)
            self._progress.setValue(progress.done)

    def _show_contents(self) -> None:
        counts = [each.sample_count for each in self._bench.writers if not each.removed]
        self._contents.setText(
            f"{counted(len(counts), 'writer')}, {counted(sum(counts), 'sample')}"
        )
