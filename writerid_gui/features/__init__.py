"""Ink to vectors; one module per family."""
