"""Numbers fitted on a reference population, as plain arrays."""
