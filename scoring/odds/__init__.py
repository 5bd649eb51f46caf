"""Chances, by simulation in NumPy. All players are taken to be equally strong."""
