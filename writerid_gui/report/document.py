"""An examination as rich text, for the PDF and for reading in the window."""

from dataclasses import dataclass
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument

from writerid_gui.casework.examination import Examination
from writerid_gui.casework.wording import isolated
from writerid_gui.casework.writing import page_title
from writerid_gui.report.alignment import alignment_image
from writerid_gui.report.scores import score_image
from writerid_gui.report.terms import TERMS
from writerid_gui.resources import resource


@dataclass(frozen=True, eq=False)
class RichText:
    html: str
    images: dict[str, tuple[QImage, QSize]]

    def fill(self, document: QTextDocument, screen_ratio: float | None = None) -> None:
        """A screen drops pixels from a large image, so for one each is reduced beforehand."""
        for name, (image, size) in self.images.items():
            if screen_ratio:
                image = image.scaled(
                    size * screen_ratio, mode=Qt.TransformationMode.SmoothTransformation
                )
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), image)
        document.setHtml(self.html)


def report_text(examination: Examination) -> RichText:
    pictures = {name: QImage.fromData(each.data) for name, each in examination.pictures.items()}
    return _rendered("report.html", pictures, number=examination.number, **examination.record)


def strength_text(
    candidate: dict[str, Any], message: str | None, notes: list[str], limits: str
) -> RichText:
    """One candidate's ratio with all that it must be read with."""
    return _rendered(
        "strength.html", {}, candidate=candidate, message=message, notes=notes, limits=limits
    )


def _rendered(template: str, pictures: dict[str, QImage], **values: Any) -> RichText:
    images: dict[str, tuple[QImage, QSize]] = {}

    def placed(image: QImage | None, width: int, height: int, *, enlarge: bool = True) -> Markup:
        if image is None:
            return Markup("<i>(erased from the library)</i>")
        name = f"image-{len(images)}"
        size = image.size().scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)
        size = size if enlarge else size.boundedTo(image.size() / 1.5)
        images[name] = image, size
        return Markup('<img src="{}" width="{}" height="{}">').format(name, *size.toTuple())

    environment = Environment(loader=FileSystemLoader(resource("templates")), autoescape=True)
    environment.filters["name"] = isolated
    environment.globals |= {
        "terms": TERMS,
        "page_title": page_title,
        "picture": lambda name, *box, **how: placed(pictures.get(name), *box, **how),
        "alignment": lambda record: placed(alignment_image(record), 640, 200),
        "score_plot": lambda record: placed(score_image(record), 600, 190),
    }
    return RichText(environment.get_template(template).render(values), images)
