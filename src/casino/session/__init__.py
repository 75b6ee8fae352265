"""The engine's adapter, and the one controller that every front end drives.

All of it but `engine` and `records` imports `stages`, so call `engine.load` first.
"""
