"""Trains the network that tells scripts, styles and what is not writing. Needs torch and onnx."""
