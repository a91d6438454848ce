"""The figures in docs/speed.md: python -m tests.benchmarks.speed [PART...]

Linux only. Commands run as fresh processes, so start-up counts.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from scipy.signal import fftconvolve

from tests.benchmarks.accuracy import CORPORA
from tests.benchmarks.large import LARGE_LIBRARY, large_library, large_page
from writerid_gui.features import xgabor
from writerid_gui.preprocess.ink import find_ink
from writerid_gui.scans.folders import find_scans
from writerid_gui.scans.scan import load_scan, read_page

RESEARCH = CORPORA / "research"
FORMS = find_scans(RESEARCH / "iam-forms")
CORES = sorted(os.sched_getaffinity(0))


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def command(*arguments, cores=2):
    """Seconds, and the peak megabytes of the largest process."""
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "writerid_gui", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]),
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def show(name, figures):
    print(f"{name}: {figures[0]:.2f} s, {figures[1]:.0f} MB", flush=True)
    return figures[0]


def some_writers(corpus, count, folder):
    target = folder / f"{corpus}-{count}"
    for writer in sorted((RESEARCH / corpus).iterdir())[:count]:
        shutil.copytree(writer, target / writer.name, dirs_exist_ok=True)
    return target


def small_library(folder):
    path = folder / "small.writerid"
    if not path.exists():
        command("enroll", path, some_writers("iam-strangers", 30, folder))
    return path


def filters(folder):
    """The plain way is each kernel, at four times the size, over the ink at 300 dpi."""
    mask = find_ink(read_page(load_scan(FORMS[3]))).mask
    fast, image = timed(xgabor.xgabor_features, mask), mask.astype(np.float32)
    kernels = [np.kron(each.kernel, np.ones((4, 4))) for each in xgabor.FILTERS]
    kernels = [each.astype("c8" if np.iscomplexobj(each) else "f4") for each in kernels]
    plain = timed(lambda: [np.abs(fftconvolve(image, each, "same")).sum() for each in kernels])
    print(
        f"56 filters {fast:.3f} s, full-resolution convolution {plain:.1f} s: {plain / fast:.0f}x"
    )


def batch(folder):
    pages, library = FORMS * 2, small_library(folder)
    ours = show(
        f"identify {len(pages)} forms, one core", command("identify", library, *pages, cores=1)
    )
    detector, images = cv2.SIFT_create(), [cv2.imread(str(each), 0) for each in FORMS]
    sift = 2 * sum(timed(detector.detectAndCompute, image, None) for image in images)
    print(f"SIFT alone {sift:.1f} s: {sift / ours:.1f}x")


def enrolling(folder):
    seconds = {}
    for count, cores in ((148, 1), (148, 2), (15, 2)):
        run = command(
            "enroll", folder / f"{count}-{cores}", some_writers("iam", count, folder), cores=cores
        )
        seconds[count, cores] = show(f"enroll {2 * count} pages, {cores} cores", run)
    print(f"two cores: {seconds[148, 1] / seconds[148, 2]:.2f}x")


def commands(folder):
    library, note = small_library(folder), find_scans(RESEARCH / "khatt-lines")[1]
    show("--help", command("--help"))
    for size, scan in (
        ("line", note),
        ("form", FORMS[5]),
        ("1200 dpi", large_page(folder, FORMS[5])),
    ):
        show(f"identify, {size}", command("identify", library, scan))
        show(f"compare, {size}", command("compare", scan, FORMS[4]))
        show(f"report, {size}", command("report", library, scan, "--output", folder / "r.pdf"))
        show(f"paragraph features, {size}", command("features", scan, "--set", "paragraph"))
    for options in (["--method", "lcs"], ["--method", "svm"], ["--level", "word"]):
        for turn in ("first", "again"):
            show(
                f"identify {' '.join(options)}, {turn}",
                command("identify", library, FORMS[5], *options),
            )
    show("evaluate 80 pages", command("evaluate", some_writers("icdar2013", 20, folder)))
    show("check", command("check", library))


def scale(folder):
    one_more = some_writers("iam", 1, folder)
    for name, path in (
        ("30", small_library(folder)),
        (f"{LARGE_LIBRARY:,}", large_library(folder)),
    ):
        show(f"identify among {name} samples", command("identify", path, FORMS[5]))
        show(f"enroll one writer among {name}", command("enroll", path, one_more))


def window(folder):
    arguments = small_library(folder), large_library(folder), FORMS[5], large_page(folder, FORMS[5])
    script = [sys.executable, "-m", "tests.benchmarks.window", str(time.time()), *arguments]
    subprocess.run(script, check=True, env=os.environ | {"XDG_CONFIG_HOME": str(folder)})


if __name__ == "__main__":
    parts = {part.__name__: part for part in (filters, batch, enrolling, commands, scale, window)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    cv2.setNumThreads(1)
    parser.add_argument("--keep", help="a folder in which the generated inputs stay")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in arguments.parts:
            parts[part](Path(arguments.keep or scratch))
