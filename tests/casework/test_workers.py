import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
import pytest

from tests.pdf_files import flate_image, pdf_bytes, scanned_sheet
from tests.scan_forms import encode
from tests.tiff_files import tiff_bytes
from writerid_gui.casework.reading.writing import Intake
from writerid_gui.casework.running import workers
from writerid_gui.casework.running.events import Failure
from writerid_gui.casework.running.lending import Lender
from writerid_gui.generators import complete
from writerid_gui.scans.scan import Scan, read_page


def test_a_dying_worker_fails_only_its_own_item(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    items = [f"{number} * 2" for number in range(12)]
    items[3], items[8] = "__import__('os')._exit(9)", "1 / 0"
    results = [result for _, result in filter(None, workers.fan_out(eval, items))]
    assert "worker process died" in results[3].message
    assert "ZeroDivisionError" in results[8].message
    assert [each for each in results if not isinstance(each, Failure)] == [
        2 * number for number in range(12) if number not in (3, 8)
    ]


def test_items_are_drawn_only_as_they_are_needed_and_closing_ends_the_workers(monkeypatch):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    items = iter(["__import__('os').getpid()"] * 1000)
    batch = workers.fan_out(eval, items)
    assert next(filter(None, batch))[1] != os.getpid()
    batch.close()
    assert len(list(items)) > 980
    for _ in range(600):
        if multiprocessing.active_children():
            time.sleep(0.1)
    assert not multiprocessing.active_children()


@pytest.fixture(scope="module")
def noise():
    """Eight pages that cannot be compressed, so that each alone is worth lending."""
    return np.random.default_rng(0).integers(128, 256, (8, 1200, 1200), np.uint8)


def pixels_unless_page_3(writing):
    if writing.page == 3:
        os._exit(9)
    return read_page(writing.scan, writing.page).pixels


def long_scan(kind, pages):
    if kind == "TIFF":
        return Scan("long.tif", tiff_bytes(*pages))
    sheets = (scanned_sheet(page.shape, 300, flate_image(page)) for page in pages)
    return Scan("long.pdf", pdf_bytes(*sheets))


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_page_of_a_long_scan_costs_only_its_own_bytes(kind, noise, monkeypatch):
    scan, sent = long_scan(kind, noise), []
    whole = Lender._part
    monkeypatch.setattr(Lender, "_part", lambda *asked: sent.append(whole(*asked)) or sent[-1])
    lender = Lender(multiprocessing.get_context("spawn"))
    pickled = lender.pickled({"scan": scan})
    borrowed = lender.line.unpickled(pickled)["scan"]

    assert (borrowed.name, borrowed.sha256) == (scan.name, scan.sha256)
    assert np.array_equal(read_page(borrowed, 7).pixels, read_page(scan, 7).pixels)
    readers = 2 if kind == "PDF" else 1
    assert len(pickled) + sum(map(len, sent)) < 1.2 * readers * len(scan.data) / len(noise)
    assert borrowed.data == scan.data
    lender.close()


def test_a_pool_that_breaks_while_a_worker_starts_loses_nothing(monkeypatch):
    submit, faults = ProcessPoolExecutor.submit, [OSError("handle is closed")]

    def failing_once(*arguments):
        if faults:
            raise faults.pop()
        return submit(*arguments)

    monkeypatch.setattr(ProcessPoolExecutor, "submit", failing_once)
    assert complete(workers.apart("the sum", partial(sum, [1, 2]))) == 3


def test_workers_read_lent_scans_even_after_one_has_died(noise, monkeypatch):
    # As if the pool overlooked the other worker, as it does one that is just starting.
    monkeypatch.setattr(multiprocessing.process.BaseProcess, "terminate", lambda process: None)
    monkeypatch.setattr(workers, "cores", lambda: 2)
    scans = long_scan("TIFF", noise), Scan("one.bmp", encode(noise[0], "BMP"))
    writings = [writing for scan in scans for writing in Intake().pages(scan)]
    outcomes = workers.fan_out(pixels_unless_page_3, writings)
    results = [result for _, result in filter(None, outcomes)]
    assert "worker process died" in results.pop(2).message
    del writings[2]
    assert np.array_equal(results, [read_page(each.scan, each.page).pixels for each in writings])
