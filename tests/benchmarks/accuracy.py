"""The accuracy figures in docs/accuracy.md: python -m tests.benchmarks.accuracy [PART...]"""

import argparse
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from writerid_gui.casework import evaluate, fit
from writerid_gui.casework.choices import ALTERATIONS, Options
from writerid_gui.casework.sheets import folder_entries
from writerid_gui.fitting.calibration import fit_calibration
from writerid_gui.generators import complete
from writerid_gui.model.file import shipped_model

CORPORA = Path(os.environ.get("WRITERID_CORPORA", Path(__file__).parents[3] / "shared/corpora"))
CALIBRATED_ON = ("iam", "icfhr2012-arabic", "khatt-lines", "persian-rendered")
MORE = ("map", "eer", "cllr", "misleading_same", "misleading_different")
MORE += ("none_when_stranger", "none_when_enrolled")


@cache
def entries(corpus):
    return complete(folder_entries(CORPORA / "research" / corpus, sheet=r"Para\d"))


def place(listed):
    """Each entry's sheet among its writer's sheets, counted from 1."""
    sheets = {}
    for entry in listed:
        sheets.setdefault(entry.writer, {}).setdefault(entry.sheet, len(sheets[entry.writer]) + 1)
    return np.array([sheets[entry.writer][entry.sheet] for entry in listed])


def describe(listed, asked, model, alterations=("none",)):
    return complete(evaluate.describe_entries(listed, asked, model, [Options()], alterations))


def outcomes(listed, described, model, *splits):
    """Each split is the known sheets' places and the questioned ones'."""
    chosen = [tuple(np.isin(place(listed), side) for side in split) for split in splits]
    return complete(evaluate.score(listed, described, chosen, model, Options(), ""))


def show(name, found):
    for outcome in found:
        f = outcome.figures
        interval = f"{100 * f['top1']:.1f} ({100 * f['top1_low']:.1f}–{100 * f['top1_high']:.1f})"
        cells = [name, f["alteration"], f["questioned"], f["unranked"], interval]
        cells += [f"{key} {f[key]:.3f}" for key in MORE if key in f]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def iam():
    return entries("iam") + entries("iam-strangers")


def clean(model):
    def run(corpus, listed, *tests):
        asked = np.isin(place(listed), [p for _, splits in tests for _, q in splits for p in q])
        described = describe(listed, asked, model)
        for name, splits in tests:
            show(name, outcomes(listed, described, held_out(model, corpus), *splits))

    run("iam", iam(), ("iam and strangers", [([1], [2])]))
    run(
        "icdar2013",
        entries("icdar2013"),
        ("icdar2013 English", [([1], [2])]),
        ("icdar2013 Greek", [([3], [4])]),
        ("icdar2013 English to Greek", [([1, 2], [3])]),
    )
    run("icfhr2012-arabic", entries("icfhr2012-arabic"), ("icfhr2012-arabic", [([1, 2], [3])]))
    run("persian-rendered", entries("persian-rendered"), ("persian-rendered", [([1, 2, 3], [4])]))
    run("khatt-lines", entries("khatt-lines"), ("khatt-lines", [([1], [2, 3, 4])]))
    forms = {entry.writer: entry for entry in entries("iam-forms")}
    listed = [
        forms.get(entry.writer) if number == 2 else entry
        for entry, number in zip(entries("iam"), place(entries("iam")), strict=True)
    ]
    run("iam", [entry for entry in listed if entry], ("iam-forms", [([1], [2])]))


@cache
def held_out(model, corpus):
    """The model with a calibration that never saw this corpus."""
    others = [calibration_pairs(model, name) for name in CALIBRATED_ON if name != corpus]
    return replace(model, calibration=fit_calibration(others, "", np.random.default_rng(0)))


@cache
def calibration_pairs(model, corpus):
    return complete(fit.calibration_pairs(model, entries(corpus), 0))


def altered(model):
    for corpus, splits in (("icdar2013", [([1], [2]), ([3], [4])]), ("iam", [([1], [2])])):
        listed = entries(corpus)
        described = describe(listed, place(listed) % 2 == 0, model, ("none", *ALTERATIONS))
        show(corpus, outcomes(listed, described, held_out(model, corpus), *splits))


def retrieval(model):
    """A model fitted on one half of icdar2013's writers, searched on the other half."""
    listed = entries("icdar2013")
    first_half = set(sorted({entry.writer for entry in listed})[:50])
    fitted = complete(fit.fit_styles([[e for e in listed if e.writer in first_half]], "half"))
    rest = [entry for entry in listed if entry.writer not in first_half]
    for name, each in (("fitted on half", fitted), ("shipped", model)):
        show(name, complete(evaluate.evaluate(rest, each, [Options()], "leave-one-out")))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (clean, altered, retrieval)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](fit.load_model(arguments.model) if arguments.model else shipped_model())
