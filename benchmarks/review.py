"""How often `course review` comments on good and on bad designs, beside pylint.

The designs are in `designs/`, and are model-written and model-labelled. A file holds one good
design, and bad ones that differ from it by one fault. All pass their stage's tests, apart
from a change request's, which `--verify` checks. The review may be tuned on `first` and
`second`. `third` is held out.

A comment need not name the flaw, so what a student would read is printed beside each label: always
for `third`, and with `--comments` for the others.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from measuring import ROOT, script

from coursekit.model import workspace
from coursekit.model.course import Course, Stage, load_course
from coursekit.model.criteria import Finding, Review
from coursekit.model.files import write
from coursekit.model.records import read_toml
from coursekit.model.scoring import score_stage
from coursekit.run.job import Job
from coursekit.run.supervisor import supervise
from coursestaff.authoring.stubs import stage_files
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

DESIGNS = Path(__file__).with_name("designs")
TUNING, HELD_OUT = ("first", "second"), "third"
FEW_METHODS = "too-few-public-methods"  # Often turned off, as a small class is no fault.


@dataclass(frozen=True)
class Design:
    """An answer to one stage. `kind` names its fault, and is empty for a good design."""

    stage: Stage
    name: str
    files: dict[str, str]
    kind: str = ""


def designs(course: Course, group: str) -> Iterator[Design]:
    """Yield each good design of a set, and then the bad ones that are made from it."""
    for path in sorted((DESIGNS / group).glob("*.toml")):
        data = read_toml(path)
        stage = course.stage(data["stage"])
        yield Design(stage, path.stem, data["files"])
        for bad in data.get("bad", ()):
            name, files = f"{path.stem}, {bad['name']}", data["files"] | bad.get("files", {})
            for edit in bad.get("edits", ()):
                if files[edit["file"]].count(edit["old"]) != 1:
                    raise SystemExit(f"{name}: `old` must occur once in {edit['file']}.")
                files[edit["file"]] = files[edit["file"]].replace(edit["old"], edit["new"])
            yield Design(stage, name, files, bad["kind"])


class StudentCopy:
    """A self-learner's copy of the course, which holds one design at a time."""

    def __init__(self, course: Course, root: Path) -> None:
        self._course = course
        self._root = root
        self._stage_files = cache(
            lambda name, finished: stage_files(course.stage(name), finished=finished)
        )
        release(course, root, Scope(course.stages[-1].number))

    def put(self, design: Design) -> None:
        """Write a design, with the earlier stages finished and the later ones not begun."""
        earlier = {stage.name for stage in self._course.before(design.stage)}
        shutil.rmtree(self._folder(design.stage))
        for stage in self._course.assignments:
            files = self._stage_files(stage.name, stage.name in earlier)
            own = design.files if stage.name == design.stage.name else {}
            for name, text in (files | own).items():
                write(self._folder(stage) / name, text)

    def failures(self, design: Design) -> list[str]:
        """Return why the design does not pass its stage's tests, if it does not."""
        stage = design.stage
        sources = workspace.reference_sources(self._course) | {stage.name: self._folder(stage)}
        run = supervise(Job(self._course, stage, sources))
        tasks = score_stage(stage, run.complete(), missing=run.missing).tasks
        cases = [case for each in tasks if each.task.part == 1 for case in each.results]
        failed = [case for case in cases or [run.missing] if case.status != "passed"]
        return [f"{case.id}: {case.message}" for case in failed[:1]]

    def review(self, design: Design) -> list[str]:
        """Return the comments that a student is shown."""
        report = json.loads(self._output("course", "review", design.stage.name, "--json"))
        [stage] = report["stages"]
        if "problem" in stage:
            raise SystemExit(f"{design.name} was not reviewed. {stage['problem']}")
        shown = Review(tuple(Finding(**found) for found in stage["findings"])).shown
        return [f"{Path(each.file).name}:{each.line} {each.message}" for each in shown]

    def pylint(self, design: Design) -> list[str]:
        """Return pylint's refactoring and warning messages, with its default settings."""
        files = [str(self._folder(design.stage) / name) for name in design.files]
        options = ["--disable=C,E,I", "--output-format=json", "--persistent=n", "--exit-zero"]
        messages = json.loads(self._output("pylint", *options, *files))
        if fatal := [each["message"] for each in messages if each["type"] == "fatal"]:
            raise SystemExit(f"pylint could not read a design: {fatal[0]}")
        return [each["symbol"] for each in messages]

    def _folder(self, stage: Stage) -> Path:
        return self._root / "stages" / stage.name

    def _output(self, program: str, *arguments: str) -> str:
        command = [script(program), *arguments]
        done = subprocess.run(command, cwd=self._root, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise SystemExit(f"This failed: {' '.join(command)}\n{done.stderr}")
        return done.stdout


def print_rates(label: str, listed: list[Design], comments: list[list[str]]) -> None:
    """Print the shares of the bad and of the good designs that got any comment."""
    rates = []
    for word, is_bad in (("bad", True), ("good", False)):
        pairs = zip(listed, comments, strict=True)
        got = [bool(said) for design, said in pairs if bool(design.kind) == is_bad]
        rates.append(f"{word} {sum(got):>2} of {len(got)} ({sum(got) / len(got):4.0%})")
    print(f"  {label:<40}{'   '.join(rates)}")


def measure(copy: StudentCopy, listed: list[Design], only: str | None, comments: bool) -> None:
    """Print each tool's rates on one set."""
    reviewed, linted = [], []
    for design in listed:
        copy.put(design)
        if only != "pylint":
            reviewed.append(copy.review(design))
        if only != "review":
            linted.append(copy.pylint(design))
    if reviewed:
        print_rates("course review", listed, reviewed)
    if linted:
        print_rates("pylint, R and W messages", listed, linted)
        fewer = [[symbol for symbol in said if symbol != FEW_METHODS] for said in linted]
        print_rates(f"pylint, without {FEW_METHODS}", listed, fewer)
    if comments and reviewed:
        print_comments(listed, reviewed)


def print_comments(listed: list[Design], reviewed: list[list[str]]) -> None:
    """Print each bad design's flaw beside its comments, and every comment on a good design."""
    for design, said in zip(listed, reviewed, strict=True):
        if design.kind or said:
            print(f"\n  {design.name}\n    flaw: {design.kind or 'none, it is a good design'}")
            for comment in said or ["nothing"]:
                print(f"    said: {comment}")


def verify(copy: StudentCopy, listed: list[Design]) -> None:
    """Stop at the first design that fails its stage's tests."""
    for design in listed:
        copy.put(design)
        if failures := copy.failures(design):
            raise SystemExit(f"{design.name} fails {failures[0]}")
    print(f"  all {len(listed)} designs pass their tests")


def main() -> None:
    """Measure one set, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", choices=(*TUNING, HELD_OUT))
    parser.add_argument("--only", choices=("review", "pylint"), help="run one of the two tools")
    parser.add_argument("--comments", action="store_true", help="print flaws beside comments")
    parser.add_argument("--verify", action="store_true", help="only run each design's tests")
    options = parser.parse_args()
    course = load_course(ROOT)
    with tempfile.TemporaryDirectory() as folder:
        copy = StudentCopy(course, Path(folder))
        for group in [options.set] if options.set else [*TUNING, HELD_OUT]:
            listed = list(designs(course, group))
            if not listed:
                raise SystemExit(f"There are no designs in {DESIGNS / group}.")
            if options.verify:
                print(f"{group}:")
                verify(copy, listed)
            else:
                use = "held out" if group == HELD_OUT else "tuned on"
                print(f"{group} ({use}): designs that get a comment")
                measure(copy, listed, options.only, options.comments or group == HELD_OUT)


if __name__ == "__main__":
    main()
