"""What sync services, browsers and Git do to a student's folder loses none of their work."""

import shutil
import zipfile

import pytest

from coursekit.handin.answers import AnswerFinder
from coursekit.handin.formats import in_memory
from coursekit.model import workspace
from coursekit.model.files import write
from coursekit.model.submission_zip import pack
from coursekit.student.packing import gather

from .harness import Workspace
from .repositories import commit, git

STAGE = "stages/s01_book"
BOOK = f"{STAGE}/book.py"
COPIES = [
    "book-LAPTOP-7XK2.py",
    "book-Example’s MacBook Air-2.py",
    "book (Example's conflicted copy 2026-11-02).py",
    "book (copie en conflit de Exemple 2026-11-02).py",
    "book 2.py",
    "book (1).py",
    "book(1).py",
    "book[Conflict].py",
    "book_conflict-20261102-101010.py",
    "book.sync-conflict-20261102-101010-ABCDEFG.py",
    "book.py.txt",
    "Copy of book.py",
    "../s01_book 2/book.py",
]


def graded(space, tiny):
    """Return what grading takes from the zip that `submit` would write."""
    return AnswerFinder(tiny).take([in_memory("a.zip", pack(gather(space.load()).files))])


@pytest.mark.parametrize("name", COPIES)
def test_a_copy_that_differs_is_named_and_the_original_is_used(space, tiny, answers, name):
    write(space.solve(1).root / STAGE / name, answers["book"] + "# newer\n")
    shown = name.removeprefix("../")
    [notice] = workspace.notices(space.load())
    assert (shown in notice, f"{BOOK}, which is the one that is checked" in notice) == (True, True)
    work = graded(space, tiny)
    assert work.files == {"s01_book/book.py": answers["book"]}
    assert (shown in str(work.notes[0]), shown in str(work.flags[0])) == (True, True)


@pytest.mark.parametrize("name", COPIES)
def test_work_that_is_only_in_a_copy_is_handed_in(space, tiny, answers, name):
    write(space.root / STAGE / name, answers["book"])
    [notice] = workspace.notices(space.load())
    assert "still the stub. Rename the copy" in notice
    assert graded(space, tiny).files == {"s01_book/book.py": answers["book"]}


def test_check_and_submit_say_which_file_counts(space, answers):
    write(space.root / STAGE / "book-PC.py", answers["book"])
    assert "book-PC.py looks like a copy" in space.course("check", 1).said.splitlines()[-2]
    said = space.course("submit").said
    assert ("100 / 100" in said, f"take {STAGE}/book-PC.py as book.py" in said) == (True, True)


def test_a_copy_of_a_helper_is_named(space, tiny):
    space.solve(1).append("book.py", "from .tools import LIMIT")
    write(space.root / STAGE / "tools.py", "LIMIT = 1")
    write(space.root / STAGE / "tools-PC.py", "LIMIT = 2")
    assert "tools-PC.py" in workspace.notices(space.load())[0]
    assert "tools-PC.py" in str(graded(space, tiny).flags[0])


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("book_conflict.py", "class Book: ...", "from . import book_conflict"),
        ("book-base.py", "class Book: ...", "__import__('stages.s01_book.book-base')"),
        ("book_base.py", "class Book: ...", ""),
        ("book-trial.py", "from .book import Book\nprint(Book)", ""),
        ("book-PC.py", None, ""),
    ],
)
def test_a_module_a_script_and_an_equal_copy_are_left_in_peace(space, tiny, name, text, line):
    space.solve(1).append("book.py", line)
    write(space.root / STAGE / name, text or space.read("book.py"))
    assert (workspace.notices(space.load()), graded(space, tiny).flags) == ([], [])


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        (".book.py.icloud", "", "only in iCloud"),
        ("notes.txt", "", f"{BOOK} is missing"),
        ("book.py", "# to do\n", f"{BOOK} has no code"),
        ("book.py", "x = 1\n" * 200_000, "up to 1 MB"),
    ],
    ids=["placeholder", "deleted", "emptied", "too large"],
)
def test_submit_refuses_a_zip_with_no_code_and_keeps_the_last(space, name, text, reason):
    write(space.root / "submission.zip", before := pack({BOOK: b"earlier"}))
    space.file(BOOK).unlink()
    write(space.root / STAGE / name, text)
    done = space.course("submit")
    assert (done.returncode, reason in done.stderr) == (2, True)
    assert space.file("submission.zip").read_bytes() == before


def test_submit_names_a_missing_file_and_hands_in_the_rest(space):
    space.solve(1).file("shelf.py").unlink()
    assert "stages/s02_shelf/shelf.py is missing" in space.course("submit").stdout
    with zipfile.ZipFile(space.root / "submission.zip") as archive:
        assert BOOK in archive.namelist()


def test_pytest_on_an_exercise_file_says_what_to_run(space):
    assert space.pytest(BOOK).said.strip().endswith("run `course check 1`.")


@pytest.mark.parametrize("start", ["clone", "template"])
def test_a_repository_takes_each_release_by_its_address(instructor, tmp_path, start):
    out, mine = tmp_path / "out", tmp_path / "mine"

    def release(through):
        assert instructor.course("release", out, "--through", through).returncode == 0
        git(out, "init")
        commit(out)

    release(1)
    git(tmp_path, "clone", out, mine)
    if start == "template":
        shutil.move(mine / ".git", tmp_path / "history")
        git(mine, "init")
    student = Workspace(mine, instructor.source).solve(1)
    commit(mine)
    release(2)
    assert "with `course update` too" in student.course("update", out.as_uri()).said
    work = student.solve(2).read("shelf.py")
    commit(mine)
    release(3)

    git(mine, "pull", "--no-rebase", "--allow-unrelated-histories", out, status=1)
    for command in (["check"], ["update", out]):
        assert "`git merge --abort`" in student.course(*command).stderr
    git(mine, "merge", "--abort")
    assert student.course("update", out.as_uri()).returncode == 0
    assert (student.read("shelf.py"), student.file("loan.py").is_file()) == (work, True)


def test_an_address_that_git_cannot_reach_changes_nothing(space, tmp_path):
    before = space.snapshot()
    assert "Git could not get" in space.course("update", (tmp_path / "none").as_uri()).stderr
    assert space.snapshot() == before
