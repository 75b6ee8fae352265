"""The engine's adapter, and the one controller that every front end drives.

Call `engine.load` before importing a module that imports `stages`. The controller, and what the
front ends import at their top, do not, so that `recorded` can play without an engine.
"""
