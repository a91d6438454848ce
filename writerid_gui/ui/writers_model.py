"""The writers as rows of a list, each with a tick that makes it a suspect."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from writerid_gui.casework.wording import isolated
from writerid_gui.library.writers import Writer
from writerid_gui.preprocess.steps import counted
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_FETCHED = 500


class WritersModel(QAbstractListModel):
    """Rows reach the view in batches, so that a huge library lists as fast as a small one."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._bench, self.rows, self._count = bench, list[Writer](), 0

    def show(self, rows: list[Writer]) -> None:
        self.beginResetModel()
        self.rows, self._count = rows, min(len(rows), _FETCHED)
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return self._count

    def canFetchMore(self, parent: Index) -> bool:
        return self._count < len(self.rows)

    def fetchMore(self, parent: Index) -> None:
        count = min(len(self.rows), self._count + _FETCHED)
        self.beginInsertRows(QModelIndex(), self._count, count - 1)
        self._count = count
        self.endInsertRows()

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        writer = self.rows[index.row()]
        if role == _Role.DisplayRole:
            count = "removed" if writer.removed else writer.sample_count
            return f"{isolated(writer.name)} ({count})"
        if role == _Role.ToolTipRole:
            return tip(
                f"{writer.name}: {counted(writer.sample_count, 'sample')}."
                f" Tick to make this a suspect.\n{writer.notes}"
            )
        if role == _Role.CheckStateRole and not writer.removed:
            return (
                Qt.CheckState.Checked
                if writer.name in self._bench.options.suspects
                else Qt.CheckState.Unchecked
            )
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        suspects = set(self._bench.options.suspects) ^ {self.rows[index.row()].name}
        self._bench.set_options(suspects=tuple(sorted(suspects)))
        return True
