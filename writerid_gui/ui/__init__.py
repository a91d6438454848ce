"""The window."""

import os

# PySide sets up each class at its first use, and crashes if two threads get there together.
# It reads this once, so this package must be imported first.
os.environ["PYSIDE6_OPTION_LAZY"] = "0"
