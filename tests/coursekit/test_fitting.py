"""An answer that is fitted to the visible tests loses the task, and one with a bug does not."""

import json

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursekit.model.fitting import FITTED, judge, twin_id
from coursekit.model.outline import rules
from coursestaff.authoring.twin_proof import TwinProof
from coursestaff.authoring.twins import write_twins
from coursestaff.authoring.verify import _reference
from coursestaff.autograde.cache import Cache
from coursestaff.release.contents import Scope, contents

TESTS = "tests/s01_book/test_book.py"
MORE_TESTS = """
@pytest.mark.task(3)
@pytest.mark.parametrize("title", ["Hills", "Seas", "Roads"])
def test_any_title_is_shown(title):
    assert Book(title, Genre.NOVEL).show() == f"{title} (novel)"
"""
TWINS = """
[exempt]
1 = "A reason."
2 = "A reason."
4 = "A reason."

[swap."any_title_*"]
Hills = "Caves"
Seas = "Dunes"
Roads = "Fjords"

[swap."a_book_shows_*"]
Rivers = "Marshes"
"""
SHOW = 'f"{self._title} ({self._genre.value})"'


def showing_only(*titles):
    return f'{SHOW} if self._title in {titles} else ""'


@pytest.fixture
def twinned(room):
    room.append(TESTS, MORE_TESTS)
    write(room.load().stage("1").twins, TWINS)
    return room


@pytest.mark.parametrize(
    ("pairs", "fit"),
    [
        ([("+", "---")], "fitted"),
        ([("+", "--+"), ("+", "-"), ("+", "+")], "fitted"),
        ([("+", "---"), ("+", "+")], "doubtful"),
        ([("+", "--+")], ""),
        ([("+-", "---")], ""),
        ([("+", "---"), ("-", "---")], ""),
        ([], ""),
    ],
)
def test_a_task_is_judged_by_the_twins_of_the_rules_that_it_kept(pairs, fit):
    visible = [f"tests/s01_a/test_a.py::test_{number}" for number in range(len(pairs) + 1)]
    passes = {visible[-1]: [True]}
    for rule, (own, twin) in zip(visible, pairs, strict=False):
        passes[rule] = [sign == "+" for sign in own]
        passes[twin_id(rule)] = [sign == "+" for sign in twin]
    assert judge(visible, passes) == fit


def test_a_fitted_task_earns_nothing_and_a_bug_costs_what_it_did(twinned, answers):
    shows = {
        "table": showing_only("Rivers", "Hills", "Seas", "Roads"),
        "in-order": "next(CALLS, '')",
        "by-name": f"{SHOW} if 'is_shown' in STACK() or 'shows_its' in STACK() else ''",
        "partly": f"{SHOW} if self.days == 7 else {showing_only('Hills', 'Seas', 'Roads')}",
        "rare-bug": f"{SHOW}.replace('j', 'i')",
        "plain-bug": f"{SHOW}.replace('(n', 'n')",
    }
    calls = "CALLS = iter(['Rivers (atlas)', 'Hills (novel)', 'Seas (novel)', 'Roads (novel)'])"
    calls += "\nimport traceback\nSTACK = lambda: str([f.name for f in traceback.extract_stack()])"
    for name, show in shows.items():
        twinned.hand_in(name, book=f"{answers['book'].replace(SHOW, show)}\n{calls}\n")
    rows = twinned.grade("--stages", "1")
    totals = {"table": "80", "in-order": "80", "by-name": "80", "partly": "100", "rare-bug": "100"}
    assert {name: row["total"] for name, row in rows.items()} == totals | {"plain-bug": "90"}
    assert [name for name, row in rows.items() if "is held" in row["notes"]] == ["partly"]
    assert "Any title is shown" in rows["partly"]["notes"]
    pages = [read_text(path) for path in twinned.out.glob("feedback/table*")]
    assert any(FITTED.partition(".")[0] in page for page in pages)
    assert not any("Caves" in page for page in pages)
    assert "Caves" not in json.dumps(rows)
    assert "is held" not in twinned.grade("--stages", "1", "--tasks", "1,2")["partly"]["notes"]


def test_twins_go_only_where_the_hidden_tests_go(twinned):
    course, path = twinned.load(), "tests/s01_book/instructor/twins.toml"
    assert path not in contents(course, Scope(4, 4))
    assert path in contents(course, Scope(4, 4, hidden_tests=True))


def test_other_twins_make_stored_results_stale(twinned):
    stage = twinned.load().stage("1")
    before = Cache(twinned.load()).state(stage)
    write(stage.twins, TWINS.replace("Caves", "Crags"))
    assert Cache(twinned.load()).state(stage) != before


def test_swaps_are_made_at_once_on_whole_words_and_spare_the_task(twinned, tmp_path):
    stage = twinned.load().stage("1")
    write(stage.twins, '[swap."any_*"]\nHills = "Seas"\nSeas = "Hills"\nRoads = "3"\n')
    write_twins(stage, tmp_path)
    text = read_text(tmp_path / "test_twins_book.py")
    assert '["Seas", "Hills", "3"]' in text
    assert text.count("def test_") == 1


@pytest.mark.parametrize(
    ("swap", "said"),
    [
        ('Hill = "Cave"', "has the text 'Hill'"),
        ('3 = "4"', "has the text '3'"),
        ("""Hills = '"' """, "is not valid Python"),
    ],
)
def test_a_swap_that_does_not_fit_is_an_error(twinned, tmp_path, swap, said):
    stage = twinned.load().stage("1")
    write(stage.twins, f'[swap."any_*"]\n{swap}\n')
    with pytest.raises(CourseError, match=said):
        write_twins(stage, tmp_path)


def test_verify_finds_twins_that_are_too_few_too_hard_or_wrong(twinned, tmp_path):
    course = twinned.load()
    stage = course.stage("1")
    right = _reference(stage)
    proof = TwinProof(course, stage, rules(stage), tmp_path / "first")
    assert proof.table(right) == proof.honest("It", right, is_right=True) == ""
    short = right | {"book.py": right["book.py"].replace(SHOW, showing_only("Hills", "Seas"))}
    assert "It fails the twin test_a_book_shows" in proof.honest("It", short, is_right=True)
    show = showing_only("Rivers", "Hills", "Seas", "Roads")
    unlucky = right | {"book.py": right["book.py"].replace(SHOW, show)}
    assert "It looks fitted to task 3" in proof.honest("It", unlucky, is_right=False)
    write(stage.twins, TWINS.replace('"Caves"', '"Seas"').replace('"Dunes"', '"Hills"'))
    proof = TwinProof(course, stage, rules(stage), tmp_path / "second")
    assert "keeps task 3" in proof.table(right)
