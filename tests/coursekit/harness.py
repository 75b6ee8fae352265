"""A folder that holds a course, and three ways to run a command in it, the cheapest first.

- `Workspace.course` calls the command line in this process.
- `Workspace.pytest` runs plain pytest in a fork of this process, where there is fork.
- `Workspace.python` starts a real process, for tests whose subject is the process.
"""

import io
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from coursekit.cli.main import main
from coursekit.model.course import load_course
from coursekit.run.launcher import can_fork
from coursestaff.authoring.stubs import stage_files

TIMEOUT = 240
# A student has none of the plugins that come with the `dev` extra, and they are slow to load.
PLAIN = ("-pno:hypothesispytest", "-pno:xdist", "-pno:xdist.looponfail", "-pno:pytest_cov")


@dataclass(frozen=True)
class Outcome:
    """How a command ended. No command may show a traceback."""

    returncode: int
    stdout: str
    stderr: str

    def __post_init__(self):
        assert "Traceback (most recent" not in self.said, self.said

    @property
    def said(self):
        return self.stdout + self.stderr


class Workspace:
    """A copy of a course. `source` is the full course, whose reference `solve` copies."""

    def __init__(self, root, source=None):
        self.root, self.source = root, source

    def course(self, *arguments, env=None, typed=""):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n") for _ in range(2))
        code = 0
        with self.entered(env) as patch:
            patch.setattr(sys, "argv", ["course", *map(str, arguments)])
            for name, stream in {"stdin": io.StringIO(typed), "stdout": out, "stderr": err}.items():
                patch.setattr(sys, name, stream)
            try:
                main()
            except SystemExit as end:
                code = end.code or 0
        return Outcome(code, *(stream.detach().getvalue().decode() for stream in (out, err)))

    def pytest(self, *arguments):
        if not can_fork():
            return self.pytest_process(*arguments)
        with self.entered(), tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log")
            child = multiprocessing.get_context("fork").Process(
                target=_pytest_into, args=(log, [*PLAIN, *arguments])
            )
            child.start()
            child.join(TIMEOUT)
            child.kill()
            return Outcome(child.exitcode, log.read_text("utf-8"), "")

    def python(self, module, *arguments, env=None, typed=""):
        done = subprocess.run(
            [sys.executable, "-P", "-m", module, *map(str, arguments)],
            cwd=self.root,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=TIMEOUT,
        )
        return Outcome(done.returncode, done.stdout, done.stderr)

    def course_process(self, *arguments, **options):
        return self.python("coursekit", *arguments, **options)

    def pytest_process(self, *arguments, **options):
        return self.python("pytest", *PLAIN, *arguments, **options)

    @contextmanager
    def entered(self, env=None):
        """Work in this folder, and then give the outer run its own stages and suites back."""
        outer = _take_course_modules()
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.chdir(self.root)
                patch.setattr(sys, "meta_path", list(sys.meta_path))
                for name, value in (env or {}).items():
                    patch.setenv(name, value)
                yield patch
        finally:
            _take_course_modules()
            sys.modules.update(outer)

    def scores(self, *arguments, **options):
        """Return the stages of `course check --json`."""
        return json.loads(self.course("check", *arguments, "--json", **options).stdout)["stages"]

    def file(self, name):
        """Find `book.py` among the stages, or any other path from the top of the course."""
        if "/" in name or not name.endswith((".py", ".new")):
            return self.root / name
        [found] = self.root.glob(f"stages/*/{name}")
        return found

    def read(self, name):
        return self.file(name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        text = self.read(name)
        assert old in text
        self.file(name).write_text(text.replace(old, new, 1), encoding="utf-8")
        return self

    def append(self, name, text):
        self.file(name).write_text(f"{self.read(name)}\n{text}\n", encoding="utf-8")
        return self

    def solve(self, *stages):
        for stage in map(self.source.stage, map(str, stages)):
            for name, text in answers_to(stage).items():
                (self.root / "stages" / stage.name / name).write_text(text, encoding="utf-8")
        return self

    def configure(self, **settings):
        """Change keys of `[tool.course]`."""
        lines = self.read("pyproject.toml").split("\n")
        for key, value in settings.items():
            [number] = (n for n, line in enumerate(lines) if line.startswith(f"{key} = "))
            lines[number] = f"{key} = {json.dumps(value)}"
        self.file("pyproject.toml").write_text("\n".join(lines), encoding="utf-8")
        return self

    def load(self):
        return load_course(self.root)

    def snapshot(self):
        files = (p for p in self.root.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in files}


_ANSWERS = {}


def answers_to(stage):
    """Return a stage's exercise files, as a student who scores 100 would write them."""
    if stage.reference not in _ANSWERS:
        files = stage_files(stage, finished=True)
        _ANSWERS[stage.reference] = {name: files[name] for name in stage.exercises}
    return dict(_ANSWERS[stage.reference])


def _take_course_modules():
    names = [name for name in sys.modules if name.partition(".")[0] in ("stages", "tests")]
    return {name: sys.modules.pop(name) for name in names}


def _pytest_into(log, arguments):
    with log.open("w", encoding="utf-8") as stream:
        os.dup2(stream.fileno(), 1)
        os.dup2(stream.fileno(), 2)
        sys.stdout = sys.stderr = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.exit(int(pytest.main(arguments)))
