"""An instructor's copy of a course, with ways to hand in work and to grade it."""

import csv
import json
from dataclasses import fields, replace
from functools import partial
from itertools import count

import pytest
from jinja2 import BytecodeCache, Environment

from coursekit.model.files import write
from coursestaff import templating
from coursestaff.autograde.autograder import Autograder, Machine
from coursestaff.grading import download, request, run
from coursestaff.ledger.facts import Delivery
from coursestaff.ledger.grades import GRADING_MARKER
from coursestaff.ledger.options import Options
from coursestaff.ledger.out_folder import read_folder, store_content
from coursestaff.ledger.remarks import brief
from coursestaff.policy.lateness import percentage
from coursestaff.sandbox import isolation

from .harness import Workspace

WHY_NOT = isolation.why_not()
FLAGS = ["--no-isolation"] if WHY_NOT else []
isolated = pytest.mark.skipif(bool(WHY_NOT), reason=f"no isolation: {WHY_NOT}")


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get(bucket.checksum)

    def dump_bytecode(self, bucket):
        self._code[bucket.checksum] = bucket.code


_ENVIRONMENT = partial(Environment, bytecode_cache=_CompiledTemplates())


def compile_templates_once(patch):
    """Compiling them takes most of a run that tests no code."""
    patch.setattr(templating, "Environment", _ENVIRONMENT)


def grading(course, out, stages=None, tasks=(), **options):
    """`grading(...).finish(grades)` is `course grade` with made-up results. By default, stage 1.

    Each option is a field of `Options` or of `Request`.
    """
    options["stages"] = ",".join(stage.key for stage in stages or course.stages[:1])
    options["tasks"] = ",".join(map(str, tasks)) or None
    for name in ("late_penalty", "design"):
        if isinstance(options.get(name), str):
            options[name] = percentage(options[name], name)
    kept = {field.name: options.pop(field.name, None) for field in fields(Options)}
    return MadeUpRun(course, request.Request(out, options=Options(**kept), **options))


class MadeUpRun:
    """Stands in for reading a download and for running the tests. All the rest is real.

    A grade's `files` are taken from `sources/<its slug>/`, where the test has put them. The work
    of each call was saved later than that of the call before.
    """

    _results, _clock = {}, count(1)

    def __init__(self, course, asked):
        self._course, self._asked = course, asked

    def finish(self, grades):
        """Return the lines that the command prints. With no grades, it names no download."""
        out = self._asked.out
        asked = replace(self._asked, download=out.with_name("in") if grades else None)
        if (out / "sources").exists() and not (out / GRADING_MARKER).exists():
            write(out / GRADING_MARKER, json.dumps({"version": 2}))
        with pytest.MonkeyPatch.context() as patch:
            compile_templates_once(patch)
            patch.setattr(download, "find_submissions", lambda *_: grades)
            patch.setattr(download, "receive", self._receive)
            patch.setattr(Autograder, "grades", self._grades)
            return list(map(brief, run.grade(self._course, asked, Machine(1)).remarks))

    def _receive(self, grades, *_):
        download = repr(sorted(grade.student.key for grade in grades))
        saved = (next(self._clock), 0)
        return [self._delivery(grade, download, saved) for grade in grades if not grade.absent]

    def _delivery(self, grade, download, saved):
        out = self._asked.out
        stages = [self._course.stage(each.stage) for each in grade.stages if each.handed_in]
        paths = grade.files or tuple(f"{s.name}/{next(iter(s.exercises))}" for s in stages)
        written = read_folder(out / "sources" / grade.student.slug) if grade.files else {}
        files = {path: written.get(path, b"") for path in paths}
        files["results.txt"] = repr(replace(grade, student=None)).encode()
        content = store_content(out, files)
        self._results[content] = grade
        sender = replace(grade.student, slug="")
        return Delivery(
            sender, content, paths, download=download, first_saved=saved, last_saved=saved
        )

    def _grades(self, _out, _counted, deliveries):
        return [replace(self._results[each.content], student=each.sender) for each in deliveries]


class Classroom(Workspace):
    """Work goes into `inbox` and results into `out`. `said` is what the last grading printed."""

    def __init__(self, root, source):
        super().__init__(root, source)
        self.inbox, self.out, self.said = root.with_name("in"), root.with_name("out"), ""

    def hand_in(self, student, **files):
        """Hand in `book="..."` as book.py."""
        (self.inbox / student).mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            write(self.inbox / student / f"{name}.py", text)

    def grade(self, *options, jobs=1, env=None):
        """Return the rows of grades.csv, by student."""
        command = ("grade", self.inbox, "--out", self.out, "--jobs", jobs, *FLAGS, *options)
        done = self.course(*command, env=env)
        assert done.returncode == 0, done.said
        self.said = done.said
        with (self.out / "grades.csv").open(encoding="utf-8", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}
