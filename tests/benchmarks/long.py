"""`identify` and `report` on 60 pages in one file: python -m tests.benchmarks.long

Linux only. An argument names a folder in which the generated inputs stay.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import tifffile

from tests.benchmarks.speed import CORES, FORMS, compile_as_installed, small_library
from tests.pdf_files import Stream, image_entries, pdf_bytes, scanned_sheet
from writerid_gui.scans.scan import load_scan, read_page

PAGES = 60


def pages():
    return (read_page(load_scan(form)).pixels for form in islice(cycle(FORMS), PAGES))


def write_tiff(path):
    with tifffile.TiffWriter(path) as tiff:
        for pixels in pages():
            tiff.write(pixels, resolution=(300, 300), metadata=None)


def write_pdf(path):
    def sheet(pixels):
        entries = image_entries(*pixels.shape[::-1], "/ColorSpace/DeviceGray/BitsPerComponent 8")
        return scanned_sheet(pixels.shape, 300, Stream(entries, pixels.tobytes()))

    path.write_bytes(pdf_bytes(*map(sheet, pages())))


def figure(process, file, name):
    return int(
        re.search(rf"^{name}:\s+(\d+)", Path(f"/proc/{process}/{file}").read_text(), re.M)[1]
    )


def cpu_seconds(process):
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@dataclass
class Cost:
    """`alone` is the CPU time before any worker started. `peak` is of all processes together."""

    seconds: float = 0
    cpu: float = 0
    alone: float = 0
    peak: int = 0
    sent: int = 0


def run(cores, *arguments):
    start, cost = time.perf_counter(), Cost()
    command = subprocess.Popen(
        [sys.executable, "-m", "writerid_gui", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]),
    )
    parent = command.pid
    while not (ended := os.wait4(parent, os.WNOHANG))[0]:
        with suppress(OSError, TypeError):  # a process may end meanwhile
            children = Path(f"/proc/{parent}/task/{parent}/children").read_text().split()
            if children and not cost.alone:
                cost.alone = cpu_seconds(parent)
            code = max(figure(each, "status", "RssFile") for each in (parent, *children))
            own = sum(figure(each, "status", "RssAnon") for each in (parent, *children))
            cost.peak = max(cost.peak, 1024 * (code + own))
            cost.sent = figure(parent, "io", "wchar")
        time.sleep(0.02)
    _, status, usage = ended
    assert status == 0
    cost.seconds, cost.cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return cost


def measure_report(library, scan):
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copy(library, scratch)  # a report saves the scan in it
        cost = run(2, "report", copy, scan, "--output", Path(scratch, "report.pdf"))
    beyond = (cost.peak - scan.stat().st_size) / 10**6
    print(f"  report on two cores: CPU {cost.cpu:.1f} s, {beyond:.0f} MB beyond the file")


def measure(folder):
    library = small_library(folder)
    for scan, write in ((folder / "long.tif", write_tiff), (folder / "long.pdf", write_pdf)):
        if not scan.exists():
            write(scan)
        print(f"{scan.name}, {scan.stat().st_size / 10**6:.0f} MB")
        one, two = (run(cores, "identify", library, scan) for cores in (1, 2))
        for name, cost in (("one core", one), ("two cores", two)):
            print(
                f"  {name}: {cost.seconds:.1f} s, CPU {cost.cpu:.1f} s,"
                f" {cost.peak / 10**6:.0f} MB at most, {cost.sent / 10**6:.1f} MB sent"
            )
        when_idle = two.alone + (two.cpu - two.alone) / 2
        print(
            f"  {one.seconds / two.seconds:.2f}x by the clock; {one.cpu / when_idle:.2f}x by CPU"
            f" time, of which {two.alone:.1f} s come before the workers start",
            flush=True,
        )
        measure_report(library, scan)


if __name__ == "__main__":
    compile_as_installed()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1] if sys.argv[1:] else scratch))
