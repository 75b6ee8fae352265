"""What a student's copy of the course installs."""

import re

_DEPENDENCIES = re.compile(rb"^dependencies = \[\s*$.*?^\]", re.MULTILINE | re.DOTALL)
_LIBCST = re.compile(rb'^ *"libcst\b[^"]*",? *(#.*)?\r?\n', re.MULTILINE)
_BENCH = re.compile(rb"^bench = \[\s*$.*?^\]\r?\n", re.MULTILINE | re.DOTALL)


def without_libcst(settings: bytes) -> bytes:
    """Return pyproject.toml with LibCST, which only makes stubs, left to the `instructor` extra."""
    return _DEPENDENCIES.sub(lambda found: _LIBCST.sub(b"", found[0]), settings, count=1)


def without_benchmarks(settings: bytes) -> bytes:
    """Return pyproject.toml without the `bench` extra, whose scripts a release does not have."""
    return _BENCH.sub(b"", settings, count=1)
