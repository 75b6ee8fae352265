"""A term's deadlines, as a release and a site show them."""

import json
import shutil
from datetime import datetime

import pytest

from coursekit.model.deadlines import DEADLINES, reminder
from coursekit.model.files import write
from coursekit.site import contents, packages
from coursestaff.ledger.out_folder import read_folder
from coursestaff.release import proof

from .harness import Workspace

TERM = """\
time_zone = "Europe/Paris"
late_penalty = 10
slip_days = 2
graders = ["Private grader"]
[assignments.private-1]
stages = "1"
due = "2097-02-01 23:59"
column = "Private column"
[assignments.private-2]
stages = "2"
tasks = "1"
due = "2097-02-08 17:00"
slip_days = 0
[assignments.private-3]
stages = "2-3"
due = "2097-04-05 23:59"
slip_days = 1
[assignments.private-4]
stages = "4"
due = "2098-01-01"
[assignments.private-exam]
scores = "private.csv"
out_of = 10
due = "2098-01-02"
"""
FIRST = "Fri 2097-02-01 23:59 (Europe/Paris)"


def has_all(text, *parts):
    return all(part in text for part in parts)


@pytest.fixture
def term(tmp_path):
    write(tmp_path / "term/term.toml", TERM)
    return tmp_path / "term"


@pytest.fixture
def student(tmp_path):
    return Workspace(tmp_path / "release")


@pytest.fixture
def release(instructor, student, monkeypatch):
    monkeypatch.setattr(proof, "require_passing_reference", lambda *_: None)
    return lambda *more: instructor.course("release", student.root, "--through", 2, *more)


@pytest.fixture
def pages_only(monkeypatch):
    monkeypatch.setattr(packages, "vendor_files", dict)
    monkeypatch.setattr(contents, "runtime_files", lambda *_, **__: {})


def test_a_release_shows_its_own_deadlines_and_nothing_else(release, student, term):
    assert release("--term", term).returncode == 0
    first, second = (student.read(f"docs/stages/{name}.md") for name in ("s01_book", "s02_shelf"))
    assert f"\n\n> **Due {FIRST}.** Late work loses 10% " in first
    assert "You have 2 slip days" in first
    assert has_all(second, "17:00 (Europe/Paris) for tasks 1.", "cannot be used", "At most 1")
    assert f"| {FIRST} |" in student.read("docs/.generated/stages.md")
    assert f"The next deadline is for stage 1: {FIRST}." in student.course().said
    stored = json.loads(student.read(DEADLINES))
    assert stored["version"] == 1
    assert stored["deadlines"][-1] == {
        "stages": ["s02_shelf"],
        "due": "2097-04-05T23:59:59+02:00",
        "zone": "Europe/Paris",
        "tasks": "",
        "late_penalty": 10,
        "slip_days": 1,
    }
    everything = b"".join(p.read_bytes() for p in student.root.rglob("*") if p.is_file())
    for secret in ("private-", "Private ", "private.csv", "2098-", str(term)):
        assert secret.encode() not in everything

    course = student.load()
    assert "stage 1" in reminder(course, datetime.fromisoformat("2097-02-01T22:59:59Z"))
    assert "stage 2" in reminder(course, datetime.fromisoformat("2097-02-01T23:00:00Z"))
    assert not reminder(course, datetime.fromisoformat("2097-05-01T00:00Z"))
    write(student.file(DEADLINES), '{"version": 1, "deadlines": [{"due": "soon"}]}')
    assert has_all(student.course().stdout, "deadlines.json is damaged", "Next: read")


def test_a_later_release_follows_the_term_or_says_what_to_do(release, student, term, tmp_path):
    release("--term", term)
    earlier = Workspace(shutil.copytree(student.root, tmp_path / "earlier"))
    write(term / "term.toml", TERM.replace("02-01", "02-02"))
    assert "The deadlines are from" in release().said
    assert earlier.course("update", student.root).returncode == 0
    assert "Sat 2097-02-02" in earlier.course().said

    before = read_folder(student.root)
    write(term / "term.toml", TERM.replace("02-01", "02-31"))
    assert "`due`" in release().stderr
    shutil.rmtree(term)
    assert "Name its folder with --term, or give `--term none`" in release().stderr
    assert read_folder(student.root) == before

    assert release("--term", "none").returncode == 0
    assert not any(b"2097-" in content for content in read_folder(student.root).values())
    assert release().returncode == 0


def test_a_term_with_no_zone_shows_this_computers_offset(release, student, term):
    write(term / "term.toml", TERM.partition("\n")[2])
    assert "sets no `time_zone`" in release("--term", term).said
    local = datetime(2097, 2, 1, 23, 59, 59).astimezone()
    assert json.loads(student.read(DEADLINES))["deadlines"][0]["due"] == local.isoformat()
    assert "2097-02-01 23:59 (UTC" in student.read("docs/stages/s01_book.md")


@pytest.mark.usefixtures("pages_only")
def test_a_site_shows_the_deadlines_and_remembers_the_term(instructor, term, tmp_path):
    shutil.rmtree(instructor.root / "docs/reference")
    site = tmp_path / "site"
    assert instructor.course("site", "--build", site, "--term", term).returncode == 0
    assert f"<td>{FIRST}</td>" in (site / "index.html").read_text("utf-8")
    write(term / "term.toml", TERM.replace("02-01", "02-02"))
    assert instructor.course("site", "--build", site).returncode == 0
    page = (site / "stages/s01_book/index.html").read_text("utf-8")
    assert "<strong>Due Sat 2097-02-02 23:59 (Europe/Paris).</strong>" in page
