"""Builds the one-folder application for this system. Needs `pip install ".[bundle]"`."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bundling import icons, notices

from writerid_gui import __version__

PACKAGING = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", default=PACKAGING.parent / "dist")
    output = parser.parse_args().output.resolve()
    bundle = output / "WriterID"
    with TemporaryDirectory() as work:
        places = ["--workpath", work, "--distpath", output, PACKAGING / "writerid.spec"]
        subprocess.run([sys.executable, "-m", "PyInstaller", "--noconfirm", *places], check=True)
    shutil.copy(bundle / "_internal" / notices.FILE_NAME, bundle)
    if sys.platform == "linux":
        shutil.copytree(PACKAGING / "linux", bundle, dirs_exist_ok=True)
        icons.write_icon(bundle / "writerid.png")
    print(f"Built WriterID {__version__} in {bundle}")


if __name__ == "__main__":
    main()
