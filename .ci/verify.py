"""Runs `course verify` on the stages that have changed since they were last proved.

Proving all of them takes too long for `.ci/run`, so it fails if the tools that a proof runs have
changed. `--record` then proves every stage again, and notes those that pass in verified.json.
"""

import hashlib
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import grimp

from coursekit.model.course import Course, Stage, load_course
from coursekit.model.files import read_text, walk, write
from coursekit.model.records import read_record, versioned

RECORD = Path(__file__).with_name("verified.json")
PROVERS = (
    "coursestaff.authoring.verify",
    "coursestaff.authoring.bank_proof",
    "coursestaff.questions.proof",
)
"""What `course verify` calls."""
NOT_IN_A_PROOF = ("browser", "cli", "site", "student")
"""The parts of coursekit that count only if a prover imports them. A suite may use any other."""


@dataclass(frozen=True)
class Proved:
    """The digest of the tools, and of each stage that they proved."""

    tools: str = ""
    stages: dict[str, str] = field(default_factory=dict)


def tool_files(source: Path) -> list[Path]:
    """Return the files of the tools that a proof can run."""
    kit = source / "coursekit"
    files = {path for path in walk(kit) if path.relative_to(kit).parts[0] not in NOT_IN_A_PROOF}
    imports = grimp.build_graph("coursekit", "coursestaff", cache_dir=None)
    modules = {"coursestaff.cli.authoring", *PROVERS}
    for prover in PROVERS:
        modules |= imports.find_upstream_modules(prover)
    for module in modules:
        path = source.joinpath(*module.split("."))
        files.add(path / "__init__.py" if path.is_dir() else path.with_suffix(".py"))
    return sorted(files)


def digest(course: Course, paths: Iterable[Path], *settings: object) -> str:
    """Identify these files and settings."""
    texts = sorted((course.show_path(path), read_text(path)) for path in paths)
    return hashlib.sha256(repr((texts, settings)).encode()).hexdigest()[:12]


def stage_digest(course: Course, stage: Stage) -> str:
    """Identify all of the course that a stage's proof reads."""
    folders = [*(each.reference for each in course.before(stage)), stage.reference, stage.suite]
    paths = [*stage.pages, *(path for folder in folders for path in walk(folder))]
    return digest(course, paths, course.test_seconds, course.memory_mb)


def prove(stage: Stage) -> bool:
    """Run `course verify` on one stage."""
    return subprocess.call([sys.executable, "-m", "coursekit", "verify", stage.name]) == 0


def main(record: Path, *, recording: bool) -> int:
    """Return 1 if a stage is not proved. The first is always tried, as a test of the packages."""
    course = load_course(record.parents[1])
    tools = digest(course, tool_files(course.root / "src"))
    before = read_record(record, Proved, "Delete it, and run this with --record.") or Proved()
    if before.tools != tools:
        if not recording:
            print("The tools have changed since the stages were proved.")
            print("Run `python .ci/verify.py --record`, and commit .ci/verified.json.")
            return 1
        before = Proved()
    proved = {}
    for stage in course.assignments:
        now = stage_digest(course, stage)
        if before.stages.get(stage.name) == now and stage != course.stages[0]:
            print(f"- {stage.heading} is unchanged since it was proved", flush=True)
            proved[stage.name] = now
        elif prove(stage):
            proved[stage.name] = now
    if recording:
        write(record, versioned(Proved(tools, proved)))
    return 0 if len(proved) == len(course.assignments) else 1


if __name__ == "__main__":
    sys.exit(main(RECORD, recording="--record" in sys.argv))
