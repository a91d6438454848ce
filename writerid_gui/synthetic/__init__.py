"""Generated writers, and simulated pens, copies and photos."""
