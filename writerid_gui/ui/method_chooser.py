"""The choice of method and level, with the settings that the chosen method has."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from writerid_gui.casework import choices
from writerid_gui.casework.choices import Options
from writerid_gui.report.terms import TERMS
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.widgets import column, combo, holder, label, quietly, row, tip

_CHOICES = {
    "method": (tuple(choices.METHODS), "How to rank the writers."),
    "level": (choices.LEVELS, "The unit compared. Only pages get a likelihood ratio."),
    "rule": (choices.RULES, "How the LCS scores of a writer’s samples are combined."),
    "sof": (
        choices.ORDERS,
        f"{TERMS['SOF']} Standardised compares each response with the reference writers’ first.",
    ),
    "kernel": (choices.KERNELS, "The support vector machine’s kernel."),
}


class MethodChooser(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.choices = pick = {
            name: combo(items, about, partial(self._chosen, name))
            for name, (items, about) in _CHOICES.items()
        }
        for index, about in enumerate(choices.METHODS.values()):
            pick["method"].setItemData(index, tip(about), Qt.ItemDataRole.ToolTipRole)
        self._swarm = QCheckBox("Select features (PSO)")
        self._swarm.setToolTip(tip("Select 422 of the 2,784 features by particle swarm."))
        self._swarm.clicked.connect(lambda on: bench.set_options(swarm=on))
        order = label("SOF", about=TERMS["SOF"])
        self._lcs = holder(row("Rule", pick["rule"], order, pick["sof"], None))
        self._svm = holder(row("Kernel", pick["kernel"], self._swarm, None))
        first = row("Method", pick["method"], " Level", pick["level"], None)
        self.setLayout(column(first, self._lcs, self._svm))
        bench.options_changed.connect(self._show)
        self._show()

    def _chosen(self, name: str) -> None:
        self._bench.set_options(**{name: self.choices[name].currentText()})

    def _show(self) -> None:
        options, usual = self._bench.options, Options()
        for name, box in self.choices.items():
            with quietly(box):
                box.setCurrentText(getattr(options, name))
        # They shape the LCS column under every method, so a changed one stays in sight.
        is_changed = (options.rule, options.sof) != (usual.rule, usual.sof)
        self._lcs.setVisible(options.method.startswith("lcs") or is_changed)
        self._svm.setVisible(options.method == "svm")
        self._swarm.setChecked(options.swarm)
        self._swarm.setVisible(options.level == "page")
