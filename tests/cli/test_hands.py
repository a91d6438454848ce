"""Several hands on a page, and among pages that are pooled."""

import pytest

from tests.helpers import NAMES, page, save, stacked, writerid

BODY, ADDITION = page(1, 3), page(3, 4, lines=2)


@pytest.fixture
def will(tmp_path):
    return save(stacked(BODY, ADDITION), tmp_path / "will.png")


def test_hands_prints_the_documented_line(will, questioned, tmp_path):
    ran = writerid("hands", will, questioned, tmp_path / "gone.png", "--json")
    two, one, gone = ran.lines
    assert two.items() >= {"file": str(will), "page": 1, "status": "ok", "message": None}.items()
    body, addition = two["hands"]
    assert body["share"] + addition["share"] == pytest.approx(1)
    assert (len(body["boxes"]), len(addition["boxes"])) == (5, 2)
    assert max(box[3] for box in body["boxes"]) < len(BODY.pixels) < addition["boxes"][0][1]
    assert [hand["share"] for hand in one["hands"]] == [1]
    assert (ran.status, gone["status"], gone["hands"]) == (1, "error", [])
    assert "hand 2" in writerid("hands", will).out


def test_a_single_inserted_line_is_found_and_placed(tmp_path):
    line = page(2, 2, lines=1)
    scan = save(stacked(BODY, line, page(1, 4, lines=3)), tmp_path / "inserted.png")
    _, inserted = writerid("hands", scan, "--json").lines[0]["hands"]
    ((_, top, _, bottom),) = inserted["boxes"]
    assert len(BODY.pixels) < top < bottom < len(BODY.pixels) + len(line.pixels)


def test_the_main_hand_is_ranked_and_another_can_be_chosen(library, will):
    main = writerid("identify", library, will, "--json")
    assert (main.first["writer"], main.first["log10_lr"] > 1) == (NAMES[1], True)
    assert "left out 1 other hand" in " ".join(main.lines[0]["notes"])
    assert len(main.lines[0]["findings"][0]["hands"]) == 2
    assert writerid("identify", library, will, "--json", "--hand", 2).first["writer"] == NAMES[3]
    (all_one,) = writerid("identify", library, will, "--json", "--one-hand").lines
    assert all_one["findings"][0]["hands"] == [1]
    (missing,) = writerid("identify", library, will, "--json", "--hand", 3).lines
    assert (missing["status"], "no hand 3" in missing["message"]) == ("insufficient", True)


def test_another_hand_on_an_enrolled_page_is_neither_its_writers_nor_a_copy(tmp_path):
    will = save(stacked(BODY, ADDITION), tmp_path / "known" / "Testator" / "will.png")
    assert "left out 1 other hand" in writerid("enroll", tmp_path / "new", tmp_path / "known").err
    assert "copy" in writerid("identify", tmp_path / "new", will, "--json").lines[0]["message"]
    assert writerid("identify", tmp_path / "new", will, "--json", "--hand", 2).first["log10_lr"] < 0


def test_pooled_pages_by_two_hands_get_no_ratio(library, tmp_path):
    pages = [save(page(w, t), tmp_path / f"{w}-{t}.png") for w, t in ((1, 3), (1, 4), (3, 3))]
    assert writerid("identify", library, *pages[:2], "--json", "--together").first["log10_lr"] > 1
    (line,) = writerid("identify", library, *pages, "--json", "--together").lines
    assert "several hands (3-3.png" in line["message"]
    assert {each["log10_lr"] for each in line["candidates"]} == {None}


def test_known_samples_by_two_hands_get_no_ratio(known, questioned):
    first = writerid("compare", questioned, known / NAMES[1], known / NAMES[3], "--json").first
    assert (first["log10_lr"], "more than one hand" in first["flags"][0]) == (None, True)


@pytest.mark.parametrize("writer", range(6))
def test_a_narrow_column_is_one_hand(tmp_path, writer):
    column = stacked(*(page(writer, text, words=3) for text in range(5)))
    (line,) = writerid("hands", save(column, tmp_path / "column.png"), "--json").lines
    assert len(line["hands"]) == 1
