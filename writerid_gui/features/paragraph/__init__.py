"""The 2,784 texture features of a paragraph; one module per family."""
