"""Measurements and features of one word or character; one module per family."""
