"""The state folded from the log, and the commands that add to it."""
