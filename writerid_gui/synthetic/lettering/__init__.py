"""Imitations of handwriting in several scripts and styles, for learning to tell them apart."""
