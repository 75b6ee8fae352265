"""`course check --types`: mypy, with its commonest errors explained."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coursekit.feedback.report import Line
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError

_EXPLANATIONS = {
    "return": "One path through this function ends without `return`, so it gives None.",
    "return-value": "What is returned here is not the type that follows `->` in the `def`.",
    "arg-type": "This argument is not the type that the function asks for.",
    "call-arg": "This call has too many arguments, too few, or one with a wrong name.",
    "attr-defined": "That type has no such attribute. Check the spelling, and the type.",
    "union-attr": "This may be None here. Check for that first, with `if thing is not None:`.",
    "assignment": "This name was first given one type, and is now given another.",
    "var-annotated": "An empty collection needs its type written out: `names: list[str] = []`.",
    "name-defined": "Nothing has this name. Check the spelling, the import, or a missing `self.`.",
    "operator": "These types do not work with this operator. Are a call's `()` missing?",
    "override": "A subclass's method must accept and return what its parent's does.",
    "truthy-function": "A method is always true. Add `()` to call it.",
    "func-returns-value": "That function returns nothing, so there is no result to use.",
}


@dataclass(frozen=True)
class TypeProblem:
    """One error that mypy found."""

    where: str
    message: str
    explanation: str


def check_types(course: Course, stages: Sequence[Stage]) -> list[TypeProblem]:
    """Run mypy on the student's own files in these stages."""
    files = [course.show_path(path) for s in stages for path in workspace.own_files(course, s)]
    if not files:
        return []
    options = [f"--config-file={os.devnull}", f"--cache-dir={workspace.LOCAL / 'mypy'}"]
    options += ["--output=json", "--check-untyped-defs", "--follow-imports=silent"]
    command = [sys.executable, "-P", "-X", "utf8", "-m", "mypy", *options, *files]
    done = subprocess.run(command, cwd=course.root, capture_output=True, encoding="utf-8")
    found = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    if done.returncode and not found:
        last = (done.stdout + done.stderr).strip().splitlines()[:1]
        if done.returncode == 2 and ".py" in "".join(last):
            return [TypeProblem("mypy", last[0], "Fix this, and the types can be checked.")]
        raise CourseError(f"mypy could not run ({''.join(last)}). Install the course again.")
    return [
        TypeProblem(
            f"{Path(each['file']).as_posix()}:{each['line']}",
            each["message"],
            _EXPLANATIONS.get(each["code"], ""),
        )
        for each in found
        if each["severity"] == "error"
    ]


def type_report(problems: Sequence[TypeProblem]) -> list[Line]:
    """Show each problem with its explanation."""
    if not problems:
        return [Line(), Line("Types: mypy found no problems.", "green")]
    lines = [Line(), Line(f"Types: {len(problems)} to look at. They cost no points.", "bold")]
    for problem in problems:
        lines.append(Line(f"  {problem.where}: {problem.message}", "red"))
        if problem.explanation:
            lines.append(Line(f"    {problem.explanation}"))
    return lines
