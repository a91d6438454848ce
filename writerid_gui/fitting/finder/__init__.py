"""Trains the network that finds handwriting: `python -m writerid_gui.fitting.finder`."""
