"""A temporary folder for copies of the hidden tests and the reference."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = "course-tests-"
_LOCK, _WAS_LOCKED = "lock", "was-locked"


@contextmanager
def private_folder() -> Iterator[Path]:
    """Yield a folder that no other account can enter, and delete those that killed runs left."""
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        with FileLock(folder / _LOCK):
            _clear_others(folder)
            (folder / _WAS_LOCKED).touch()
            yield folder


def _clear_others(ours: Path) -> None:
    """The system lets go of a lock when its process dies, so a lock that is free was abandoned."""
    for folder in ours.parent.glob(f"{_PREFIX}*"):
        with suppress(OSError):  # That includes a lock that is held.
            is_our_users = folder.lstat().st_uid == ours.stat().st_uid and not folder.is_symlink()
            if is_our_users and (folder / _WAS_LOCKED).exists():
                with FileLock(folder / _LOCK, timeout=0):
                    pass
                shutil.rmtree(folder)
