"""The cost of reading an A4 page at 300 dpi, as a multiple of decoding it to an array."""

import io
import time
import timeit

import cv2
import numpy as np
from PIL import Image

from writerid_gui.scans.scan import Scan, read_page
from writerid_gui.synthetic.writers import write_page


def cost(action):
    return min(timeit.repeat(action, timer=time.process_time, number=1, repeat=7))


def ratio(pixels, kind, **options):
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, kind, **options)
    scan = Scan("page", buffer.getvalue())
    decoding = cost(lambda: np.asarray(Image.open(io.BytesIO(scan.data))))
    return cost(lambda: read_page(scan)) / decoding


if __name__ == "__main__":
    cv2.setNumThreads(1)
    clean = cv2.resize(write_page(0, lines=18).pixels, (2480, 3508))
    grey = clean - np.random.default_rng(0).integers(0, 6, clean.shape, np.uint8)
    colour = np.dstack([grey, grey, np.maximum(grey, 120)])
    print(f"grey JPEG     {ratio(grey, 'JPEG', quality=90):.2f}")
    print(f"colour JPEG   {ratio(colour, 'JPEG', quality=90):.2f}")
    print(f"grey PNG      {ratio(grey, 'PNG', compress_level=1):.2f}")
    print(f"grey LZW TIFF {ratio(grey, 'TIFF', compression='tiff_lzw'):.2f}")
    print(f"Group 4 TIFF  {ratio(grey > 150, 'TIFF', compression='group4'):.2f}")
