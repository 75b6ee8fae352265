"""Crazy Eights as a series of positions that never change."""
