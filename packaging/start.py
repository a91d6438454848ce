"""Sets WriterID up in this checkout's .venv, then runs the demo or the tests.

Needs only Python. Further arguments go to `writerid demo` or to pytest.
"""

import argparse
import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)

# What Qt's wheels load from a Linux system, and the Debian or Ubuntu package of each.
LIBRARIES = {
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONTS = {"DejaVuSans.ttf": "fonts-dejavu-core", "NotoSansTamil-Regular.ttf": "fonts-noto-core"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["demo", "test", "setup"])
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"WriterID needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if sys.platform == "linux":
        install_system_packages(missing_system_packages())
    install_project(with_tools=options.task != "demo")
    if options.task == "demo":
        return subprocess.call([PROGRAMS / "writerid", "demo", *options.arguments])
    if options.task == "test":
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "2", *options.arguments], cwd=ROOT)
    return 0


def missing_system_packages() -> dict:
    """Each file that this system lacks, and the package that holds it."""
    missing = {name: package for name, package in LIBRARIES.items() if not can_load(name)}
    fonts = {path.name for path in Path("/usr/share/fonts").rglob("*.ttf")}
    missing.update({name: package for name, package in FONTS.items() if name not in fonts})
    try:
        import ensurepip  # noqa: F401  Debian leaves it out of its Python
    except ImportError:
        missing["ensurepip"] = f"python3.{sys.version_info.minor}-venv"
    return missing


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(missing: dict) -> None:
    """Installs by apt where that is permitted; otherwise says what to install, and goes on."""
    if not missing:
        return
    if not shutil.which("apt-get"):
        say(f"Install the system packages that provide: {', '.join(missing)}")
        return
    update = ["apt-get", "update"]
    install = ["apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    say(f"Installing system packages: {' '.join(missing.values())}")
    as_root = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if not as_root or shutil.which("sudo"):
        subprocess.call([*as_root, *update])  # one stale source should not stop the install
        if subprocess.call([*as_root, *install]) == 0:
            return
    line = f"sudo {shlex.join(update)} && sudo {shlex.join(install)}"
    say(f"They could not be installed. Have an administrator run:\n\n    {line}\n")


def install_project(with_tools: bool) -> None:
    """Does nothing if this checkout was installed before, from the same pyproject.toml."""
    stamp = VENV / ("installed-with-tools" if with_tools else "installed")
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    say(f"Installing WriterID into {VENV}")
    target = ".[dev]" if with_tools else "."
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--editable", target],
    ):
        if subprocess.call(command, cwd=ROOT) != 0:
            sys.exit("Setting up failed; the messages above say why.")
    for path in (stamp, VENV / "installed"):
        path.write_bytes(wanted)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main())
