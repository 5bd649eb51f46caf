"""Frames to tiles. Optional: the `vision` extra installs what this package may import."""
