"""`python -m writerid_gui` is the `writerid` command."""

import sys

from writerid_gui.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
