"""Versions of Python, as a submission and a result record them."""

Version = tuple[int, int]

NEWEST: Version = (3, 14)
"""The newest that the tools know, which is Pyodide's: the workbench and WebAssembly run it."""


def named(version: Version) -> str:
    """Return such as `3.14`."""
    return f"{version[0]}.{version[1]}"
