"""Controlling OBS. Nothing here is on the path from an entry to the screen."""
