from pathlib import Path

from writerid_gui import resources

ROOT = Path(__file__).parents[1]


def test_a_checkout_serves_its_top_level_folders():
    assert resources.resource("icon.svg") == ROOT / "resources" / "icon.svg"
    assert resources.resource("docs") == ROOT / "docs"
    assert resources.resource("docs/files.md").is_file()


def test_an_installed_package_serves_its_own_copies(tmp_path, monkeypatch):
    (tmp_path / "shipped").mkdir()
    monkeypatch.setattr(resources, "_PACKAGE", tmp_path)
    assert resources.resource("icon.svg") == tmp_path / "shipped" / "icon.svg"
    assert resources.resource("docs") == tmp_path / "shipped" / "docs"
