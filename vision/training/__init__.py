"""Training the two networks: `python -m vision.training DATA`. Reading needs none of this."""
