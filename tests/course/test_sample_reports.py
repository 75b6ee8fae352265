"""The sample reports in the README and on the pages end as real reports do."""

import re
from pathlib import Path

import pytest

from coursekit.feedback.report import problem
from coursekit.model.course import load_course
from coursekit.model.scoring import CaseResult, StageScore, TaskScore

pytestmark = pytest.mark.published

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
LESSONS = [page for stage in COURSE.graded[1:] for page in stage.pages]
PAGES = [
    ROOT / "README.md",
    ROOT / "docs/working.md",
    *(page for page in LESSONS if "\nNext: " in page.read_text(encoding="utf-8")),
]
SAMPLE = re.compile(
    r"(?:^Look in (?P<long>\S+)\.\n)?"
    r"^Next: edit (?P<where>stages/s(?P<stage>\d+)\S+:\d+)(?:, in (?P<function>\S+))?(?:\.$|,.*)",
    re.MULTILINE,
)


def ending(stage, status, where, function, whole=False):
    result = CaseResult(
        "test_a_rule", status, "Wrong.", where, function=function, whole_function=whole
    )
    task = TaskScore(stage.tasks[0], 0, 0, (result,))
    text = "\n".join(line.text for line in problem(StageScore(stage, (task,)), task))
    return text.rpartition("\n\n")[2]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_sample_report_ends_in_todays_words(page):
    text = page.read_text(encoding="utf-8")
    samples = list(SAMPLE.finditer(text))
    assert samples
    for sample in samples:
        stage = COURSE.stage(str(int(sample["stage"])))
        function = sample["function"] or sample["long"] or ""
        real = tuple(ending(stage, s, sample["where"], function) for s in ("failed", "todo"))
        assert text[: sample.end()].endswith(real)


@pytest.mark.parametrize("function", ["", "Split.apply", "test_a_hand_is_bust_only_over_21"])
def test_the_end_of_a_report_fits_a_terminal(function):
    where = "stages/s11_moves/casino_moves.py:119"
    text = ending(COURSE.stage("11"), "failed", where, function)
    assert max(map(len, text.splitlines())) <= 80
    assert text.splitlines()[-1].startswith(f"Next: edit {where}")
    assert all(words in text for words in (function, "`course hint 11`", "`course explain 11`"))


@pytest.mark.parametrize("function", ["apply", "Surrender.__init__"])
def test_a_pointer_to_a_whole_function_says_so_and_fits_a_terminal(function):
    where = "stages/s11_moves/casino_moves.py:119"
    text = ending(COURSE.stage("11"), "failed", where, function, whole=True)
    assert max(map(len, text.splitlines())) <= 80
    assert function in text
    assert re.fullmatch(rf"Next: edit .* starts at {where}\.", text.splitlines()[-1])
