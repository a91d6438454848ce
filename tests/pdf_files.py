"""Writes small PDFs by hand, in the shapes that scanners give them."""

import hashlib
import io
import zlib
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

# The padding that the PDF standard fixes for passwords.
_PAD = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")


@dataclass
class Stream:
    """`links` names further streams that the dictionary refers to, such as a Mask."""

    entries: str
    data: bytes
    links: dict = field(default_factory=dict)


@dataclass
class Sheet:
    """A page; its content refers to the images as /I0, /I1 and so on."""

    width: float
    height: float
    content: str
    images: tuple = ()
    entries: str = ""


def image_entries(width, height, rest):
    return f"/Subtype/Image/Width {width}/Height {height}{rest}"


def flate_image(pixels, **links):
    space = "DeviceGray" if pixels.ndim == 2 else "DeviceRGB"
    rest = f"/ColorSpace/{space}/BitsPerComponent 8/Filter/FlateDecode"
    data = zlib.compress(np.ascontiguousarray(pixels), 1)
    return Stream(image_entries(*pixels.shape[1::-1], rest), data, links)


def jpeg_image(pixels):
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=92)
    space = "DeviceGray" if pixels.ndim == 2 else "DeviceRGB"
    rest = f"/ColorSpace/{space}/BitsPerComponent 8/Filter/DCTDecode"
    return Stream(image_entries(*pixels.shape[1::-1], rest), buffer.getvalue())


def stencil(ink, *, inverted=False):
    rest = "/ImageMask true/Filter/FlateDecode" + ("/Decode[1 0]" if inverted else "")
    bits = np.packbits(ink if inverted else ~ink, axis=1)
    return Stream(image_entries(*ink.shape[::-1], rest), zlib.compress(bits.tobytes()))


def scanned_sheet(shape, dpi, *images, before="", after="", entries=""):
    """A page that each image fills, sized for `shape` pixels at `dpi`, or at (across, down)."""
    height, width = np.array(shape[:2]) * 72 / np.flip(dpi)
    layers = (f"q {width:.4f} 0 0 {height:.4f} 0 0 cm /I{n} Do Q" for n in range(len(images)))
    return Sheet(width, height, " ".join([before, *layers, after]), images, entries)


def pdf_bytes(*sheets, password=None):
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]
    key, trailer = _encryption(password) if password else (None, "")

    def add(body):
        objects.append(body)
        return f"{len(objects)} 0 R"

    def add_stream(stream):
        links = "".join(f"/{name} {add_stream(link)}" for name, link in stream.links.items())
        data = stream.data
        if key:
            salt = (len(objects) + 1).to_bytes(5, "little")
            data = _rc4(hashlib.md5(key + salt).digest()[:10], data)
        head = f"<<{stream.entries}{links}/Length {len(data)}>>stream\n"
        return add(head.encode() + data + b"\nendstream")

    pages = []
    for sheet in sheets:
        images = "".join(f"/I{n} {add_stream(image)}" for n, image in enumerate(sheet.images))
        content = add_stream(Stream("", sheet.content.encode()))
        page = (
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {sheet.width:.4f} {sheet.height:.4f}]"
            f"/Contents {content}{sheet.entries}/Resources<</XObject<<{images}>>"
            "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>"
        )
        pages.append(add(page.encode()))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>".encode()

    body, table = bytearray(b"%PDF-1.4\n"), "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer<</Size {size}/Root 1 0 R{trailer}>>\n"
    return bytes(body) + f"{end}startxref\n{len(body)}\n%%EOF\n".encode()


def _encryption(password):
    """The key and the trailer entries of the standard security handler, revision 2."""
    padded = (password.encode() + _PAD)[:32]
    owner = _rc4(hashlib.md5(padded).digest()[:5], padded)
    permissions = (-4).to_bytes(4, "little", signed=True)
    key = hashlib.md5(padded + owner + permissions + b"id").digest()[:5]
    handler = f"/Filter/Standard/V 1/R 2/P -4/O<{owner.hex()}>/U<{_rc4(key, _PAD).hex()}>"
    return key, f"/Encrypt<<{handler}>>/ID[(id)(id)]"


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, i, j = bytearray(), 0, 0
    for byte in data:
        i = (i + 1) % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)
