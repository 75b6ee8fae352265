"""Runs jobs in WebAssembly, and tells what a student's code needed that it does not have."""

import sys
import tempfile
from base64 import b64decode
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from coursekit.model.files import contents_of, write
from coursekit.model.pythons import NEWEST
from coursekit.model.scoring import CaseResult
from coursekit.run.job import Job, Run
from coursekit.run.launcher import current_launcher
from coursekit.run.order import Order
from coursekit.run.supervisor import supervise
from coursestaff.sandbox.interface import Sandbox
from coursestaff.sandbox.wasm import guest, image
from coursestaff.sandbox.wasm.parcel import ASYNCIO, THREADS, inside, remarks
from coursestaff.sandbox.wasm.process import Deno

SLOWNESS = 3
"""Each test gets this many times its usual time, as Python is up to so much slower there."""


@dataclass(frozen=True, kw_only=True)
class WasmSandbox(Sandbox):
    """Each job gets copies of what it may read, in a new Deno that can reach no file."""

    image: image.Image

    def run(self, job: Job, *, known: Mapping[str, CaseResult] | None = None) -> Run:
        return self._supervise(replace(job, prepare=guest.prepare_for_student), known)

    def rehearse(self, job: Job) -> Run:
        with tempfile.TemporaryDirectory(prefix="course-") as folder:
            log = Path(folder, "log")
            run = replace(self, log=log)._supervise(replace(job, prepare=guest.keep_compiled))
            noted = log.read_bytes()
        root = job.course.root
        for text in remarks(noted, "compiled"):
            name, _, content = text.rpartition(" ")
            if name.startswith(f"{inside(root)}/"):
                write(root / name.removeprefix(f"{inside(root)}/"), b64decode(content))
        return run

    def lacked(self, errors: str) -> list[str]:
        names = set(remarks(contents_of(self.log) or b"", "lacks"))
        modules = {name for name in names if f"'{name}'" in errors or f"`{name}`" in errors}
        return sorted(names & {THREADS, ASYNCIO} | set(filter(_is_there_natively, modules)))

    def _supervise(self, job: Job, known: Mapping[str, CaseResult] | None = None) -> Run:
        def start(order: Order) -> Deno:
            return current_launcher().keep(Deno(self.image, order, self.readable, self.log))

        course = replace(job.course, test_seconds=job.course.test_seconds * SLOWNESS)
        return supervise(replace(job, course=course), known=known, start=start)


def confined(memory_mb: int) -> WasmSandbox:
    """Return the sandbox, which the first call on a machine has to fetch and prepare."""
    return WasmSandbox(kind="wasm", python=NEWEST, image=image.prepared(memory_mb))


def _is_there_natively(name: str) -> bool:
    if not name.isidentifier() or name.startswith("__"):
        return False
    return name in sys.stdlib_module_names or find_spec(name) is not None
