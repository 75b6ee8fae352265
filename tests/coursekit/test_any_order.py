"""Any order and repetition of the same commands gives the same grades and the same keys."""

import json
import random

import pytest

from coursestaff.ledger.folder import read_graded
from coursestaff.marking.pages import write_pages

from .marked_class import add_criteria, page_data
from .staffroom import DAMAGED, POLICY, SYSTEMS, Staffroom
from .test_grading_a_term import TERM


@pytest.fixture
def desk(instructor, tmp_path, monkeypatch):
    add_criteria(instructor.root)
    return Staffroom(instructor, tmp_path, monkeypatch)


def give(desk, top, commands):
    """Run commands, each a folder's name and arguments. Return the grades and the uploads.

    One that is refused, such as a withdrawal before its attempt, is given again at the end.
    """
    waiting, refused = list(commands), 0
    while waiting:
        name, *arguments = command = waiting.pop(0)
        if desk.run("grade", *arguments, "--out", top / name):
            waiting.append(command)
            refused += 1
            assert refused <= len(waiting), desk.said
        else:
            refused = 0
    folders = [top / name for name in sorted({name for name, *_ in commands})]
    return [({r["student"]: r["total"] for r in desk.rows(out=f)}, desk.upload(f)) for f in folders]


def shuffled(commands, chance):
    """Return the commands in another order, with one of them twice."""
    repeated = [*commands, chance.choice(commands)]
    return chance.sample(repeated, len(repeated))


def marks_for(desk, out, chance):
    """Mark the design of all the work that counts."""
    course = desk.space.load()
    write_pages(course, read_graded(course, out), None, names=True)
    page = page_data(out, "me")
    levels = ({"private-state": chance.choice(["good", "poor"])} for _ in page["works"])
    marks = [
        {key: work[key] for key in ("student", "stage", "code")}
        | {"levels": level | {"constructor": "partly"}, "comments": []}
        for work, level in zip(page["works"], levels, strict=True)
    ]
    head = {key: page[key] for key in ("format", "version", "class", "grader")}
    return desk.file("marks.json", json.dumps(head | {"saved": "2025-11-30", "marks": marks}))


@pytest.mark.parametrize("lms", SYSTEMS)
def test_one_assignment(desk, lms):
    chance, head = random.Random(lms), "student,points,comment\n"
    a, b, c, d, e = chance.sample(range(30, 100), 5)
    first = desk.handed_in(lms, ("ann", a, 3), ("bob", b, 9))
    second = desk.handed_in(lms, ("ann", c, 12), ("bob", DAMAGED, 11))
    policy = ("--stages", 1, *POLICY, "--penalty-by", "course")
    edited = desk.file("adjust (1).csv", f"{head}ann,-4,y\ncy,2,", 21)
    commands = [
        ("out", *first, *policy),
        ("out", *second, "--adjust", desk.file("adjust.csv", f"{head}ann,-9,x", 20)),
        ("out", desk.email("bob", d, 13), "--add", "--adjust", edited),
        ("out", desk.email("cy", e, 14), "--add"),
    ]
    top = desk.folder / "in order"
    give(desk, top, commands)
    rows = desk.rows("attempts.csv", top / "out")
    anns_later = [row["attempt"] for row in rows if "ann" in row["student"].lower()][-1]
    commands.append(("out", "--withdraw", anns_later))
    give(desk, top, commands[-1:])
    commands.append(("out", "--marks", marks_for(desk, top / "out", chance), "--design", 20))
    expected = give(desk, top, commands[-1:])
    assert len(expected[0][1]) == 3
    assert give(desk, desk.folder / "shuffled", shuffled(commands, chance)) == expected


@pytest.mark.parametrize("lms", ["canvas", "moodle"])
def test_two_assignments_of_a_term(desk, lms):
    chance = random.Random(lms)
    a, b, c, d, e = chance.sample(range(50, 100), 5)
    second = (("bob", c, 23), ("cy", d, 19))
    sheet = desk.gradebook(lms, *second, title="Homework B")
    export = ("--gradebook", sheet, "--penalty-by", "course")
    commands = [
        ("first", *desk.handed_in(lms, ("ann", a, 9), ("bob", b, 12))),
        ("second", desk.download(lms, *second, file="shelf.py"), *export),
        ("first", desk.email("bob", e, 14), "--add"),
        ("second", desk.email("Able Ann", a, 24, "shelf.py"), "--add"),
    ]
    # The earlier deadline's work comes last, and so takes slip days that were spent already.
    backwards, found = [*shuffled(commands[1:], chance), commands[0]], []
    for number, order in enumerate([commands, backwards]):
        term = desk.file(f"term{number}/term.toml", TERM).parent
        found.append(give(desk, term, order))
    assert found[0] == found[1]
    assert found[0][0][0].keys() == found[0][1][0].keys()
