import numpy as np
import pytest
from PIL import Image

from writerid_gui.preprocess.ink import find_ink, ink_steps
from writerid_gui.scans.page import Page


def read(path):
    return Page(np.asarray(Image.open(path).convert("L")))


def some(folder, count):
    paths = sorted(folder.glob("*/*"))
    return paths[:: len(paths) // count][:count]


@pytest.mark.parametrize(
    "corpus",
    [
        "open/csafe",
        "open/bangla-photos",
        "research/icdar2013",
        "research/icfhr2012-arabic",
        "research/khatt-lines",
        "research/persian-rendered",
    ],
)
def test_clean_handwriting_in_any_script_is_left_alone(corpora, corpus):
    for path in some(corpora / corpus, 4):
        steps = {step.name: step for step in ink_steps(read(path))}
        assert steps["print"].image.sum() > 0.93 * steps["binarize"].image.sum()
        assert "urned" not in steps["straighten"].note
        assert steps["ink"].note.startswith("The pen")


def test_a_form_gives_the_ink_of_its_cropped_paragraph(corpora):
    for path in some(corpora / "research/iam-forms", 4):
        crop = next((corpora / "research/iam" / path.parent.name).glob(f"{path.stem}.*"))
        form, paragraph = find_ink(read(path)).mask, find_ink(read(crop)).mask
        assert form.shape[1] == pytest.approx(paragraph.shape[1], rel=0.06)  # a name may lie below
        assert form.sum() == pytest.approx(paragraph.sum(), rel=0.15)
