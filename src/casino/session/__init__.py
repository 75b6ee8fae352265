"""The engine's adapter, and the one controller that every front end drives.

Call `engine.load` first. Only `actions`, `faults`, `journal`, `plugin_errors` and `records` need
no `stages`.
"""
