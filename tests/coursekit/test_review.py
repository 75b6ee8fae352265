"""A stage's criteria, from stage.toml to a student's terminal and a feedback page."""

import json

import pytest

from .harness import Workspace

TOML = "tests/s01_book/stage.toml"
CRITERIA = '''
[[criterion]]
name = "private-state"
good = """Only a book changes a book.
[[task]]
"""
poor = "A public attribute."
worth = 2
section = "task-1-a-title-and-a-genre"
check = "open-state"

[criterion.settings]
only = ["Book"]

[[criterion]]
name = "clear-errors"
good = "An error says what was wrong."
poor = "No message."
section = "task-2-days-on-loan"
'''
OPEN = ("self._genre = genre", "self._genre = self.kind = genre")
DESIGN = f"""
[[design]]
name = "open"
criteria = ["private-state"]
edit = [{{file = "book.py", old = "{OPEN[0]}", new = "{OPEN[1]}"}}]
"""


@pytest.fixture
def taught(room):
    return room.append(TOML, CRITERIA)


def test_a_comment_is_shown_by_review_and_by_a_check_that_passes(taught):
    taught.solve(1).edit("book.py", *OPEN)
    result = taught.course("review", 1, "--json")
    [finding] = json.loads(result.stdout)["stages"][0]["findings"]
    assert (result.returncode, finding["rule"]) == (0, "private-state")
    assert OPEN[1] in taught.read(finding["file"]).split("\n")[finding["line"] - 1]
    assert "s01_book.md#task-1-a-title-and-a-genre" in taught.course("review").stdout
    checked = taught.course("check", 1)
    assert checked.returncode == 0
    assert "Book keeps `kind` in public" in checked.stdout
    assert "`course review 1`" in checked.stdout


def test_finding_nothing_is_not_praise(taught):
    said = taught.solve(1).course("review", 1).stdout
    assert "no comment" in said
    assert "Done well" not in said
    assert "An error says what was wrong." in said


@pytest.mark.parametrize("fault", ["def (", "input()", "import os; os._exit(0)"])
def test_code_that_does_not_load_is_sent_to_check(taught, fault):
    result = taught.append("book.py", fault).course("review", 1)
    assert result.returncode == 0
    assert "not reviewed" in result.stdout
    assert "Next: run `course check 1`." in result.stdout


def test_a_release_has_the_criteria(taught, tmp_path):
    assert taught.course("release", tmp_path / "out", "--through", 1).returncode == 0
    assert Workspace(tmp_path / "out").load().stages[0].criteria == taught.load().stages[0].criteria


def test_grading_stores_and_shows_the_review(taught, answers):
    taught.hand_in("open", book=answers["book"].replace(*OPEN))
    assert float(taught.grade("--stages", "1")["open"]["total"]) == 100
    [student] = json.loads((taught.out / "results.json").read_bytes())["students"]
    assert [f["rule"] for f in student["stages"][0]["review"]["findings"]] == ["private-state"]
    assert "keeps <code>kind</code>" in (taught.out / "feedback/open.html").read_text("utf-8")


def test_a_suite_can_ask_for_a_design(taught):
    test = (
        "from coursekit.testing.design import assert_no_comment\n"
        "@pytest.mark.task(1)\n"
        "def test_a_book_is_closed():\n"
        "    assert_no_comment(__file__, 'private-state')"
    )
    taught.append("tests/s01_book/test_book.py", test).solve(1)
    assert taught.course("check", 1).returncode == 0
    result = taught.edit("book.py", *OPEN).course("check", 1)
    assert result.returncode == 1
    assert "Book keeps `kind` in public" in result.stdout

    taught.edit(TOML, 'check = "open-state"', 'check = "flags"\nalso.open-state = {}')
    assert taught.course("check", 1).returncode == 0
    assert "Book keeps `kind` in public" in taught.course("review", 1).stdout


@pytest.mark.long
def test_verify_proves_the_criteria(taught):
    harmless = DESIGN.replace("self.kind", "self._kind")
    taught.file("tests/s01_book/instructor/bad_designs.toml").write_text(harmless, "utf-8")
    taught.edit(TOML, "task-2-days-on-loan", "nowhere")
    taught.edit("solutions/s01_book/book.py", "return 7", "return 7\n        Book.asked = True")
    said = " ".join(taught.course("verify", 1).said.split())
    assert "links to #nowhere" in said
    assert "The reference gets a comment from 'private-state'" in said
    taught.edit("solutions/s01_book/book.py", "\n        Book.asked = True", "")
    assert "'open' gets no comment" in " ".join(taught.course("verify", 1).said.split())
