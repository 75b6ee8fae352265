"""Notes, as a student's code runs, what it does that grading does not allow.

It only explains. The sandbox does the refusing, and does not depend on this.
"""

import _thread
import json
import linecache
import os
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from coursekit.model.records import new_converter, structure
from coursekit.model.restrictions import MAX_THREADS, Restriction
from coursekit.run.screen_commands import skip_screen_commands
from coursekit.run.system_modules import unguarded_imports

_PROCESS = {"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.exec", "os.spawn"}
_PROCESS |= {"os.posix_spawn", "os.startfile", "_winapi.CreateProcess"}
_NETWORK = ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname")
_THREAD_TOO_MANY = "thread"  # Our own event, as not every Python announces a new thread.
_FILES = ("open", "os.mkdir", "os.chmod", "os.utime", "sqlite3.connect")
_EVENTS = frozenset({*_PROCESS, *_NETWORK, *_FILES, _THREAD_TOO_MANY, "import", "exec"})
# What these do for a student's code is their own business, and they cope when it is refused.
_TOOLS = {"coursekit", "_pytest", "importlib", "_frozen_importlib", "_frozen_importlib_external"}
_TOOLS |= {"linecache", "platform", "uuid", "ctypes", "zoneinfo", "mimetypes", "tempfile"}
_SOCKET_PAIR = ("socketpair", "_fallback_socketpair")  # asyncio makes one, which leads nowhere.
_WRAPPERS = {__name__, skip_screen_commands.__module__, "coursekit.guard.standins"}
_MOST_READ = 200_000
_CONVERTER = new_converter()
_CONVERTER.register_structure_hook(Restriction, lambda name, _: Restriction[name])


@dataclass(frozen=True)
class Sighting:
    """Something that a line did. With NOT_TAKEN, it only used `detail`, a file of the student's."""

    rule: Restriction
    file: str
    line: int
    detail: str


@dataclass(frozen=True)
class Witness:
    """Call this in the child, with its scratch folder.

    Attributes:
        log: Where to write the sightings.
        own: The folders that the code may use, besides the scratch folder.
        top: The top of the course, where a module may use the files beside itself.
        enforcing: Whether this is grading. A thread too many is then refused, as no sandbox can
            count them exactly, and a module of one system matters only if it is missing.
    """

    log: Path
    own: tuple[Path, ...] = ()
    top: Path | None = None
    enforcing: bool = False

    def __call__(self, scratch: Path) -> None:
        skip_screen_commands()
        log = os.open(self.log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        seen: set[Sighting] = set()
        busy: set[int] = set()
        made: set[Path] = set()  # The code will make these again at grading, so they need not go.

        def hear(event: str, args: tuple[Any, ...]) -> None:
            if event not in _EVENTS or (thread := _thread.get_ident()) in busy:
                return
            busy.add(thread)
            with suppress(Exception):  # Watching must never change a result.
                if event == "exec":
                    found = self._judge_module(args[0].co_filename)
                else:
                    found = self._judge(event, args, scratch, made)
                for sighting in (each for each in found if each not in seen):
                    seen.add(sighting)
                    fields = {**vars(sighting), "rule": sighting.rule.name}
                    os.write(log, f"\n{json.dumps(fields)}\n".encode())
            busy.discard(thread)

        start = threading.Thread.start

        def counted_start(thread: threading.Thread) -> None:
            if _thread._count() >= MAX_THREADS:
                hear(_THREAD_TOO_MANY, ())
                if self.enforcing:
                    raise RuntimeError(Restriction.THREADS.value)
            start(thread)

        threading.Thread.start = counted_start  # type: ignore[method-assign,assignment]
        sys.addaudithook(hear)

    def _judge_module(self, file: str) -> list[Sighting]:
        """Look at a file that is about to run, if it is one that the loader serves."""
        if sys._getframe(2).f_globals.get("__name__") != "coursekit.loader":
            return []
        found = [
            Sighting(Restriction.ONE_SYSTEM, file, line, module)
            for line, module in unguarded_imports("".join(linecache.getlines(file)))
            if not self.enforcing or find_spec(module) is None
        ]
        if any(Path(file).is_relative_to(f) for f in (*self.own, self.top) if f):
            found.append(Sighting(Restriction.NOT_TAKEN, file, 0, file))
        return found

    def _judge(
        self, event: str, args: tuple[Any, ...], scratch: Path, made: set[Path]
    ) -> list[Sighting]:
        if not (caller := _students_line(direct=event == "import")):
            return []
        rule, detail = None, ""
        if event in _PROCESS:
            rule = Restriction.PROCESS
        elif event in _NETWORK:
            rule = Restriction.NETWORK
        elif event == _THREAD_TOO_MANY:
            rule = Restriction.THREADS
        elif event == "import":
            detail = args[0].partition(".")[0]
            rule = Restriction.PACKAGE if _is_a_package(detail) else None
        elif not isinstance(args[0], int):
            path = Path(os.path.abspath(os.fsdecode(args[0])))  # noqa: PTH100
            writing = event != "open" or bool(args[2] & (os.O_WRONLY | os.O_RDWR))
            rule, detail = self._file_rule(path, writing, Path(caller[0]), scratch), str(path)
            if writing and (not path.exists() or (event == "open" and args[2] & os.O_TRUNC)):
                made.add(path)
            if rule is Restriction.NOT_TAKEN and path in made:
                return []
        return [Sighting(rule, *caller, detail)] if rule else []

    def _file_rule(self, path: Path, writing: bool, by: Path, scratch: Path) -> Restriction | None:
        if not writing and not path.exists():
            return None  # It is just as missing at grading.
        own = list(self.own)
        if self.top and by.is_relative_to(self.top) and not any(map(by.is_relative_to, own)):
            own.append(self.top)
        if any(map(path.is_relative_to, own)):
            if writing:
                return None
            is_spelled_right = path.name in (each.name for each in path.parent.iterdir())
            return Restriction.NOT_TAKEN if is_spelled_right else Restriction.LETTER_CASE
        if path.name == Path(os.devnull).name or path.is_relative_to(scratch):
            return None
        temporary = Path(tempfile.gettempdir())
        in_temporary = path.is_relative_to(temporary) and (
            path.parent == temporary or path.relative_to(temporary).parts[0].startswith("tmp")
        )
        of_python = path.is_relative_to(Path(sys.base_prefix, "lib")) or "zoneinfo" in path.parts
        if in_temporary or (of_python and not writing):
            return None
        return Restriction.OUTSIDE


def sightings(log: Path) -> Iterator[Sighting]:
    """Read a log. Student code could write to it, so a line that makes no sense is passed over."""
    with suppress(FileNotFoundError), log.open("rb") as stream:
        for line in stream.read(_MOST_READ).splitlines():
            with suppress(ValueError, RecursionError):
                yield structure(json.loads(line), Sighting, _CONVERTER)


def _students_line(*, direct: bool) -> tuple[str, int] | None:
    """Return the student's line that asked for this, unless a tool did it on its own account."""
    for frame, line in traceback.walk_stack(sys._getframe(3)):
        name = str(frame.f_globals.get("__name__"))
        if name.startswith("stages."):
            return frame.f_code.co_filename, line
        if name == "socket" and frame.f_code.co_name in _SOCKET_PAIR:
            return None
        if name not in _WRAPPERS and (direct or name.partition(".")[0] in _TOOLS):
            return None
    return None


def _is_a_package(name: str) -> bool:
    """Whether a name is neither Python's nor a module of the student's."""
    if name in sys.stdlib_module_names or name in ("stages", "pytest", "coursekit", ""):
        return False
    spec = find_spec(name)
    return spec is None or not str(spec.loader_state).startswith("stages.")
