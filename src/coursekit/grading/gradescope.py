"""An autograder zip for Gradescope, and the program that runs inside it."""

import io
import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path
from string import Template
from typing import Any

from coursekit.course import Course, Stage, load_course
from coursekit.files import read_text, write
from coursekit.grading import isolation
from coursekit.grading.batch import Batch, grade_class
from coursekit.grading.results import Grade
from coursekit.outline import rules
from coursekit.publishing.contents import Scope, contents
from coursekit.scoring import CaseResult

_NOBODY = 65534


def autograder(course: Course, stage: Stage) -> bytes:
    """Return the zip: the two scripts, and the course as far as this stage."""
    files = contents(course, Scope(max(stage.number, 1), stage.position, hidden_tests=True))
    files = {f"course/{p}": content for p, content in files.items() if not p.startswith("docs/")}
    for script in ("setup.sh", "run_autograder"):
        template = Template(read_text(Path(__file__).parent / "scripts" / script))
        files[script] = template.safe_substitute(stage=stage.name).encode("utf-8")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3
            entry.external_attr = (0o100644 if "/" in name else 0o100755) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def run(root: Path, stage_name: str) -> None:
    """Grade `root`/submission, and write Gradescope's results file."""
    course = load_course(root / "source" / "course")
    stage = course.stage(stage_name)
    why_not = isolation.why_not()
    # Without Landlock, the container and a user who can read none of this are what is left.
    user = _NOBODY if why_not and os.geteuid() == 0 else None
    (root / "results").mkdir(exist_ok=True)
    for private in (root / "source", root / "results"):
        private.chmod(0o700)
    with tempfile.TemporaryDirectory(prefix="course-") as folder:
        work, out = root / "submission", Path(folder, "out")
        batch = Batch(course, [stage], work, out, 1, not why_not, user=user, alone=True)
        [grade] = grade_class(batch, lambda done, total: None)
    for line in (*grade.flags, *([f"Not isolated: {why_not}."] if why_not else [])):
        print(line)  # Only staff see what is printed.
    write(root / "results" / "results.json", json.dumps(results(stage, grade), indent=1))


def results(stage: Stage, grade: Grade) -> dict[str, Any]:
    """Put a grade in Gradescope's terms: one entry a task, all as plain text."""
    [result] = grade.stages
    failed = {failure.id: failure for failure in result.failures}
    listed = rules(stage)
    tests = []
    for task, score in zip(stage.tasks, result.tasks or [0] * len(stage.tasks), strict=True):
        lines = []
        for rule in listed if result.handed_in else ():
            if rule.task == task.number:
                failure = failed.get(rule.id)
                name = CaseResult(rule.id, "passed").sentence + " (hidden)" * rule.hidden
                lines.append(f"{'FAILED' if failure else 'passed'}  {name}")
                details = f"{failure.message}\n{failure.frames}".strip() if failure else ""
                lines += (f"        {line}" for line in details.splitlines())
        entry = {"number": str(task.number), "name": task.title, "output": "\n".join(lines)}
        tests.append({**entry, "score": score, "max_score": task.points})
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    return {"score": result.score, "output": "\n".join(grade.notes), **formats, "tests": tests}


if __name__ == "__main__":
    run(Path(sys.argv[1]).resolve(), sys.argv[2])
