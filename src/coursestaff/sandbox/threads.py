"""Lets confined code start threads, and still no process. This is for Linux."""

import errno
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from coursekit.model.restrictions import MAX_THREADS

_STACK_MB = 2
ROOM_MB = MAX_THREADS * _STACK_MB
"""The address space that the stacks of all the threads take."""

# CLONE_VM, CLONE_FILES and CLONE_THREAD: the limits on memory and on files then cover it too.
_A_THREAD = 0x100 | 0x400 | 0x10000
_M_ARENA_MAX = -8
_SPARE_TASKS = 2_000


def allow_threads(calls: Any) -> None:
    """Add to a seccomp filter that refuses whatever it does not list."""
    import pyseccomp as seccomp

    calls.add_rule(seccomp.ALLOW, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, _A_THREAD, _A_THREAD))
    _hide_clone3(calls)


@cache
def no_processes() -> Any | None:
    """Return a filter that refuses only new processes, for where there is no full isolation."""
    try:
        import pyseccomp as seccomp

        calls, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
        calls.add_rule(refuse, "clone", seccomp.Arg(0, seccomp.MASKED_EQ, 0x10000, 0))
        for name in ("fork", "vfork"):
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
                calls.add_rule(refuse, name)
        _hide_clone3(calls)
    except Exception:
        return None
    return calls


def _hide_clone3(calls: Any) -> None:
    """A filter cannot see its flags. Told that it does not exist, the C library uses `clone`."""
    import pyseccomp as seccomp

    if seccomp.resolve_syscall(seccomp.Arch.NATIVE, "clone3") >= 0:
        calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")


def make_threads_small() -> None:
    """Otherwise each would reserve 72 MB of the limit on memory, for a stack and a heap."""
    import ctypes

    threading.stack_size(_STACK_MB * 2**20)
    with suppress(AttributeError):  # Only glibc has a heap for each thread.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def most_tasks() -> int:
    """Return a backstop for RLIMIT_NPROC, which counts all that the user runs on the machine."""
    with suppress(OSError, ValueError, IndexError):
        running = Path("/proc/loadavg").read_text(encoding="ascii").split()[3]
        return int(running.partition("/")[2]) + _SPARE_TASKS
    return 10 * _SPARE_TASKS
