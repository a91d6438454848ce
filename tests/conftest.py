import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(scope="session")
def corpora():
    beside = Path(__file__).parents[2] / "shared" / "corpora"
    folder = Path(os.environ.get("WRITERID_CORPORA", beside))
    if not folder.is_dir():
        pytest.skip("no handwriting corpora: set WRITERID_CORPORA")
    return folder
