"""Vectors to rankings, alignments and likelihood ratios."""
