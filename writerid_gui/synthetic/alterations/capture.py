"""How a sheet was copied, scanned, photographed or sent."""

import io
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from writerid_gui.scans.page import Page
from writerid_gui.scans.tones import to_grey
from writerid_gui.synthetic.alterations.sheet import (
    USUAL_DPI,
    dots_per_mm,
)


def copy(factor: float, page: Page, random: Generator) -> Page:
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    resized = cv2.resize(to_grey(page.pixels), None, fx=factor, fy=factor, interpolation=method)
    return replace(page, pixels=resized)


def untagged(page: Page, random: Generator) -> Page:
    return Page(page.pixels)


def skew(page: Page, random: Generator) -> Page:
    degrees = random.choice((-1, 1)) * random.uniform(3, 10)
    turned = Image.fromarray(to_grey(page.pixels)).rotate(
        degrees, Image.Resampling.BILINEAR, expand=True, fillcolor=255
    )
    return replace(page, pixels=np.asarray(turned))


def turn(quarters: int, page: Page, random: Generator) -> Page:
    return replace(page, pixels=np.ascontiguousarray(np.rot90(page.pixels, quarters)))


def photo(page: Page, random: Generator) -> Page:
    """The sheet on a desk, tilted, unevenly lit, with a shadow's edge, as an untagged JPEG."""
    sheet = np.pad(to_grey(page.pixels), round(8 * dots_per_mm(page)), constant_values=255)
    height, width = sheet.shape
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    tilt = np.radians(random.uniform(-4, 4))
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    seen = (corners + random.uniform(-0.03, 0.03, (4, 2)) * min(width, height)) @ turn
    seen = seen * random.uniform(0.75, 1.1)
    seen = (seen - seen.min(axis=0) + 60).astype(np.float32)
    columns, rows = (seen.max(axis=0) + 60).astype(int).tolist()
    view = cv2.getPerspectiveTransform(corners, seen)
    scene = cv2.warpPerspective(sheet // 5 * 4 + 40, view, (columns, rows), borderValue=80)
    x, y = np.meshgrid(np.linspace(-1, 1, 64), np.linspace(-1, 1, 64))
    slope, edge = random.uniform(-1, 1, (2, 2))
    shadow = 1 / (1 + np.exp(25 * (edge[0] * x + edge[1] * y) / np.hypot(*edge) + 5))
    light = (0.8 + 0.1 * (slope[0] * x + slope[1] * y)) * (1 - 0.45 * shadow)
    lit = cv2.GaussianBlur(scene, (0, 0), 0.9) * cv2.resize(light.astype("f4"), (columns, rows))
    lit += 3 * random.standard_normal(lit.shape, dtype=np.float32)
    tinted = cv2.merge([cv2.convertScaleAbs(lit, alpha=tint) for tint in (1, 0.96, 0.88)])
    file = io.BytesIO()
    Image.fromarray(tinted).save(file, "JPEG", quality=70)
    return Page(np.asarray(Image.open(file)))


def fax(page: Page, random: Generator) -> Page:
    """Bilevel at 204 x 98 dpi with speckle, then made square as a fax file is when it is read."""
    dpi = page.dpi or USUAL_DPI
    sent = cv2.resize(
        to_grey(page.pixels), None, fx=204 / dpi, fy=98 / dpi, interpolation=cv2.INTER_AREA
    )
    sent = np.where((sent < 150) | (random.random(sent.shape) < 2e-4), 0, 255).astype(np.uint8)
    return Page(cv2.resize(sent, None, fx=1, fy=204 / 98), 204, "file")
