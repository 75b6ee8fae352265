"""Timing whole commands, for the benchmarks beside this file."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[1]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Users have bytecode caches, so measure with them.


@dataclass(frozen=True)
class Cost:
    """What some work took. Memory is in MB, sampled every 20 ms."""

    seconds: float
    processor_seconds: float
    largest_process: float = 0
    all_processes: float = 0


class Stopwatch:
    """Reads the clock, and the processor time of every command that has ended since it was made."""

    def __init__(self) -> None:
        self._began, self._times = time.perf_counter(), os.times()

    def cost(self) -> Cost:
        now, then = os.times(), self._times
        used = now.children_user + now.children_system - then.children_user - then.children_system
        return Cost(time.perf_counter() - self._began, used)


def script(name: str) -> str:
    """Return the path of a command in this environment."""
    return str(Path(sys.executable).with_name(name))


def cold_pytest(*arguments: str) -> list[str]:
    """Return a pytest command without the other plugins that happen to be installed.

    They would slow it, and so flatter whatever it is compared with.
    """
    only_ours = ["--disable-plugin-autoload", "-p", "coursekit.plugin.hooks"]
    return [script("pytest"), *only_ours, *arguments]


def run(command: Sequence[object], cwd: Path = ROOT, *, memory: bool = False) -> Cost:
    """Run a command with its output thrown away. It may exit with 0, or 1 for failed checks."""
    largest = total = 0
    watch = Stopwatch()
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*map(str, command)], cwd=cwd, stdout=quiet, stderr=quiet) as process:
        while memory and process.poll() is None:
            try:
                top = psutil.Process(process.pid)
                family = [p.memory_full_info() for p in (top, *top.children(recursive=True))]
            except psutil.Error:
                continue
            largest = max(largest, *(each.rss for each in family))
            total = max(total, sum(getattr(each, "pss", each.rss) for each in family))
            time.sleep(0.02)
    if process.returncode not in (0, 1):
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return replace(watch.cost(), largest_process=largest / 2**20, all_processes=total / 2**20)
