"""A printed form in Arabic and English, with the writing in its box."""

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw

from writerid_gui.scans.page import Page
from writerid_gui.synthetic.alterations.lettering import font, joined_arabic
from writerid_gui.synthetic.alterations.sheet import dots_per_mm, extended, overprinted

_FIELDS_ABOVE = (
    ("Witness statement", "محضر أقوال الشاهد"),
    ("Full name", "اسم صاحب الطلب"),
    ("Place and date of birth", "مكان وتاريخ المولد"),
    ("Write in the box below", "اكتب بخط يدك في المربع التالي"),
)
_FIELDS_BELOW = (
    ("I confirm that this is true", "أشهد بصحة جميع ما ورد في هذه الورقة"),
    ("Signature and date", "التوقيع والتاريخ"),
    ("Received by", "الموظف المستلم ورقم الملف"),
)
_LEAST_WIDTH_MM = 180
_MARGIN_MM = 8
_ROW_MM = 10
_TYPE_MM = 4.2
_RULE_MM = 0.25
_PRINT_GREY = 20


def form(page: Page, random: Generator) -> Page:
    """Always the same form. It grows to hold the page."""
    per_mm = dots_per_mm(page)
    height, width = page.pixels.shape[:2]
    margin, row = round(_MARGIN_MM * per_mm), round(_ROW_MM * per_mm)
    above, below = (margin + row * len(fields) for fields in (_FIELDS_ABOVE, _FIELDS_BELOW))
    page = extended(
        page, above, below, margin + max(round(_LEAST_WIDTH_MM * per_mm) - width, 0) // 2
    )
    layer = Image.new("L", page.pixels.shape[1::-1], 255)
    draw, face = ImageDraw.Draw(layer), font("DejaVuSans", _TYPE_MM * per_mm)
    left, right, rule = margin // 2, layer.width - margin // 2, max(round(_RULE_MM * per_mm), 1)
    draw.rectangle((left, above, right, above + height), outline=_PRINT_GREY, width=rule)
    for top, fields in ((margin // 2, _FIELDS_ABOVE), (above + height, _FIELDS_BELOW)):
        for number, (english, arabic) in enumerate(fields, 1):
            baseline, shapes = top + number * row, joined_arabic(arabic)
            draw.text((left, baseline), english, _PRINT_GREY, face, "ls")
            draw.text((right, baseline), shapes, _PRINT_GREY, face, "rs")
            start, end = left + face.getlength(f"{english} "), right - face.getlength(f" {shapes}")
            draw.line((start, baseline, end, baseline), _PRINT_GREY, rule)
    return overprinted(page, np.asarray(layer))
