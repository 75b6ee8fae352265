"""What `course example-class` makes of the published stages."""

import zipfile
from itertools import product
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.example import make_class
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.likeness.check import check_likeness


@pytest.mark.published
def test_only_the_deliberate_copies_are_flagged(tmp_path):
    course = load_course(Path(__file__).resolve().parents[2])
    stages, grades = course.stages[:3], []
    make_class(course, tmp_path / "class", 24, stages)
    with zipfile.ZipFile(tmp_path / "class/submissions.zip") as download:
        for slug in (f"student{n:02}" for n in range(1, 25)):
            paths = []
            for stage, name in product(stages, download.namelist()):
                if name.startswith(slug) and name.endswith(stage.exercises[0]):
                    paths.append(f"{stage.name}/{stage.exercises[0]}")
                    write(tmp_path / "sources" / slug / paths[-1], download.read(name))
            grades.append(Grade(Student(slug, slug, slug), (), files=tuple(paths)))
    checked, _ = check_likeness(course, Graded(tmp_path, stages, tuple(grades)))
    assert [each.student.slug[-2:] for each in checked if each.flags] == ["05", "08", "09"]
