"""Every command: its menu, its shortcut, its other places, and when it can be given."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from writerid_gui import __version__
from writerid_gui.casework import wording
from writerid_gui.report.terms import TERMS
from writerid_gui.ui.canvas import zoom_actions
from writerid_gui.ui.examination_commands import ExaminationCommands
from writerid_gui.ui.folder_enrollment import FolderEnrollment
from writerid_gui.ui.library_commands import LibraryCommands
from writerid_gui.ui.model_commands import ModelCommands
from writerid_gui.ui.reader import show_manual, show_text
from writerid_gui.ui.record_commands import RecordCommands
from writerid_gui.ui.sample_dialogs import EnrollDialog
from writerid_gui.ui.widgets import action, icon
from writerid_gui.ui.workspace import TABS

if TYPE_CHECKING:
    from writerid_gui.ui.window import Window

_Key = QKeySequence.StandardKey
_TOOLBAR = {
    "Enroll": "enroll",
    "Open scans": "open",
    "Identify": "identify",
    "Blind mode": "blind",
    "Report": "report",
}
_ON_SELECTION = "Add selection to chart", "Measure selection", "Identify from selection"
_ON_PAGES = "Identify pages as one document", "Group pages by writer", "Close page"


class Menus(QObject):
    """`commands` holds the actions by their text, without its marks."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._bench, self._space = window, window.bench, window.workspace
        self.commands: dict[str, QAction] = {}
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Library", self._library),
            ("E&xamination", self._examination),
            ("&View", self._view),
            ("&Help", self._help),
        ):
            fill(window.menuBar().addMenu(title))
        self._add_toolbar()
        self._offer_in_panels()
        bench = self._bench
        for signal in (bench.options_changed, bench.candidate_changed, bench.inspector.started):
            signal.connect(self._enable)
        self._enable()

    def _add(
        self,
        menu: QMenu,
        text: str,
        do: Callable[[], object],
        keys: str | _Key = "",
        about: str = "",
    ) -> QAction:
        def give() -> None:
            self._bench.tell("")
            do()

        made = action(self._window, text, give, keys, about)
        self.commands[text.replace("&", "").rstrip("…")] = made
        menu.addAction(made)
        return made

    def _file(self, menu: QMenu) -> None:
        window, pages, add = self._window, self._window.pages, partial(self._add, menu)
        add("&Open scans…", pages.choose_scans, _Key.Open, "Open questioned scans")
        add("&Paste scan", window.paste, _Key.Paste)
        add("&Close page", lambda: pages.close_pages(pages.chosen), "Ctrl+W")
        add("Close &all pages", lambda: pages.close_pages(pages.pages), "Ctrl+Shift+W")
        menu.addSeparator()
        add("&New library…", window.new_library, _Key.New)
        add("Open &library…", window.choose_library, "Ctrl+Shift+O")
        recent = menu.addMenu("&Recent libraries")
        recent.aboutToShow.connect(partial(window.list_recent, recent))
        menu.addSeparator()
        add("&Quit", window.quit, "Ctrl+Q")

    def _edit(self, menu: QMenu) -> None:
        undo = self._bench.undo
        for name, made, keys in (
            ("Undo", undo.createUndoAction(self._window, "&Undo"), _Key.Undo),
            ("Redo", undo.createRedoAction(self._window, "&Redo"), _Key.Redo),
        ):
            made.setShortcuts(keys)
            menu.addAction(made)
            self.commands[name] = made
        menu.addSeparator()
        menu.addActions(self._space.steps.editor.actions)

    def _library(self, menu: QMenu) -> None:
        window, bench, add = self._window, self._bench, partial(self._add, menu)
        library, model, panel = (
            LibraryCommands(window, bench),
            ModelCommands(window, bench),
            window.writers,
        )
        about = "Enroll a writer’s known writing"
        add("&Enroll…", lambda: EnrollDialog(window, bench).open(), "Ctrl+E", about)
        add("Enroll a &folder of writers…", FolderEnrollment(window, bench).start, "Ctrl+Shift+E")
        add("F&ind writer", panel.search.setFocus, _Key.Find)
        menu.addSeparator()
        menu.addMenu("&Writer").addActions(panel.list.actions())
        menu.addMenu("&Sample").addActions(panel.samples.actions())
        menu.addSeparator()
        add("Find &doubtful samples", library.review)
        add("&Check originals and trail", library.check)
        add("&Audit trail…", library.show_audit)
        add("&Back up…", library.back_up)
        menu.addSeparator()
        add("&Verbal scale…", library.edit_scale)
        add = partial(self._add, menu.addMenu("&Model"))
        add("&About this model", model.show)
        add("&Fit a model…", model.fit)
        add("&Recalibrate…", model.recalibrate)
        add("&Use a model file…", model.use_file)
        add("Use the &shipped model", model.use)

    def _examination(self, menu: QMenu) -> None:
        window, bench, add = self._window, self._bench, partial(self._add, menu)
        case = ExaminationCommands(self._space, bench, window.pages)
        record = RecordCommands(window, bench, window.pages)
        add("&Identify", window.identify, "Ctrl+I", "Rank the enrolled writers for this page")
        about = "Rank the writers from the selected words or characters alone"
        add("Identify from &selection", case.identify_selection, "Ctrl+Shift+I", about)
        add("Identify pages as one &document", case.identify_together)
        add("&Group pages by writer", case.group)
        add("Cancel &work", bench.engine.cancel_all, "Esc")
        menu.addSeparator()
        add("Strength of &evidence…", case.explain_strength, "Ctrl+L", TERMS["Ratio"])
        about = "Lay the most similar known writing beside each selected box"
        add("Add selection to &chart", case.chart_selection, "Ctrl+K", about)
        about = "Set the selected box’s measurements against the candidate’s"
        add("&Measure selection", case.measure_selection, "Ctrl+M", about)
        about = "Hide names, scores and order until you have recorded an opinion"
        add("&Blind mode", case.toggle_blind, "Ctrl+B", about).setCheckable(True)
        add("Record blind o&pinion…", case.record_blind_opinion)
        menu.addSeparator()
        add("Sa&ve examination…", record.save, _Key.Save)
        add("&Open examination…", record.open_saved, "Ctrl+Shift+S")
        add("&Report…", record.report, "Ctrl+P", "Save the examination and write its PDF report")

    def _view(self, menu: QMenu) -> None:
        window, space, add = self._window, self._space, partial(self._add, menu)
        for number, name in enumerate(TABS, 1):
            add(f"&{number}  {name}", partial(space.show_tab, name), f"Ctrl+{number}")
        menu.addSeparator()
        menu.addActions([space.steps.next, space.steps.previous])
        menu.addActions(zoom_actions(window, space.canvas))
        menu.addSeparator()
        menu.addActions(list(space.compare.tools.values()))
        menu.addSeparator()
        menu.addMenu("&Sort candidates by").addActions(window.candidates.sorts)
        panels = menu.addMenu("&Panels")
        panels.addActions([dock.toggleViewAction() for dock in window.docks])
        panels.addSeparator()
        add = partial(self._add, panels)
        add("&Next panel", partial(window.focus_next_panel, 1), "F6")
        add("&Previous panel", partial(window.focus_next_panel, -1), "Shift+F6")
        add("&Reset layout", window.reset_layout)

    def _help(self, menu: QMenu) -> None:
        window, add = self._window, partial(self._add, menu)
        add("Examiner’s &guide", lambda: show_manual(window), "F1")
        add("Open the &demo", window.open_demo, "", "A library of synthetic writers to try")
        about = f"WriterID {__version__} never uses the network.\n\n{wording.LIMITS}"
        add("&About WriterID", lambda: show_text(window, "About WriterID", about))

    def _add_toolbar(self) -> None:
        bar = self._window.addToolBar("Main steps")
        bar.setObjectName("main steps")
        bar.setMovable(False)
        bar.toggleViewAction().setVisible(False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setIconSize(QSize(20, 20))
        for name, picture in _TOOLBAR.items():
            self.commands[name].setIcon(icon(picture))
            bar.addAction(self.commands[name])

    def _offer_in_panels(self) -> None:
        commands, steps = self.commands, self._space.steps
        on_selection = [commands[name] for name in _ON_SELECTION]
        for each, short in zip(
            on_selection, ("Add to chart", "Measure", "Identify from it"), strict=True
        ):
            each.setIconText(short)
        steps.offer(on_selection)
        _context_menu(steps.canvas, [*on_selection, steps.editor.merge, steps.editor.delete])
        _context_menu(self._window.pages, [commands[name] for name in _ON_PAGES])
        self._window.candidates.offer(
            commands["Strength of evidence"], commands["Record blind opinion"]
        )
        self._space.chart.wants_selection.connect(commands["Add selection to chart"].trigger)

    def _enable(self) -> None:
        bench = self._bench
        has_page, has_list = bool(bench.inspector.writing), bool(bench.listed)
        for names, is_on in (
            (("Identify", "Identify from selection", "Measure selection"), has_page),
            ((*_ON_PAGES, "Close all pages"), has_page),
            (("Save examination", "Report"), bool(bench.result) and not bench.is_blind),
            (("Strength of evidence",), has_list and not bench.is_blind),
            (("Record blind opinion",), has_list and bench.is_blind),
            (("Add selection to chart",), has_list),
        ):
            for name in names:
                self.commands[name].setEnabled(is_on)
        self.commands["Blind mode"].setChecked(bench.is_blind)


def _context_menu(widget: QWidget, actions: list[QAction]) -> None:
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    widget.addActions(actions)
