"""An examination to PDF."""
