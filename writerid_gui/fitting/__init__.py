"""Reference writings to a model."""
