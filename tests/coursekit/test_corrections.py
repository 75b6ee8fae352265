"""A stub changes after it was released, and students take that with Git."""

import json

import pytest

from coursekit.model import workspace
from coursekit.model.files import write
from coursekit.model.manifest import fingerprint
from coursekit.site.contents import handed_out

from .classroom import Classroom
from .harness import Workspace
from .repositories import commit, git

BOOK = "stages/s01_book/book.py"


class Term:
    """An instructor's repository of releases."""

    def __init__(self, instructor, out):
        self.instructor, self.out, self.wording = instructor, out, "One library book."
        out.mkdir()
        git(out, "init")
        self.release()

    def release(self):
        assert self.instructor.course("release", self.out, "--through", 2).returncode == 0
        commit(self.out)

    def correct(self, wording):
        self.instructor.edit("solutions/s01_book/book.py", self.wording, wording)
        self.wording = wording
        self.release()

    def clone(self, name="student"):
        git(self.out.parent, "clone", self.out, name)
        return Workspace(self.out.with_name(name), self.instructor.source)


@pytest.fixture
def term(instructor, tmp_path):
    return Term(instructor, tmp_path / "out")


def pull(student):
    git(student.root, "pull", "--no-rebase", "--no-edit")
    return student.course().said


@pytest.mark.parametrize("commits", [False, True])
def test_an_untouched_stub_follows_every_correction(term, commits):
    student = term.clone()
    for wording in ("Second.", "Third.", "One library book."):
        term.correct(wording)
        said = pull(student)
        assert wording in student.read(BOOK)
        assert "Next: read docs/stages/s01_book.md" in said
        assert "has changed" not in said
        if commits:
            commit(student.root)


def test_a_student_with_work_is_told_once_of_each_correction(term):
    student = term.clone().append(BOOK, "# mine")
    work = student.read(BOOK)
    for before, now in (("One library book.", "Second."), ("Second.", "Third.")):
        term.correct(now)
        assert f'-"""{before}"""\n+"""{now}"""' in pull(student)
        assert now not in student.course().said
        assert student.read(BOOK) == work
    student.course("reset", 1)
    assert "Third." in student.read(BOOK)
    assert workspace.started(student.load()) == []


def test_a_fresh_clone_gets_the_newest_stub_from_pytest_and_on_the_site(term):
    term.correct("Second.")
    student = term.clone()
    site = Workspace(student.root.with_name("site"))
    for path, content in handed_out(student.load()).items():
        write(site.root / path, content)
    assert "Second." in site.read(BOOK) == workspace.stubs(site.root)[BOOK]
    assert "No stub is edited yet" in student.pytest().said
    assert "Second." in student.read(BOOK)
    assert "has changed" not in student.append(BOOK, "# mine").course().said


def test_a_stage_that_is_skipped_later_arrives_finished(term, answers):
    idle, busy = term.clone("idle"), term.clone("busy").append(BOOK, "# mine")
    term.instructor.configure(skip=["s01_book"])
    term.release()
    pull(idle)
    assert idle.read(BOOK) == answers["book"]
    assert "`course reset s01_book`" in pull(busy)
    assert "# mine" in busy.read(BOOK)


@pytest.mark.parametrize("did", ["nothing", "deleted", "edited", "took"])
def test_a_new_file_from_the_first_tools_never_conflicts(term, did):
    second = (term.out / BOOK).read_bytes().replace(b"One library book.", b"Second.")
    manifest = json.loads((term.out / ".course/release.json").read_bytes())
    manifest["files"][f"{BOOK}.new"] = fingerprint(second)
    write(term.out / f"{BOOK}.new", second)
    write(term.out / ".course/release.json", json.dumps(manifest))
    commit(term.out)
    student = term.clone()
    beside = student.file(f"{BOOK}.new")
    if did == "deleted":
        beside.unlink()
    elif did == "edited":
        student.append(f"{BOOK}.new", "# mine")
    elif did == "took":
        beside.replace(student.file(BOOK))
    commit(student.root)
    for wording in ("Third.", "Fourth."):
        term.correct(wording)
        assert "Next: read docs/stages/s01_book.md" in pull(student)
        assert wording in student.read(BOOK)
        assert beside.exists() == (did == "edited")


def test_the_grader_takes_no_published_stub_for_work(term):
    instructor, texts = term.instructor, [term.instructor.read(BOOK)]
    for wording in ("Second.", "Third."):
        term.correct(wording)
        texts.append(workspace.stubs(term.out)[BOOK])
    instructor.configure(skip=["s01_book"]).course("build")
    texts.append(instructor.read(BOOK))
    term.release()
    instructor.configure(skip=[]).course("build")
    term.release()
    assert instructor.course("build", "--check").returncode == 0
    room = Classroom(instructor.root, instructor.source)
    room.out = room.root.with_name("graded")
    for number, text in enumerate(texts):
        room.hand_in(f"student{number}", book=text)
    *stubs, finished = room.grade("--stages", 1).values()
    assert ["untouched stub" in row["notes"] for row in stubs] == [True] * 3
    assert finished["s01_book"] == "100"
