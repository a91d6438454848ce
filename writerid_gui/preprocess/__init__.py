"""A page to its ink, step by step."""
