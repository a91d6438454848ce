import json
from dataclasses import fields

from writerid_gui.preprocess.settings import Edits, Settings
from writerid_gui.preprocess.steps import STEPS


def test_settings_and_edits_survive_json():
    edits = Edits((1, 2, 3, 4), ((5, 6, 7, 8),), words=(), outline=((0.5, 1),) * 4, dpi=200)
    brushed = Edits(brushed=(("remove", 9.5, ((1, 2), (3, 4))),), picked=(("keep", (5, 6)),))
    for value in (edits, brushed, Edits(), Settings(denoise=False, word_gap=3.5)):
        assert type(value).from_json(json.loads(json.dumps(value.to_json()))) == value


def test_missing_keys_take_defaults_and_unknown_ones_are_ignored():
    assert Settings.from_json({"denoise": False, "later": 1}) == Settings(denoise=False)


def test_every_setting_describes_its_control():
    for field in fields(Settings):
        about = field.metadata
        assert about["step"] in STEPS
        assert about["label"] and about["tooltip"]
        if not isinstance(field.default, bool):
            assert about["range"][0] <= field.default <= about["range"][1]
