"""Tries the native sandbox for real: `python -m` this, with the paths that must stay secret.

A kernel may offer Landlock, and yet Python lack what it needs, or its rules not hold on some
mount. This prints what is wrong, and nothing if all is well.
"""

import os
import sys
from importlib import import_module
from pathlib import Path

from coursestaff.sandbox import isolation

_MEMORY_MB = 256


def fault(scratch: Path, secrets: list[Path]) -> str:
    """Confine this process. Return what it can then do and should not, or the other way round."""
    given, kept = scratch.with_name("given"), scratch.with_name("kept")
    scratch.mkdir()
    for path in (given, kept):
        path.write_bytes(b"x")
    isolation.Confinement((*isolation.system_paths(secrets), given), _MEMORY_MB)(scratch)
    given.read_bytes()
    (scratch / "file").write_bytes(b"x")
    for module in ("fractions", "pluggy", "coursekit.testing.checks"):  # One from each place.
        import_module(module)
    for path in (kept, *secrets):
        try:
            os.close(os.open(path, os.O_RDONLY))
        except OSError:
            continue
        return f"it does not hide {path}"
    return ""


if __name__ == "__main__":
    print(fault(Path(sys.argv[1], "scratch"), list(map(Path, sys.argv[2:]))))
