"""Mahjong and leagues, as frozen values and plain functions."""
