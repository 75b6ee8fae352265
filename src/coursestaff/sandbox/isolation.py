"""Confines a process that is about to run a student's code.

On Linux, Landlock limits the files that it can reach, and seccomp allows only the system calls
that computing needs: none that makes a process, a connection or a signal.
"""

import errno
import os
import random
import sys
import sysconfig
import tempfile
import threading
import zoneinfo
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial, wraps
from pathlib import Path
from typing import Any

import coursekit
from coursekit.model.errors import CourseError
from coursekit.model.restrictions import MAX_THREADS
from coursekit.run.launcher import die_with_parent
from coursekit.run.limits import LARGEST_FILE_MB
from coursekit.run.witness import Witness

_SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 close lseek fsync ftruncate dup dup2 dup3
    stat fstat lstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 umask
    mmap mprotect munmap mremap madvise brk futex sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    getpid gettid getuid geteuid getgid getegid getrandom getrusage uname sysinfo
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times
    poll ppoll select pselect6 pipe pipe2 set_robust_list rseq
    creat fdatasync msync sendfile copy_file_range statfs fstatfs getppid getgroups
    epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname sendto recvfrom
""".split()
_DESCRIPTOR_FLAGS = (0, 1, 2, 3, 4, 5, 1030)  # fcntl: duplicate, get or set flags, look for a lock.
_DESCRIPTOR_MODES = (0x5421, 0x5450, 0x5451)  # ioctl: FIONBIO, FIONCLEX and FIOCLEX.
_SET_LOCK = (6, 7)  # fcntl: F_SETLK and F_SETLKW.
_FICLONE = 0x40049409
_EXTENDED_ATTRIBUTES = ("listxattr", "llistxattr", "flistxattr")
_SYSTEM_FILES = ("/usr/lib", "/lib", "/lib64", "/etc/mime.types")
_CLONE_THREAD = 0x10000
# With CLONE_VM and CLONE_FILES, the limits on memory and on files cover a thread too.
_A_THREAD = _CLONE_THREAD | 0x100 | 0x400
_STACK_MB = 2
_M_ARENA_MAX = -8
_SPARE_TASKS = 2_000


def why_not() -> str | None:
    """Return why this machine cannot isolate student code, or None if it can."""
    if sys.platform != "linux":
        return "this system is not Linux"
    try:
        import landlock

        landlock.landlock_abi_version()
        _filter()
    except ImportError as error:
        return f"the package {error.name} is missing; install the course's `instructor` extra"
    except Exception as error:
        return f"Landlock or libseccomp is not available: {str(error).splitlines()[0]}"
    return None


def system_paths(secrets: Iterable[Path]) -> tuple[Path, ...]:
    """Return what Python needs to read, leaving out `secrets` and any installed reference."""
    libraries = {Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")}
    libraries |= {Path(entry) for entry in sys.path if entry.endswith(("-packages", "-dynload"))}
    tools = Path(coursekit.__file__).parent
    hidden = {path.resolve() for path in (*secrets, tools / "bundled")}
    for library in libraries:
        for folder in (library, library / "site-packages"):
            hidden.add((folder / "coursekit" / "bundled").resolve())
    hidden = {path for path in hidden if path.exists()}

    def around_secrets(path: Path) -> Iterator[Path]:
        if not any(secret.is_relative_to(path) for secret in hidden):
            yield path
        elif path not in hidden:
            for child in path.iterdir():
                yield from () if child.is_symlink() else around_secrets(child)

    shared = (Path(p) for p in (*_SYSTEM_FILES, *zoneinfo.TZPATH, f"{sys.base_prefix}/lib"))
    roots = {path.resolve() for path in (*libraries, tools, *shared) if path.exists()}
    return tuple(sorted({path for root in roots for path in around_secrets(root)}))


def preload() -> None:
    """Load the isolation libraries once, before any fork, so that no child has to."""
    why_not()
    if sys.platform == "linux":
        _no_processes()


def bare_environment() -> dict[str, str]:
    """Return all that a process which will run student code may ever be told.

    Clearing the environment later would leave a copy in the process's memory.
    """
    needed = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
    return {name: os.environ[name] for name in needed if name in os.environ}


@dataclass(frozen=True)
class Confinement:
    """Call this in the child, with its scratch folder.

    Attributes:
        readable: All that it may read, or None to go without isolation.
        log: Where to note the rules that the code breaks.
    """

    readable: tuple[Path, ...] | None
    memory_mb: int
    log: Path = Path(os.devnull)

    def also_reading(self, *paths: Path) -> "Confinement":
        """Return this confinement, with these paths readable too."""
        return self if self.readable is None else replace(self, readable=(*self.readable, *paths))

    def __call__(self, scratch: Path) -> None:
        calls = None if self.readable is None else _filter()  # Loading it starts a process.
        os.environ.update(HOME=str(scratch), TMPDIR=str(scratch), TEMP=str(scratch))
        os.environ["LOGNAME"] = "student"  # The list of accounts cannot be read.
        tempfile.tempdir = str(scratch)
        random.seed(0)  # Code that uses the shared generator still gets the same grade twice.
        Witness(self.log, enforcing=True)(scratch)
        if sys.platform == "linux":
            self._limit(scratch, threads_only=calls is not None or _refuse_processes())
        if self.readable is not None and calls is not None:
            try:
                _restrict_files(self.readable, scratch)
                calls.load()
            except OSError as error:
                raise CourseError(f"Isolation failed, so nothing was run: {error}") from error
            for name in ("chmod", "utime"):
                setattr(os, name, _without_effect(getattr(os, name), scratch))

    def _limit(self, scratch: Path, *, threads_only: bool) -> None:
        import resource

        stacks_mb = MAX_THREADS * _STACK_MB
        # The supervisor watches the memory in use. This stops what grows faster than it looks.
        pages = int(Path("/proc/self/statm").read_text(encoding="ascii").split()[0])
        room = pages * resource.getpagesize() + (self.memory_mb + stacks_mb) * 2**20
        limits = {resource.RLIMIT_AS: room, resource.RLIMIT_FSIZE: LARGEST_FILE_MB * 2**20}
        limits |= {resource.RLIMIT_CORE: 0, resource.RLIMIT_NOFILE: 256}
        limits[resource.RLIMIT_NPROC] = _most_tasks() if threads_only else 0
        _make_threads_small()
        for kind, most in limits.items():
            with suppress(ValueError):  # The limit is lower than this already.
                resource.setrlimit(kind, (most, most))
        die_with_parent()


def _without_effect(refused: Callable[..., None], scratch: Path) -> Callable[..., None]:
    """Have a change to a file's permissions or times succeed in `scratch`, and do nothing.

    Landlock does not govern these calls, even on a file that is open only for reading, so the
    filter refuses them all. But `shutil.copy` and the like make them in passing.
    """

    @wraps(refused)
    def change(path: Any, *args: Any, **options: Any) -> None:
        if isinstance(path, int) or Path(os.fsdecode(path)).resolve().is_relative_to(scratch):
            os.stat(path, dir_fd=options.get("dir_fd"))  # A missing file is still an error.
        else:
            refused(path, *args, **options)

    return change


def _refuse_processes() -> bool:
    """Without isolation, stop new processes in a way that leaves threads. Return whether it did."""
    if os.getuid() and (calls := _no_processes()):
        with suppress(OSError):
            calls.load()
            return True
    return False


def _restrict_files(readable: Iterable[Path], scratch: Path) -> None:
    from landlock import FSAccess, Ruleset

    rules = Ruleset()
    read = FSAccess.READ_FILE | FSAccess.READ_DIR
    for path in readable:
        rules.allow(path, rules=read if path.is_dir() else FSAccess.READ_FILE)
    # An import lists the folder that it looks in. Names are no secret, and contents stay so.
    listed = {path.parent for path in readable if path.suffix == ".py"}
    listed |= {Path(entry) for entry in sys.path if entry.endswith("-packages")}
    rules.allow(*(path for path in listed if path.is_dir()), rules=FSAccess.READ_DIR)
    make = FSAccess.MAKE_REG | FSAccess.MAKE_DIR | FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR
    make |= (
        FSAccess.all_dir() & FSAccess.REFER
    )  # To move a file to another folder, from Linux 5.19.
    rules.allow(scratch, rules=(FSAccess.all_file() | read | make) & ~FSAccess.EXECUTE)
    rules.allow(os.devnull, rules=FSAccess.all_file() & ~FSAccess.EXECUTE)
    rules.apply()


@cache
def _filter() -> Any:
    import socket

    import pyseccomp as seccomp
    from landlock import FSAccess

    calls = _new_filter(seccomp.ERRNO(errno.EPERM))
    allow = partial(_add_rule, calls, seccomp.ALLOW)
    for name in _SYSTEM_CALLS:
        allow(name)
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _A_THREAD, _A_THREAD))
    for name, commands in (("fcntl", _DESCRIPTOR_FLAGS), ("ioctl", _DESCRIPTOR_MODES)):
        for command in commands:
            allow(name, seccomp.Arg(1, seccomp.EQ, command))
    # Before Linux 6.2, Landlock let a file that is only readable be opened with O_TRUNC.
    for name, flags in (("open", 1), ("openat", 2)):
        for mask, value in (
            (os.O_TRUNC, 0),
            (os.O_ACCMODE, os.O_WRONLY),
            (os.O_ACCMODE, os.O_RDWR),
        ):
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, mask, value))
    if FSAccess.TRUNCATE in FSAccess.all_file():
        allow("truncate")
    # asyncio wakes itself through a pair of sockets. A stream, unlike a datagram, has no other end.
    allow("socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, socket.SOCK_STREAM))
    # sqlite3 and dbm lock their files. One process needs no lock, and with a real one on a file
    # that all may read, two runs could signal to each other. So it is only told that it has one.
    pretend = partial(_add_rule, calls, seccomp.ERRNO(0))
    pretend("flock")
    for command in _SET_LOCK:
        pretend("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    # Copying goes on without these, if it is told that the disk has no such thing.
    unsupported = partial(_add_rule, calls, seccomp.ERRNO(errno.EOPNOTSUPP))
    unsupported("ioctl", seccomp.Arg(1, seccomp.EQ, _FICLONE))
    for name in _EXTENDED_ATTRIBUTES:
        unsupported(name)
    return calls


@cache
def _no_processes() -> Any | None:
    """Return a filter that refuses only new processes, for where there is no full isolation."""
    try:
        import pyseccomp as seccomp

        calls = _new_filter(seccomp.ALLOW)
        refuse = partial(_add_rule, calls, seccomp.ERRNO(errno.EPERM))
        refuse("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, 0))
        refuse("fork")
        refuse("vfork")
    except Exception:
        return None
    return calls


def _new_filter(default: int) -> Any:
    """A filter cannot see `clone3`'s flags. Told that there is none, the C library uses `clone`."""
    import pyseccomp as seccomp

    calls = seccomp.SyscallFilter(default)
    _add_rule(calls, seccomp.ERRNO(errno.ENOSYS), "clone3")
    return calls


def _add_rule(calls: Any, action: int, name: str, *conditions: object) -> None:
    """Pass over a system call that this kind of processor lacks."""
    import pyseccomp as seccomp

    if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:
        calls.add_rule(action, name, *conditions)


def _make_threads_small() -> None:
    """Otherwise each would reserve 72 MB of the limit on memory, for a stack and a heap."""
    import ctypes

    threading.stack_size(_STACK_MB * 2**20)
    with suppress(AttributeError):  # Only glibc has a heap for each thread.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _most_tasks() -> int:
    """Return a backstop for RLIMIT_NPROC, which counts all that the user runs on the machine."""
    with suppress(OSError, ValueError, IndexError):
        running = Path("/proc/loadavg").read_text(encoding="ascii").split()[3]
        return int(running.partition("/")[2]) + _SPARE_TASKS
    return 10 * _SPARE_TASKS
