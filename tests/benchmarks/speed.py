"""The figures in docs/speed.md: python -m tests.benchmarks.speed [PART...]

Linux only. Commands run as fresh processes, so start-up counts.
"""

import argparse
import compileall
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

import writerid_gui
from tests.benchmarks.accuracy import CORPORA
from tests.benchmarks.large import LARGE_LIBRARY, large_library, large_page
from writerid_gui.features import xgabor
from writerid_gui.preprocess.ink import find_ink
from writerid_gui.scans.folders import find_scans
from writerid_gui.scans.scan import load_scan, read_page

RESEARCH = CORPORA / "research"
FORMS = find_scans(RESEARCH / "iam-forms")
LINE = find_scans(RESEARCH / "khatt-lines")[1]
CORES = sorted(os.sched_getaffinity(0))


def compile_as_installed():
    """Or, where Python may not write bytecode, every process would compile the source again."""
    compileall.compile_dir(Path(writerid_gui.__file__).parent, quiet=1)


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def on_cores(count):
    return lambda: os.sched_setaffinity(0, CORES[:count])


def command(*arguments, cores=2):
    """Seconds, CPU seconds, and the peak megabytes of the largest process."""
    measured = [sys.executable, "-m", "writerid_gui", *map(str, arguments)]
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.benchmarks.cost", *measured],
        preexec_fn=on_cores(cores),
    )
    return tuple(map(float, printed.split()))


def show(name, *arguments, cores=2):
    """Run a command, print its cost, and return its seconds."""
    seconds, cpu, megabytes = command(*arguments, cores=cores)
    print(f"{name}: {seconds:.2f} s, CPU {cpu:.2f} s, {megabytes:.0f} MB", flush=True)
    return seconds


def in_own_process(module, folder, *arguments, cores=2):
    script = [sys.executable, "-m", f"tests.benchmarks.{module}", *map(str, arguments)]
    own = {"XDG_CONFIG_HOME": str(folder), "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run(script, check=True, env=os.environ | own, preexec_fn=on_cores(cores))


def some_writers(corpus, count, folder):
    target = folder / f"{corpus}-{count}"
    for writer in sorted((RESEARCH / corpus).iterdir())[:count]:
        shutil.copytree(writer, target / writer.name, dirs_exist_ok=True)
    return target


def small_library(folder):
    """A fresh copy, so that no part finds what another enrolled or computed."""
    path = folder / "small.writerid"
    if not path.exists():
        command("enroll", path, some_writers("iam-strangers", 30, folder))
    return shutil.copy(path, folder / "copy.writerid")


def one_more_writer(folder):
    """A scan that no kept library has yet."""
    scan = folder / "one-more" / "Another" / "form.jpg"
    scan.parent.mkdir(parents=True, exist_ok=True)
    scan.write_bytes(FORMS[0].read_bytes() + os.urandom(8))
    return scan.parents[1]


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
    """In CPU seconds. SIFT is timed on a few of the pages, since it takes so long."""
    library, detector = small_library(folder), cv2.SIFT_create()
    for name, scans in (("forms", FORMS * 2), ("ruled", find_scans(RESEARCH / "copiste")[::4])):
        _, ours, megabytes = command("identify", library, *scans, cores=1)
        images = [cv2.imread(str(each), 0) for each in scans[1:16:4]]
        start = time.process_time()
        for image in images:
            detector.detectAndCompute(image, None)
        sift, ours = (time.process_time() - start) / len(images), ours / len(scans)
        print(f"{len(scans)} {name}: {ours:.3f} s a page, {megabytes:.0f} MB", end="; ")
        print(f"SIFT alone {sift:.2f} s: {sift / ours:.1f}x", flush=True)


def enrolling(folder):
    seconds = {}
    for count, cores in ((148, 1), (148, 2), (15, 2)):
        library, known = folder / "enrolled.writerid", some_writers("iam", count, folder)
        library.unlink(missing_ok=True)
        name = f"enroll {2 * count} pages, {cores} cores"
        seconds[count, cores] = show(name, "enroll", library, known, cores=cores)
    print(f"two cores: {seconds[148, 1] / seconds[148, 2]:.2f}x")


def pages(folder):
    """The commands that take one scan, from a line to a very large page."""
    library, report = small_library(folder), folder / "report.pdf"
    show("--help", "--help")
    for size, scan in (
        ("line", LINE),
        ("form", FORMS[5]),
        ("1200 dpi", large_page(folder, FORMS[5])),
    ):
        show(f"identify, {size}", "identify", library, scan)
        show(f"compare, {size}", "compare", scan, FORMS[4])
        show(f"hands, {size}", "hands", scan)
        show(f"report, {size}", "report", library, scan, "--output", report)
        for name in ("xgabor", "paragraph"):
            show(f"{name} features, {size}", "features", scan, "--set", name)
    word = find_scans(CORPORA / "open" / "ahawp-words")[0]
    for name in ("word", "word-extended"):
        show(f"{name} features, one word", "features", word, "--set", name)
    show("identify four forms as one document", "identify", library, *FORMS[:4], "--together")


def methods(folder):
    """The first run of a method stores its features for the 30 known pages, and what it learns."""
    library = small_library(folder)
    for method in ("lcs", "lcs-wed", "wed"):
        show(f"identify --method {method}", "identify", library, FORMS[5], "--method", method)
    for options in (
        "--method svm",
        "--level word",
        "--level word --method svm",
        "--level character",
        "--level character --method svm",
    ):
        for turn, scan in (("first", FORMS[5]), ("again", FORMS[5]), ("again, a line", LINE)):
            show(f"identify {options}, {turn}", "identify", library, scan, *options.split())
    show("identify, for comparison", "identify", library, FORMS[5])


def case(folder):
    """Ten A4 forms against twenty suspects, in a small library and in a large one."""
    in_own_process("case", folder, small_library(folder), *FORMS[:10])
    for library in (small_library(folder), large_library(folder)):
        print(f"one core, {Path(library).stat().st_size // 2**20} MB:", end=" ", flush=True)
        in_own_process("case", folder, library, *FORMS[:10], cores=1)
    items = [f"--item=Q{number}={form}" for number, form in enumerate(FORMS[:10], 1)]
    output = folder / "report.pdf"
    show("report of ten items", "report", small_library(folder), *items, "--output", output)


def python(folder):
    in_own_process("calls", folder, folder, small_library(folder), FORMS[5], *FORMS)


def laboratory(folder):
    """Validating, fitting and checking."""
    few, many = (some_writers("icdar2013", count, folder) for count in (5, 25))
    for size, known in (("20 pages", few), ("100 pages", many)):
        show(f"evaluate, {size}", "evaluate", known, "--protocol", "leave-one-out")
        show(f"fit, {size}", "fit", known, "--output", folder / "model.npz")
    altered = "--alter", "all", "--export", folder / "validation"
    show("evaluate, 20 pages, all alterations, exported", "evaluate", few, *altered)
    show("calibrate, 100 pages", "calibrate", many, "--output", folder / "model.npz")
    characters = RESEARCH / "tamil-characters"
    show("evaluate, 2,701 characters", "evaluate", characters, "--level", "character")
    show("check --samples, 30 samples", "check", small_library(folder), "--samples")


def scale(folder):
    large = large_library(folder)
    for _ in range(3):
        in_own_process("opening", folder, large, FORMS[5])
    for size, library in (("30", small_library(folder)), (f"{LARGE_LIBRARY:,}", large)):
        among = f"among {size} samples"
        show(f"identify {among}", "identify", library, FORMS[5])
        show(f"identify by lcs {among}", "identify", library, FORMS[5], "--method", "lcs")
        show(f"report {among}", "report", library, FORMS[5], "--output", folder / "report.pdf")
        show(f"enroll one page {among}", "enroll", library, one_more_writer(folder))
        show(f"check {size} samples", "check", library)


def window(folder):
    libraries = small_library(folder), large_library(folder)
    scans = FORMS[5], large_page(folder, FORMS[5]), LINE
    known = some_writers("iam", 15, folder)
    in_own_process("window", folder, time.time(), *libraries, *scans, known)


if __name__ == "__main__":
    every = filters, batch, enrolling, pages, methods, case, python, laboratory, scale, window
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--keep", help="a folder in which the generated inputs stay")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    compile_as_installed()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(arguments.keep or scratch)
        folder.mkdir(exist_ok=True)
        for part in arguments.parts:
            parts[part](folder)
