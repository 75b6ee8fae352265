"""The program that runs inside Pyodide. Deno does the confining; this only sets the scene."""

import asyncio
import gc
import os
import pkgutil
import random
import sys
import tempfile
import threading
import time
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from coursekit.run.witness import Witness
from coursestaff.sandbox.wasm.parcel import ASYNCIO, THREADS, remark, unpacked

_EVENTS, _LOG = Path("/dev/stdout"), Path("/dev/stderr")
_TOOLS = "feedback guard review run syntax testing"
_OFTEN_IMPORTED = """
    copy csv decimal doctest fractions json logging math operator shutil statistics string textwrap
    unittest.mock _ast_unparse coursestaff.questions.observing
"""
_processor_seconds: Callable[[], float] = time.process_time


def warm_up() -> None:
    """Import all that a job is likely to need, as compiling it again would outlast the job."""
    # Pyodide's own is the time on the wall, which would make a busy machine fail right answers.
    time.process_time = lambda: _processor_seconds()
    for package in (import_module(f"coursekit.{name}") for name in _TOOLS.split()):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _OFTEN_IMPORTED.split():
        import_module(name)
    from coursekit.run.in_process import with_runner

    settings = Path("/tmp/pyproject.toml")
    settings.write_text("[tool.pytest.ini_options]", encoding="utf-8")
    with_runner(settings, lambda runner: None)
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def run(processor_seconds: Callable[[], float]) -> None:
    """Run the order that is on standard input."""
    from coursekit.run.child import obey
    from coursekit.run.in_process import with_runner

    global _processor_seconds
    _processor_seconds = processor_seconds
    parcel = unpacked(sys.stdin.buffer)
    order = replace(parcel.order, log=_EVENTS)
    order.scratch.mkdir(parents=True)
    for path, (content, changed) in parcel.files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (changed, changed))  # Compiled tests are good only for the same time.
    if order.job.prepare != keep_compiled:
        folders = {folder for path in parcel.files for folder in path.parents}
        for path in {*parcel.files, *folders, *order.scratch.parents}:
            if not path.is_relative_to(order.scratch):
                path.chmod(0o555)
    del parcel
    with_runner(order.job.course.root / "pyproject.toml", lambda runner: obey(runner, order))


def prepare_for_student(scratch: Path) -> None:
    """Do what the native sandbox does besides confining, and note what Pyodide cannot do."""
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch), TEMP=str(scratch), LOGNAME="student")
    tempfile.tempdir = str(scratch)
    random.seed(0)
    log = os.open(_LOG, os.O_WRONLY)
    threading.Thread.start = _Lacking(log, THREADS)  # type: ignore[method-assign]
    asyncio.run = _Lacking(log, ASYNCIO)
    sys.meta_path.append(_MissingModules(log))
    Witness(_LOG, enforcing=True)(scratch)
    for device in (_EVENTS, _LOG):
        device.unlink()


def keep_compiled(scratch: Path) -> None:
    """Send out each compiled file that Python or pytest saves, which both do by renaming it."""
    log = os.open(_LOG, os.O_WRONLY)

    def hear(event: str, args: tuple[str, ...]) -> None:
        if event == "os.rename" and str(args[1]).endswith(".pyc"):
            content = b64encode(Path(args[0]).read_bytes()).decode()
            os.write(log, remark("compiled", f"{args[1]} {content}"))

    sys.dont_write_bytecode = False
    sys.addaudithook(hear)


@dataclass(frozen=True)
class _Lacking:
    """Stands in for something that Pyodide does not have."""

    log: int
    what: str

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        os.write(self.log, remark("lacks", self.what))
        raise RuntimeError(f"The Python that ran the tests has no {self.what}.")


@dataclass(frozen=True)
class _MissingModules:
    """The last of the finders, so it is asked only for what no other has."""

    log: int

    def find_spec(self, name: str, *args: object) -> None:
        with suppress(OSError):
            os.write(self.log, remark("lacks", name))
