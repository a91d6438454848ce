"""The set-up script, with the programs that it runs replaced by a record of the calls."""

import importlib.util
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

MISSING = {"libEGL.so.1": "libegl1"}
INSTALL = "apt-get install -y --no-install-recommends libegl1"


@pytest.fixture
def start(tmp_path, monkeypatch):
    path = Path(__file__).parents[1] / "packaging" / "start.py"
    spec = importlib.util.spec_from_file_location("start", path)
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.ROOT, script.VENV, script.PYTHON = tmp_path, tmp_path, Path(sys.executable)
    (tmp_path / "pyproject.toml").write_text("first")
    script.calls, script.status = [], 0

    def call(command, **_):
        script.calls.append(" ".join(map(str, command)))
        return script.status

    script.subprocess = SimpleNamespace(call=call)
    script.shutil = SimpleNamespace(which=lambda program: program)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    return script


def test_it_installs_again_only_when_more_is_needed(start):
    def installs(with_tools):
        start.calls.clear()
        start.install_project(with_tools)
        return bool(start.calls)

    assert [installs(tools) for tools in (False, False, True, True)] == [True, False, True, False]
    (start.ROOT / "pyproject.toml").write_text("second")
    assert [installs(tools) for tools in (True, False)] == [True, False]


def test_a_failed_install_is_tried_again(start):
    start.status = 1
    for _ in range(2):
        with pytest.raises(SystemExit, match="failed"):
            start.install_project(with_tools=False)


def test_root_installs_what_is_missing(start):
    start.os = SimpleNamespace(geteuid=lambda: 0)
    start.install_system_packages(MISSING)
    assert start.calls == ["apt-get update", INSTALL]


def test_without_permission_the_exact_line_is_printed(start, capsys):
    start.os, start.status = SimpleNamespace(geteuid=lambda: 1000), 1
    start.install_system_packages(MISSING)
    assert start.calls[-1] == f"sudo -n {INSTALL}"
    assert f"sudo apt-get update && sudo {INSTALL}\n" in capsys.readouterr().err


def test_without_apt_the_missing_files_are_named(start, capsys):
    start.shutil.which = lambda program: None
    start.install_system_packages(MISSING)
    assert start.calls == []
    assert "libEGL.so.1" in capsys.readouterr().err
