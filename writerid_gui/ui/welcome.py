"""What stands in the page's place until one is opened: the course of a case."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from writerid_gui.ui.widgets import column, holder, label, row, tool

_COURSE = {
    "Enroll": "Add known writing for each possible writer to this library.",
    "Open scans": "Open the questioned document, drop it here, or paste it. Check its ink.",
    "Identify": "Rank the writers, then compare each with the questioned writing by eye.",
    "Report": "Record your own opinion, and write the examination as a PDF.",
}


def welcome(commands: Mapping[str, QAction]) -> QWidget:
    title = label("Start a case", bold=True)
    font = title.font()
    font.setPointSizeF(1.7 * font.pointSizeF())
    title.setFont(font)
    course = QGridLayout()
    course.setSpacing(12)
    course.setContentsMargins(0, 16, 0, 24)
    for line, (name, about) in enumerate(_COURSE.items()):
        start = tool(commands[name])
        start.setAutoRaise(False)
        start.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for place, each in enumerate(
            (label(str(line + 1), bold=True), start, label(about, wrap=True))
        ):
            course.addWidget(each, line, place)
    course.setColumnStretch(2, 1)
    promise = label(
        "WriterID ranks writers and weighs the evidence. The conclusion is yours.", wrap=True
    )
    more = row(tool(commands["Examiner’s guide"]), tool(commands["Open the demo"]), None)
    middle = holder(column(None, title, promise, course, more, None))
    middle.setMaximumWidth(620)
    layout = row(None, middle, None)
    layout.setStretch(0, 1)
    layout.setStretch(1, 100)
    layout.setStretch(2, 1)
    return holder(layout)
