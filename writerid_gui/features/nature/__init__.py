"""Whether ink is text, a signature, a font or not writing; and a text's script and style."""

from writerid_gui.features.nature.findings import nature_of, reads_upright
from writerid_gui.features.nature.nature import KINDS, SCRIPTS, STYLES, Nature

__all__ = ["KINDS", "SCRIPTS", "STYLES", "Nature", "nature_of", "reads_upright"]
