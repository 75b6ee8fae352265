"""What a student's copy of the course installs."""

import re

_DEPENDENCIES = re.compile(rb"^dependencies = \[\s*$.*?^\]", re.MULTILINE | re.DOTALL)
_LARGE = re.compile(rb'^ *"(libcst|matplotlib)\b[^"]*",? *(#.*)?\r?\n', re.MULTILINE)
_BENCH = re.compile(rb"^bench = \[\s*$.*?^\]\r?\n", re.MULTILINE | re.DOTALL)


def without_large_packages(settings: bytes) -> bytes:
    """Return pyproject.toml with LibCST and matplotlib left to the `instructor` extra.

    One only makes stubs, and the other only draws charts.
    """
    return _DEPENDENCIES.sub(lambda found: _LARGE.sub(b"", found[0]), settings, count=1)


def without_benchmarks(settings: bytes) -> bytes:
    """Return pyproject.toml without the `bench` extra, whose scripts a release does not have."""
    return _BENCH.sub(b"", settings, count=1)
