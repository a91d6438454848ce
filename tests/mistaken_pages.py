"""Pages without handwriting, such as people load by mistake, drawn at random."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from writerid_gui.scans.page import Page
from writerid_gui.synthetic.alterations import ALTERATIONS

WIDTH, HEIGHT = 2200, 1500
ENGLISH = (
    "Please enter the name and address of each person present at the meeting, and state why any "
    "member was absent. Return this completed sheet to our secretary no later than Friday 24 "
    "March. Entries which are not dated cannot be accepted by the bank (see section 7). We thank "
    "you for your letter about payment of rent, insurance, repairs and other costs; a copy will "
    "follow quickly when both parties have signed their agreement before two witnesses in court."
)
ARABIC = (
    "يرجى كتابة اسم وعنوان كل شخص حضر الاجتماع مع بيان سبب غياب الآخرين ثم إعادة هذه الورقة إلى "
    "مكتب المدير قبل نهاية الشهر ولن يقبل البنك أي طلب غير مؤرخ نشكركم على رسالتكم بخصوص دفع "
    "الإيجار والتأمين وتكاليف الإصلاح وسوف نرسل لكم نسخة من العقد بعد توقيع الطرفين أمام شاهدين "
    "في المحكمة كما نرجو الاحتفاظ بجميع الوثائق الأصلية لمدة خمس سنوات على الأقل حسب القانون"
)


def _sheet():
    image = Image.new("L", (WIDTH, HEIGHT), 255)
    return image, ImageDraw.Draw(image)


def _font(path, size):
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def _words(random, count, prose=ENGLISH):
    return " ".join(random.choice(prose.split(), count))


def printed(random, font=None, prose=ENGLISH, points=None, lines=None):
    size = round((points or random.choice([8, 10, 11, 12, 14, 18, 24])) * 300 / 72)
    image, draw = _sheet()
    face = _font(font, size)
    for top in range(100, HEIGHT - 2 * size, round(1.6 * size))[
        : lines or random.choice([4, 9, 30])
    ]:
        line = _words(random, 1, prose)
        while face.getlength(line) < WIDTH - 300 - 5 * size:
            line += " " + _words(random, 1, prose)
        draw.text((150, top), line, font=face, fill=15)
    return np.asarray(image)


def form(random, font=None):
    image, draw = _sheet()
    size = int(random.integers(32, 52))
    draw.text((150, 60), _words(random, 3).upper(), font=_font(font, 1.7 * size), fill=0)
    face = _font(font, size)
    for top in range(240, HEIGHT - 150, int(random.integers(100, 220))):
        draw.text((150, top), _words(random, random.integers(1, 4)).title() + ":", 0, face)
        match random.integers(5):
            case 0:
                draw.line((900, top + size, 2000, top + size), 0, 3)
            case 1:
                draw.rectangle((900, top - 10, 2000, top + 70), None, 0, 3)
            case 2:
                for left in range(900, 1900, 70):
                    draw.rectangle((left, top - 10, left + 70, top + 70), None, 0, 3)
            case 3:
                for left, word in ((900, "Yes"), (1300, "No")):
                    draw.rectangle((left, top, left + size, top + size), None, 0, 3)
                    draw.text((left + 80, top), word, 0, face)
            case 4:
                draw.text((900, top), "." * 70, 0, face)
    return np.asarray(image)


def table(random, font=None):
    image, draw = _sheet()
    across, down = int(random.integers(250, 480)), int(random.integers(70, 150))
    face, filled = _font(font, int(random.integers(32, 46))), random.random() < 0.5
    for top in range(100, HEIGHT - 100 - down, down):
        for left in range(100, WIDTH - 100 - across, across):
            draw.rectangle((left - 1, top - 1, left + across, top + down), None, 0, 2)
            if top == 100 or left == 100:
                draw.text((left + 15, top + 12), _words(random, 1), 0, face)
            elif filled:
                draw.text((left + 15, top + 12), f"{random.uniform(0, 9000):.2f}", 0, face)
    return np.asarray(image)


def chart(random, font=None):
    image, draw = _sheet()
    face, kind = _font(font, int(random.integers(30, 50))), random.integers(4)
    draw.text((700, 60), _words(random, 4), 0, face)
    if kind == 0:
        cuts = np.sort(random.uniform(0, 360, 6))
        for start, end in zip(cuts, np.roll(cuts, -1), strict=True):
            draw.pieslice((500, 250, 1600, 1350), start, end, int(random.integers(60, 255)), 0, 4)
        return np.asarray(image)
    draw.line((250, 200, 250, 1300, 2000, 1300), 0, 3)
    for tick in range(6):
        draw.text((130, 1280 - 210 * tick), str(20 * tick), 0, face)
        draw.text((250 + 320 * tick, 1330), str(2001 + tick), 0, face)
    x = np.linspace(280, 1950, random.integers(8, 120))
    for _ in range(random.integers(1, 4)):
        y = np.interp(
            walk := random.normal(size=len(x)).cumsum(), (min(walk), max(walk)), (300, 1200)
        )
        if kind == 1:
            draw.line(np.c_[x, y].ravel().tolist(), int(random.integers(120)), 5)
        for left, top in zip(x, y, strict=True):
            if kind == 2:
                draw.ellipse((left - 9, top - 9, left + 9, top + 9), 60)
            if kind == 3:
                draw.rectangle((left, top, left + 0.7 * (x[1] - x[0]), 1300), 90)
    return np.asarray(image)


def drawing(random, font=None):
    """A diagram of boxes, circles and arrows, or a map's contour lines."""
    image, draw = _sheet()
    pen = int(random.integers(2, 8))
    if random.random() < 0.3:
        land = cv2.resize(random.random((5, 7)), (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
        levels = np.clip(land * random.integers(3, 9) + 9, 0, 255).astype(np.uint8)
        edges = cv2.morphologyEx(levels, cv2.MORPH_GRADIENT, np.ones((pen + 1,) * 2, np.uint8))
        return np.where(edges, 0, 255).astype(np.uint8)
    for _ in range(random.integers(5, 25)):
        corner = random.uniform(80, (WIDTH - 500, HEIGHT - 450))
        box = (*corner, *(corner + random.uniform(80, 400, 2)))
        match random.integers(4):
            case 0:
                draw.ellipse(box, None, 0, pen)
            case 1:
                draw.rounded_rectangle(box, random.integers(30), None, 0, pen)
            case 2:
                draw.line(box, 0, pen)
            case 3:
                draw.regular_polygon(
                    (*corner + 200, 120), int(random.integers(3, 7)), 0, None, 0, pen
                )
    return np.asarray(image)


def barcode(random, font=None):
    image, draw = _sheet()
    module, height = int(random.integers(3, 12)), int(random.integers(120, 500))
    edges = 300 + module * random.integers(1, 5, 60).cumsum()
    for left, right in edges.reshape(-1, 2):
        draw.rectangle((left, 300, right - 1, 300 + height), 0)
    draw.text((330, 320 + height), str(random.integers(10**12)), 0, _font(font, 10 * module))
    return np.asarray(image)


def qr_code(random, font=None):
    code = cv2.QRCodeEncoder.create().encode(_words(random, random.integers(1, 20)))
    module = int(random.integers(5, 1300 // len(code)))
    return np.pad(np.kron(code, np.ones((module, module), np.uint8)), 300, constant_values=255)


def logo(random, font=None):
    image, draw = _sheet()
    radius, shade = int(random.integers(80, 300)), int(random.integers(110))
    draw.regular_polygon((450, 600, radius), int(random.integers(3, 12)), 20, shade)
    draw.circle((450, 600), random.uniform(0.2, 0.6) * radius, 255)
    draw.text((500 + radius, 520), _words(random, 2).title(), shade, _font(font, 0.6 * radius))
    return np.asarray(image)


def noise(random, font=None):
    """Dust, blotches or static."""
    grain = random.uniform(1, 14)
    field = random.standard_normal((round(HEIGHT / grain), round(WIDTH / grain)), np.float32)
    field = cv2.resize(field, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC)
    return np.where(field > random.uniform(0, 3), 20, 250).astype(np.uint8)


def _scanned(page, random):
    tilted = Image.fromarray(page.pixels).rotate(random.uniform(-2, 2), 2, fillcolor=255)
    soft = cv2.GaussianBlur(np.asarray(tilted), (0, 0), random.uniform(0.7, 1.3))
    grain = random.uniform(2, 7) * random.standard_normal(soft.shape, np.float32)
    return Page(cv2.convertScaleAbs(0.9 * soft.astype(np.float32) + 10 + grain), 300, "file")


def _photocopied(page, random):
    dark = _scanned(page, random).pixels < random.uniform(110, 185)
    return Page(np.where(dark, 0, 255).astype(np.uint8), 300, "file")


def _on_screen(page, random):
    zoom = random.uniform(0.33, 0.55)
    return Page(cv2.resize(page.pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))


MAKERS = (form, table, chart, drawing, barcode, qr_code, logo, noise)
CAPTURES = {
    "clean": lambda page, random: page,
    "scan": _scanned,
    "photocopy": _photocopied,
    "screen": _on_screen,
    "photo": ALTERATIONS["photo"],
    "fax": ALTERATIONS["fax"],
}
