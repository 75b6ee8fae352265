"""One process for all of a stage that needs no pytest: its demo, and its causes on each answer."""

import json
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from coursekit import loader
from coursekit.feedback.causes.of_the_stage import FILE, Probe, firing, is_named, load_probes
from coursekit.guard.guard import Guard
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.files import write
from coursestaff.authoring.reference import sources_for

_MOST_SECONDS = 120


@dataclass(frozen=True)
class Trial:
    """An answer to try the causes on.

    Attributes:
        failed: The first rule that it fails. Empty for a right answer.
        cause: The cause that must be given for that failure. Empty if none may be.
    """

    name: str
    files: Mapping[str, str]
    failed: str = ""
    cause: str = ""


def problems(course: Course, stage: Stage, rules: list[str], trials: list[Trial]) -> list[str]:
    """Return what is amiss with the demo and the causes. `rules` has the visible rules' ids."""
    with tempfile.TemporaryDirectory(prefix="course-") as name:
        folder = Path(name)
        (folder / "order").write_bytes(pickle.dumps((course, stage, rules, trials)))
        command = [sys.executable, "-P", "-m", __name__, name]
        with suppress(subprocess.TimeoutExpired):
            subprocess.run(
                command, cwd=course.root, input=b"", capture_output=True, timeout=_MOST_SECONDS
            )
        if not (folder / "demo").exists():
            return [_demo_fails(stage)]
        if not (folder / "found").exists():
            return [f"A probe in {FILE} ended the program, or never finished."]
        return list(json.loads((folder / "found").read_bytes()))


def _demo_fails(stage: Stage) -> str:
    return f"The demo, __main__.py, fails. `course demo {stage.name} --solutions` shows how."


def _main(folder: Path) -> None:
    course, stage, rules, trials = pickle.loads((folder / "order").read_bytes())
    found = list(_demo(course, stage))
    (folder / "demo").touch()
    found += _causes(course, stage, rules, trials, folder / stage.name)
    write(folder / "found", json.dumps(found))


def _demo(course: Course, stage: Stage) -> Iterator[str]:
    loader.serve(workspace.reference_sources(course))
    try:
        import_module(f"stages.{stage.name}.__main__").main()
    except EOFError:
        pass
    except Exception:
        yield _demo_fails(stage)
    except SystemExit as ending:
        if ending.code:
            yield _demo_fails(stage)


def _causes(
    course: Course, stage: Stage, rules: list[str], trials: Sequence[Trial], folder: Path
) -> Iterator[str]:
    guard = Guard(course.test_seconds, course.memory_mb)
    loader.serve(sources_for(course, stage, folder), guard.rewrite)

    def serve(trial: Trial) -> list[Probe]:
        """Put an answer in place of the last. The earlier stages stay imported."""
        shutil.rmtree(folder, ignore_errors=True)
        for name, text in trial.files.items():
            write(folder / name, text)
        for name in [name for name in sys.modules if name.startswith(f"stages.{stage.name}")]:
            del sys.modules[name]
        guard.loops.caught.clear()
        return load_probes(stage, guard.watching)

    declared: list[Probe] = []
    for trial in (each for each in trials if not each.failed):
        try:
            declared = serve(trial)
        except BaseException as error:
            yield f"{FILE} cannot be loaded. {trial.name} gave {error!r}."
            return
        yield from _on_a_right_answer(trial, declared, guard)
    yield from _declarations(stage, declared, rules, trials)
    for trial in (each for each in trials if each.failed):
        said = None
        if any(probe.explains(trial.failed) for probe in declared):
            with suppress(Exception):  # As for a student, a broken import has no cause.
                said = firing(serve(trial), trial.failed, guard.watching)
        if (name := said.name if said else "") != trial.cause:
            yield (
                f"{trial.name} first fails {trial.failed.rpartition('::')[2]}, and is given "
                f"{_called(name)}. wrong.toml expects {_called(trial.cause)}."
            )


def _called(cause: str) -> str:
    return f"the cause {cause}" if cause else "no cause"


def _on_a_right_answer(trial: Trial, probes: list[Probe], guard: Guard) -> Iterator[str]:
    for probe in probes:
        try:
            if probe.fires(guard.watching):
                yield f"{trial.name} is given the cause {probe.name}."
        except BaseException as error:
            yield f"{trial.name} makes the cause {probe.name} raise {error!r}."


def _declarations(
    stage: Stage, probes: list[Probe], rules: list[str], trials: Sequence[Trial]
) -> Iterator[str]:
    written = [name for task in stage.tasks for name in task.writes]
    designed = {name for task in stage.tasks for name in task.designs}
    places = {"", *written, *(name.partition(".")[0] for name in written)}
    for probe in probes:
        if not probe.text:
            yield f"The cause {probe.name} needs a docstring, to show to the student."
        if all(trial.cause != probe.name for trial in trials):
            yield f'No failing answer in wrong.toml has cause = "{probe.name}".'
        if probe.at not in places and probe.at.partition(".")[0] not in designed:
            yield f"The cause {probe.name} is at {probe.at}, which no task writes."
        for pattern in probe.rules:
            if not any(is_named(rule, pattern) for rule in rules):
                yield f"The cause {probe.name} explains test_{pattern}, which is no visible test."


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
