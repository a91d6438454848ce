import pytest

from writerid_gui.scans.page import Page
from writerid_gui.synthetic.writers import write_page


@pytest.fixture(scope="session")
def page():
    """Two short lines, with odd sides so that padding and rounding errors show."""
    return Page(write_page(0, lines=2).pixels[:431, :901].copy(), 300.0, "file")
