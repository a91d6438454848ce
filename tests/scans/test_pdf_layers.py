"""Writing that lies in a PDF's annotations, fields, masks and strokes."""

import io

import cv2
import numpy as np
import pikepdf
import pytest
from pikepdf import Dictionary, Name

from tests.pdf_files import Sheet, Stream, flate_image, pdf_bytes, scanned_sheet, stencil
from tests.scan_forms import ink_of, outcomes
from writerid_gui.scans.scan import Scan, read_page

pytestmark = pytest.mark.filterwarnings("ignore:.*not reachable from /AcroForm")

WIDTH, HEIGHT = 216, 108  # points, which are 900 x 450 pixels at 300 dpi
ZIGZAG = [(10 + 5 * step, 30 + 40 * (step % 2)) for step in range(40)]
STROKES = "0.7 w 10 30 m " + " ".join(f"{x} {y} l" for x, y in ZIGZAG[1:]) + " S"
HIDDEN_IF_UNKNOWN, HIDDEN, PRINTED, NOT_ON_SCREEN = 1, 2, 4, 32


def read(data):
    return read_page(Scan("form.pdf", data))


def edited(data, change):
    file = io.BytesIO()
    with pikepdf.open(io.BytesIO(data)) as document:
        change(document)
        document.save(file)
    return file.getvalue()


def template(dpi=72, **options):
    paper = np.full((HEIGHT * dpi // 72, WIDTH * dpi // 72), 255, np.uint8)
    return scanned_sheet(paper.shape, dpi, flate_image(paper), **options)


def annotated(sheet, content=None, is_field=False, **entries):
    """The appearance, if there is `content`, can draw the sheet's images."""

    def annotate(document):
        first, box = document.pages[0], [0, 0, WIDTH, HEIGHT]
        annotation = document.make_indirect(Dictionary(Type=Name.Annot, Rect=box, **entries))
        if content:
            look = {"Subtype": Name.Form, "BBox": box, "Resources": first.Resources}
            annotation.AP = Dictionary(N=document.make_stream(content.encode(), **look))
        first.Annots = [annotation]
        if is_field:
            document.Root.AcroForm = Dictionary(Fields=[annotation])

    return edited(pdf_bytes(sheet), annotate)


@pytest.fixture
def writing(page):
    return np.pad(page.pixels[:, :900], [(0, 19), (0, 0)], constant_values=255)


@pytest.mark.parametrize(
    "entries",
    [
        {"Subtype": Name.Widget, "FT": Name.Sig, "T": "signed", "is_field": True, "F": PRINTED},
        {"Subtype": Name.Widget, "FT": Name.Sig, "T": "in no form"},
        {"Subtype": Name.Widget, "FT": Name.Btn, "Ff": 2**16, "T": "picture", "is_field": True},
        {"Subtype": Name.Stamp, "F": HIDDEN_IF_UNKNOWN},
    ],
    ids=["signature field", "orphaned field", "image button", "stamp"],
)
@pytest.mark.parametrize("degrees", [0, 90])
def test_an_image_in_a_field_or_stamp_keeps_its_pixels(entries, degrees, writing):
    sheet = Sheet(WIDTH, HEIGHT, "", (flate_image(writing),), f"/Rotate {degrees}")
    page = read(annotated(sheet, f"{WIDTH} 0 0 {HEIGHT} 0 0 cm /I0 Do", **entries))
    assert page.dpi == 300
    assert np.array_equal(page.pixels, np.rot90(writing, -degrees // 90))


@pytest.mark.parametrize("flags", [HIDDEN, NOT_ON_SCREEN])
def test_an_annotation_that_viewers_hide_stays_hidden(flags):
    assert read(annotated(template(), STROKES, Subtype=Name.Ink, F=flags)).pixels.min() == 255


@pytest.mark.parametrize(
    ("base", "listed", "is_drawn"),
    [
        ("/ON", "/OFF", False),
        ("/ON", "/ON", True),
        ("/OFF", "/ON", True),
        ("/OFF", "/Order", False),
    ],
)
def test_an_annotation_follows_its_layer(base, listed, is_drawn):
    def put_in_a_layer(document):
        layer = document.make_indirect(Dictionary(Type=Name.OCG, Name="notes"))
        shown = Dictionary({"/BaseState": Name(base), listed: [layer]})
        document.Root.OCProperties = Dictionary(OCGs=[layer], D=shown)
        document.pages[0].Annots[0].OC = layer

    data = edited(annotated(template(), STROKES, Subtype=Name.Ink), put_in_a_layer)
    assert (read(data).pixels.min() < 255) == is_drawn


@pytest.mark.parametrize("dpi", [72, 96, 150])
@pytest.mark.parametrize("kind", ["content", "appearance", "ink list"])
def test_strokes_over_a_coarse_background_are_read_at_300_dpi(kind, dpi):
    points = [[value for point in ZIGZAG for value in point]]
    pen = {"Subtype": Name.Ink, "InkList": points, "C": [0], "BS": Dictionary(W=0.7)}
    data = {
        "content": pdf_bytes(template(dpi, after=STROKES)),
        "appearance": annotated(template(dpi), STROKES, **pen),
        "ink list": annotated(template(dpi), **pen),
    }[kind]
    page, alone = read(data), read(pdf_bytes(Sheet(WIDTH, HEIGHT, STROKES)))
    assert (page.pixels.shape, page.dpi) == ((450, 900), 300)
    assert cv2.absdiff(page.pixels, alone.pixels).mean() < 1


def test_a_small_sharp_signature_on_a_coarse_page_keeps_its_pixels(page):
    signature = page.pixels[100:200, 100:300]
    sheet = template(after="48 0 0 24 24 24 cm /I1 Do")
    sheet.images += (flate_image(signature),)
    result = read(pdf_bytes(sheet))
    assert result.dpi == 300
    assert np.array_equal(result.pixels[250:350, 100:300], signature)


@pytest.mark.parametrize(("dpi", "believed"), [(300, 300), (72, None)])
@pytest.mark.parametrize("has_background", [False, True])
@pytest.mark.parametrize("colour_shape", [(1, 1), (75, 150), (108, 216)])
@pytest.mark.parametrize("key", ["Mask", "SMask"])
def test_a_sharp_mask_sets_the_grid(key, colour_shape, has_background, dpi, believed, writing):
    ink = writing < 150
    mask = stencil(ink) if key == "Mask" else flate_image(ink * np.uint8(255))
    background = [flate_image(np.full((75, 150), 250, np.uint8))] if has_background else []
    colour = flate_image(np.full(colour_shape, 30, np.uint8), **{key: mask})
    page = read(pdf_bytes(scanned_sheet(ink.shape, dpi, *background, colour)))
    assert page.dpi == believed
    assert np.array_equal(ink_of(page), ink)


@pytest.mark.parametrize("unit", [0.5, 4, 10])
def test_the_user_unit_gives_the_true_resolution(unit, page):
    image, entries = flate_image(page.pixels), f"/UserUnit {unit}"
    result = read(pdf_bytes(scanned_sheet(page.pixels.shape, 300 * unit, image, entries=entries)))
    assert result.dpi == 300
    assert np.array_equal(result.pixels, page.pixels)


def test_a_scan_in_deeply_nested_forms_keeps_its_pixels(writing):
    forms = [Stream("/Subtype/Form/BBox[0 0 1 1]", b"/I%d Do" % inner) for inner in range(20)]
    content = f"{WIDTH} 0 0 {HEIGHT} 0 0 cm /I20 Do"
    page = read(pdf_bytes(Sheet(WIDTH, HEIGHT, content, (flate_image(writing), *forms))))
    assert np.array_equal(page.pixels, writing)


@pytest.mark.parametrize(
    ("content", "is_portfolio"), [("BT /F 9 Tf (Open) Tj ET", True), ("", False)]
)
def test_a_cover_for_attachments_says_so(content, is_portfolio):
    def attach(document):
        document.attachments["scan.pdf"] = pdf_bytes(template())
        if is_portfolio:
            document.Root.Collection = Dictionary()

    data = edited(pdf_bytes(Sheet(WIDTH, HEIGHT, content)), attach)
    assert "holds attachments" in str(*outcomes(data))


def test_a_scan_with_an_attachment_is_read(writing):
    data = pdf_bytes(scanned_sheet(writing.shape, 300, flate_image(writing)))
    data = edited(data, lambda document: document.attachments.update({"log.txt": b"scanned"}))
    assert np.array_equal(outcomes(data), [writing])
