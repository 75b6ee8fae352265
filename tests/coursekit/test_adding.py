"""A second run into a folder of results, and a checkpoint."""

import json
import re
import shutil

from coursekit.model.files import write

from .classroom import FLAGS


def totals(rows):
    return {student: row["total"] for student, row in rows.items()}


def test_a_late_student_joins_the_class_and_nobody_is_lost(room, answers):
    right = answers["book"]
    room.hand_in("one", book=right)
    room.hand_in("A b", book=right)
    room.hand_in("a_B", book=right)  # Its file name would be that of "A b" on Windows.
    write(adjust := room.root / "first.csv", "student,points\none,-5\n")
    room.grade("--stages", 1, "--adjust", adjust)
    shutil.rmtree(room.inbox)
    room.hand_in("two", book=right)
    write(more := room.root / "more.csv", "student,points\ntwo,-10%\n")

    rows = room.grade("--add", "--adjust", more)
    assert totals(rows) == {"A b": "100", "one": "95", "a_B": "100", "two": "90"}
    assert 'New students (1): "two".' in room.said
    assert len({page.name.casefold() for page in (room.out / "feedback").iterdir()}) == 4
    assert (room.out / "sources/one/s01_book/book.py").is_file()
    refused = room.course(
        "grade", room.inbox, "--out", room.out, "--add", "--stages", 2, "--no-isolation"
    )
    assert refused.returncode == 2
    assert "other stages" in refused.said

    assert room.grade("--stages", 1) == rows


def test_a_change_of_points_reaches_every_grade_with_no_download(room, tiny, answers):
    room.hand_in("a", book=(slip := answers["book"].replace("return 7", "return 8")))
    assert totals(room.grade("--stages", 1)) == {"a": "90"}
    shutil.rmtree(room.inbox)
    settings = room.root / "tests/s01_book/stage.toml"
    doubled = re.sub(
        r"(?m)^points = (\d+)", lambda n: f"points = {2 * int(n[1])}", settings.read_text("utf-8")
    )
    write(settings, doubled)
    done = room.course("grade", "--out", room.out, *FLAGS)
    room.hand_in("a", book=slip)
    room.out = room.out.with_name("afresh")
    assert f'"a" from 90/100 to {room.grade("--stages", 1)["a"]["total"]}/200' in done.said


def test_a_checkpoint_counts_only_its_tasks(room, tiny, answers):
    first = tiny.stages[0].tasks[0]
    room.hand_in("done", book=answers["book"])
    room.hand_in("none")
    rows = room.grade("--stages", 1, "--tasks", 1)
    assert totals(rows) == {"done": str(first.points), "none": "0"}
    results = json.loads((room.out / "results.json").read_bytes())
    maxima = [each["stages"][0]["max_score"] for each in results["students"]]
    assert {*maxima, results["stages"][0]["max_score"]} == {first.points}
    assert totals(room.grade("--stages", 1)) == totals(rows)
    assert totals(room.grade("--tasks", "all"))["done"] == "100"
    assert "Stages tested anew: 0" in room.said
    for options, cause in [(("1", "1-9"), "has tasks 1 to"), (("1-2", "1"), "for one stage")]:
        typed = ("--stages", options[0], "--tasks", options[1], "--no-isolation")
        assert cause in room.course("grade", room.inbox, "--out", room.out, *typed).said
