"""Every action, in its menu and with its shortcut."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMenu

from writerid_gui import __version__
from writerid_gui.casework import wording
from writerid_gui.ui.canvas import Canvas
from writerid_gui.ui.reader import show_manual, show_text
from writerid_gui.ui.widgets import action
from writerid_gui.ui.workspace import TABS

if TYPE_CHECKING:
    from writerid_gui.ui.window import Window

_Key = QKeySequence.StandardKey


def build_menus(window: "Window") -> dict[str, QAction]:
    """Returns the actions by their text, without its marks."""
    bench, space, panel = window.bench, window.workspace, window.writers
    library, case = window.library_commands, window.examination_commands
    made: dict[str, QAction] = {}

    def add(
        menu: QMenu, text: str, do: Callable[[], object], keys: str | _Key = "", about: str = ""
    ) -> QAction:
        made[text.replace("&", "").rstrip("…")] = new = action(window, text, do, keys, about)
        menu.addAction(new)
        return new

    menu = window.menuBar().addMenu("&File")
    add(menu, "&Open scans…", window.open_scans, _Key.Open, "Open questioned scans")
    add(menu, "&Paste scan", window.paste, _Key.Paste)
    add(menu, "&Close page", lambda: window.pages.close_pages(window.pages.chosen), "Ctrl+W")
    add(
        menu,
        "Close &all pages",
        lambda: window.pages.close_pages(window.pages.pages),
        "Ctrl+Shift+W",
    )
    menu.addSeparator()
    add(menu, "&New library…", window.new_library, _Key.New)
    add(menu, "Open &library…", window.choose_library, "Ctrl+Shift+O")
    recent = menu.addMenu("&Recent libraries")
    recent.aboutToShow.connect(partial(window.list_recent, recent))
    menu.addSeparator()
    add(menu, "&Quit", window.close, "Ctrl+Q")

    menu = window.menuBar().addMenu("&Edit")
    made["Undo"], made["Redo"] = (
        bench.undo.createUndoAction(window),
        bench.undo.createRedoAction(window),
    )
    made["Undo"].setShortcuts(_Key.Undo)
    made["Redo"].setShortcuts(_Key.Redo)
    menu.addActions([made["Undo"], made["Redo"]])
    menu.addSeparator()
    menu.addActions(space.steps.editor.actions)

    menu = window.menuBar().addMenu("&Library")
    add(menu, "&Enroll…", window.enroll, "Ctrl+E", "Enroll a writer’s known writing")
    add(menu, "Enroll a &folder of writers…", library.enroll_folder, "Ctrl+Shift+E")
    add(menu, "F&ind writer", panel.search.setFocus, _Key.Find)
    menu.addSeparator()
    menu.addMenu("&Writer").addActions(panel.list.actions())
    menu.addMenu("&Sample").addActions(panel.samples.actions())
    menu.addSeparator()
    add(menu, "Find &doubtful samples", library.review)
    add(menu, "&Check originals and trail", library.check)
    add(menu, "&Audit trail…", library.show_audit)
    add(menu, "&Back up…", library.back_up)
    menu.addSeparator()
    add(menu, "&Verbal scale…", library.edit_scale)
    models = menu.addMenu("&Model")
    add(models, "&About this model", library.show_model)
    add(models, "&Fit a model…", library.fit_model)
    add(models, "&Recalibrate…", library.recalibrate)
    add(models, "&Use a model file…", library.use_model_file)
    add(models, "Use the &shipped model", library.use_model)

    menu = window.menuBar().addMenu("E&xamination")
    add(menu, "&Identify", window.identify, "Ctrl+I", "Rank the enrolled writers for this page")
    add(menu, "Identify from &selection", window.identify_selection, "Ctrl+Shift+I")
    add(menu, "Identify pages as one &document", case.identify_together)
    add(menu, "&Group pages by writer", case.group)
    add(menu, "Cancel &work", bench.engine.cancel_all, "Esc")
    menu.addSeparator()
    add(menu, "Strength of &evidence…", case.explain_strength, "Ctrl+L")
    add(menu, "Add selection to &chart", window.chart_selection, "Ctrl+K")
    about = "Hide names, scores and order until you have recorded an opinion"
    add(
        menu, "&Blind mode", lambda: case.set_blind(not bench.is_blind), "Ctrl+B", about
    ).setCheckable(True)
    add(menu, "Record blind o&pinion…", case.record_blind_opinion)
    menu.addSeparator()
    add(menu, "Sa&ve examination…", case.save, _Key.Save)
    add(menu, "&Open examination…", case.open_saved, "Ctrl+Shift+S")
    add(menu, "&Report…", case.report, "Ctrl+P", "Save the examination and write its PDF report")

    menu = window.menuBar().addMenu("&View")
    for number, name in enumerate(TABS, 1):
        add(menu, name, partial(space.show_tab, name), f"Ctrl+{number}")
    menu.addSeparator()
    menu.addActions([space.steps.next, space.steps.previous])
    add(menu, "Zoom &in", lambda: space.on_canvases(lambda each: each.zoom_by(1.4))).setShortcuts(
        QKeySequence.listFromString("Ctrl++; Ctrl+=")
    )
    add(menu, "Zoom &out", lambda: space.on_canvases(lambda each: each.zoom_by(1 / 1.4)), "Ctrl+-")
    add(menu, "&Fit", lambda: space.on_canvases(Canvas.fit), "Ctrl+0")
    menu.addSeparator()
    menu.addActions(list(space.compare.tools.values()))
    menu.addSeparator()
    menu.addActions([dock.toggleViewAction() for dock in window.findChildren(QDockWidget)])

    menu = window.menuBar().addMenu("&Help")
    add(menu, "&Manual", lambda: show_manual(window), "F1")
    about = f"WriterID {__version__} works offline, and never uses the network.\n\n{wording.LIMITS}"
    add(menu, "&About WriterID", lambda: show_text(window, "About WriterID", about))

    bar = window.addToolBar("Main steps")
    bar.setObjectName("main steps")
    bar.setMovable(False)
    for name in ("Open scans", "Enroll", "Identify", "Blind mode", "Report"):
        bar.addAction(made[name])
        bar.widgetForAction(made[name]).setAutoRaise(False)  # type: ignore[attr-defined]
    return made
