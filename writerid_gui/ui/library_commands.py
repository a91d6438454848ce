"""What the Library menu does to keep a library: backups, checks, the trail and the verbal scale."""

import json
from datetime import date

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QWidget

from writerid_gui.casework import review, wording
from writerid_gui.casework.events import Failure, Notice, Operation
from writerid_gui.generators import watched
from writerid_gui.library import audit, preferences
from writerid_gui.library.file import back_up
from writerid_gui.ui import files
from writerid_gui.ui.bench import Bench
from writerid_gui.ui.dialogs import Dialog
from writerid_gui.ui.reader import show_text
from writerid_gui.ui.widgets import button, fill, label, row, table

_AUDIT_SHOWN = 500
_SCALE_ROWS = 7


class LibraryCommands:
    def __init__(self, window: QWidget, bench: Bench) -> None:
        self._window, self._bench = window, bench

    def back_up(self) -> None:
        bench, path = self._bench, self._bench.archive.path
        name = f"{path.stem}-{date.today()}{path.suffix}"
        if target := files.ask_target(self._window, "Back up", name, files.LIBRARIES):
            bench.with_library(
                bench.engine.SAVING,
                lambda library: back_up(library, target),
                lambda _: bench.tell(f"Backed up to {target}."),
            )

    def check(self) -> None:
        intact = "The originals and the audit trail are intact."
        self._list_findings("Check", review.check(self._bench.archive), intact)

    def review(self) -> None:
        clean = "No sheet is enrolled twice, and no sample is unlike its writer’s others."
        self._list_findings("Doubtful samples", review.review(self._bench.archive), clean)

    def show_audit(self) -> None:
        self._bench.with_library("audit", audit.entries, self._show_entries)

    def edit_scale(self) -> None:
        steps = [
            (QDoubleSpinBox(decimals=0, minimum=1, maximum=1e9), QLineEdit())
            for _ in range(_SCALE_ROWS)
        ]
        steps[0][0].setReadOnly(True)

        def show(scale: wording.Scale) -> None:
            for place, (least, words) in enumerate(steps):
                unused = scale[-1][0] * 10 ** (place - len(scale) + 1), ""
                value, text = scale[place] if place < len(scale) else unused
                least.setValue(value)
                words.setText(text)

        def save() -> None:
            typed = {least.value(): words.text().strip() for least, words in steps}
            scale = sorted((least, words) for least, words in typed.items() if words)
            if scale and scale[0][0] > 1:
                scale.insert(0, wording.DEFAULT_SCALE[0])
            stored = json.dumps(scale, ensure_ascii=False)
            value = stored.encode() if scale else None
            self._bench.change_library(
                lambda library: preferences.put(library, preferences.VERBAL_SCALE, value, stored)
            )

        show(self._bench.scale)
        asking = Dialog(self._window, "Verbal scale", "&Save").lay_out(
            "The same words serve for a ratio’s inverse. Leave the words empty to drop a step.",
            *(row("From a ratio of", n, "the score gives", words, "support") for n, words in steps),
            aside=[button("Restore &defaults", lambda: show(wording.DEFAULT_SCALE))],
        )
        asking.resize(600, asking.height())
        steps[0][1].setFocus()
        asking.ask(save)

    def _list_findings(self, title: str, operation: Operation[object], if_none: str) -> None:
        findings: list[str] = []

        def show(_: object) -> None:
            show_text(self._window, title, "\n\n".join(findings) or if_none)

        as_text = watched(operation, lambda e: e.message if isinstance(e, Notice | Failure) else e)
        self._bench.engine.run(title, as_text, show, on_event=findings.append)

    def _show_entries(self, entries: list[audit.Entry]) -> None:
        listing = table("Entry", "Time (UTC)", "User", "Action", "Detail", "Hash")
        search, summary = QLineEdit(placeholderText="Search", clearButtonEnabled=True), label()

        def show() -> None:
            text = search.text().casefold()
            found = [
                e for e in entries if text in f"{e.time} {e.user} {e.action} {e.detail}".casefold()
            ]
            fill(listing, [_audit_row(each) for each in found[: -_AUDIT_SHOWN - 1 : -1]])
            cut = f"The newest {_AUDIT_SHOWN} of " * (len(found) > _AUDIT_SHOWN)
            summary.setText(f"{cut}{len(found):,} found" if text or cut else f"All {len(found)}")

        search.textChanged.connect(show)
        show()
        verify = button("&Verify", self.check, "Check the chain of hashes, and every original.")
        shown = Dialog(self._window, "Audit trail").lay_out(
            row(search, summary), listing, aside=[verify]
        )
        shown.resize(1100, 560)
        shown.open()


def _audit_row(entry: audit.Entry) -> tuple[str, ...]:
    time = entry.time[:19].replace("T", " ")
    return str(entry.id), time, entry.user, entry.action, f"\u200e{entry.detail}", entry.hash
