"""Generated marks that are not handwriting, a family to a file. `catalogue` lists them."""
