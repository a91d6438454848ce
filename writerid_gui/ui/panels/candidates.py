"""The answer for the item in hand, its candidates, and the chosen one's alignment in small."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from writerid_gui.casework.search import wording
from writerid_gui.methods.sof import alignment
from writerid_gui.preprocess.steps import counted
from writerid_gui.report.alignment import paint_alignment
from writerid_gui.report.colours import ACCENT
from writerid_gui.report.terms import TERMS
from writerid_gui.ui.panels.candidate_rows import CandidateRows
from writerid_gui.ui.session.session import Session
from writerid_gui.ui.session.thumbnails import Thumbnails
from writerid_gui.ui.views.view import View
from writerid_gui.ui.widgets.banner import Banner
from writerid_gui.ui.widgets.controls import button
from writerid_gui.ui.widgets.fitted_scroll import FittedScroll
from writerid_gui.ui.widgets.key_list import KeyList, Look
from writerid_gui.ui.widgets.labels import heading, label, tip
from writerid_gui.ui.widgets.layouts import column, holder, row
from writerid_gui.ui.widgets.reader import show_text
from writerid_gui.ui.widgets.theme import faded
from writerid_gui.ui.widgets.tools import tool, wide

_OUTDATED = "This result is outdated by a later change."
_HIDDEN = "Compare these writers by eye."
_LCS_KEY = "The dot is this writer’s LCS; the band holds 80% of the writers that were searched."
_LEAST_LIST = 130


class SmallAlignment(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.orders: tuple[bytes, bytes] | None = None
        self.setText("SOF alignment")
        self.setToolTip(tip(f"{TERMS['SOF']} Click to see it large."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(self.fontMetrics().height() + 52)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.orders:
            return
        area, ink = QRectF(self.rect()).adjusted(8, 3, -8, -6), self.palette().text().color()
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(self.rect(), faded(ACCENT, 0.16))
            painter.drawText(
                area, f"SOF alignment with this sample: {len(alignment(*self.orders))}"
            )
            paint_alignment(
                painter, area.adjusted(0, self.fontMetrics().height() + 3, 0, 0), *self.orders, ink
            )


class CandidatesPanel(View):
    def __init__(self, session: Session, thumbnails: Thumbnails) -> None:
        super().__init__(session)
        self._thumbnails = thumbnails
        self.headline, self.particulars, self.flags = heading(size=1.15), label(wrap=True), Banner()
        self.outdated = holder(
            row(label(_OUTDATED, wrap=True), button("Identify", session.identify), stretch=0)
        )
        self.caveats = button("", self._show_caveats, "What holds for every result of this kind.")
        self.list = KeyList("Candidates", self._look)
        self._rows = CandidateRows(self.list)
        self.list.setItemDelegate(self._rows)
        self.list.setMinimumHeight(_LEAST_LIST)
        self.alignment = SmallAlignment()
        self._buttons = holder(row(wide(tool(session.actions["strength"])), self.caveats))
        self._said = FittedScroll(
            holder(column(self.headline, self.outdated, self.particulars, None, margin=9))
        )
        self.ratios = label(wrap=True)
        foot = column(self.ratios, self.flags, self._buttons, margin=6)
        layout = column(self._said, self.list, foot, self.alignment, stretch=1)
        layout.setSpacing(0)
        self.setLayout(layout)
        self.list.chosen.connect(session.choose_writer)
        self.list.activated.connect(lambda: session.view_wanted.emit("compare"))
        self.alignment.clicked.connect(lambda: session.view_wanted.emit("alignment"))
        thumbnails.arrived.connect(self.list.viewport().update)

    def refresh(self) -> None:
        session, item, result = self.session, self.session.item, self.session.result
        self._rows.result = result
        self._rows.is_outdated = bool(item and result and session.is_outdated(item))
        self.outdated.setVisible(self._rows.is_outdated)
        self.headline.setEnabled(not self._rows.is_outdated)
        if result:
            writers = [each.writer_id for each in result.candidates]
            headline = wording.headline(result, session.known.contents.scale)
            message = (wording.message(result) or "").removeprefix(headline).strip()
            said = [message, *result.page_notes, *wording.cautions(result)]
            self.headline.setText(headline)
            self.caveats.setText(counted(len(self._caveats()), "caveat"))
        else:
            writers, said = session.veil.writers([item] if item else []), []
            self.headline.setText(_HIDDEN)
        self.particulars.setText("\n\n".join(filter(None, said)))
        self.particulars.setVisible(any(said))
        self._said.fit()
        self.list.show_keys(writers, session.focus.writer)
        self._buttons.setVisible(bool(result and result.candidates))
        others = session.candidate.strength.alternatives if session.candidate else ()
        lines = (
            f"Versus {each.title}: {wording.ratio_in_words(each, 'this writer')}."
            for each in others
        )
        self.ratios.setText("\n".join(lines))
        self.ratios.setVisible(bool(others))
        self.flags.say(" ".join(session.candidate.flags) if session.candidate else "")
        self.alignment.orders = session.orders
        self.alignment.setVisible(bool(self.alignment.orders))
        self.alignment.update()

    def _look(self, writer: int) -> Look:
        session, result = self.session, self._rows.result
        title, about = session.veil.title(writer), ""
        icon = partial(self._thumbnails.of_writer, writer)
        if candidate := result.candidate(writer) if result else None:
            icon = partial(self._thumbnails.of_sample, candidate.samples[0].sample)
            verbal = wording.verbal(candidate.strength, session.known.contents.scale)
            about = (
                f"{title}\n{verbal}\nScore {candidate.score:.3g}, WED"
                f" {candidate.wed:.3g}.\n{_LCS_KEY}"
            )
        return Look(title, icon, about)

    def _caveats(self) -> list[str]:
        result = self.session.result
        return [*wording.caveats(result), wording.LIMITS] if result else []

    def _show_caveats(self) -> None:
        show_text(self, "Caveats", "\n\n".join(self._caveats()))
