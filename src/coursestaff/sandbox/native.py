"""The sandbox that runs this machine's own Python, confined by Linux."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from coursekit.model.scoring import CaseResult
from coursekit.run.job import Job, Run
from coursekit.run.supervisor import supervise
from coursestaff.sandbox import isolation
from coursestaff.sandbox.interface import Sandbox


@dataclass(frozen=True, kw_only=True)
class NativeSandbox(Sandbox):
    """Of the kind "none", it limits only time and memory."""

    def run(self, job: Job, *, known: Mapping[str, CaseResult] | None = None) -> Run:
        readable = None if self.kind == "none" else self.readable
        confinement = isolation.Confinement(readable, job.course.memory_mb, self.log)
        return supervise(replace(job, prepare=confinement), known=known)

    def rehearse(self, job: Job) -> Run:
        return supervise(job)


def why_not(secrets: Iterable[Path] = ()) -> str:
    """Try the sandbox, on the places that it would be used on. Return why it fails, if it does."""
    if reason := isolation.why_not():
        return reason
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        program = [sys.executable, "-P", "-m", "coursestaff.sandbox.trial", folder]
        program += map(str, secrets)
        path = os.pathsep.join(entry for entry in sys.path if Path(entry).is_absolute())
        environment = isolation.bare_environment() | {"PYTHONPATH": path}
        done = subprocess.run(program, env=environment, input=b"", capture_output=True)
    said = (done.stderr if done.returncode else done.stdout).decode("utf-8", "replace").strip()
    if done.returncode and not said:
        return f"a trial ended with status {done.returncode}"
    return said.rpartition("\n")[2].rstrip(".")


def confined(secrets: Iterable[Path]) -> NativeSandbox:
    """Return the sandbox, which keeps `secrets` unreadable even if they are among Python's."""
    readable = isolation.system_paths(secrets)
    return NativeSandbox(kind="native", python=sys.version_info[:2], readable=readable)


def unconfined() -> NativeSandbox:
    """Return a stand-in for a sandbox, in which code can do whatever the user can."""
    return NativeSandbox(kind="none", python=sys.version_info[:2])
