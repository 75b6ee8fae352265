"""A question, and the rules for which questions may share a sheet."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from coursekit.model.course import Stage
from coursestaff.questions.trial import Line

Kind = Literal["value", "changed line", "rule", "small change"]
KINDS: tuple[Kind, ...] = ("value", "changed line", "rule", "small change")
MOST_ROWS = 80
"""The rows of code that leave room for the questions on two printed pages."""
_ROW_LENGTH = 100


@dataclass(frozen=True)
class Question:
    """One question, and its part of the key. Words may hold `code in backticks`.

    Attributes:
        subject: What a student could pass on to another who has the same question.
        lead: The words before the calls, and `ask` those after them.
        code: The student's lines that it needs.
        about: The lines that it points at, or that are its answer.
        new_line: What the line in question is changed to.
        remark: For the key: how the answer is known, or what else to accept.
        check: For the key: code that checks a small change.
        giveaway: The text that would give the answer away, if it were on the sheet.
        is_steady: Runs the code again, to find out whether the answer is left to chance.
    """

    kind: Kind
    stage: Stage
    subject: str
    ask: str
    answer: str
    lead: str = ""
    calls: str = ""
    code: Mapping[Line, str] = field(default_factory=dict)
    about: frozenset[Line] = frozenset()
    new_line: str = ""
    remark: str = ""
    check: str = ""
    giveaway: str = ""
    is_steady: Callable[[], bool] = lambda: True


def listings(questions: Sequence[Question]) -> dict[str, list[tuple[int, str]]]:
    """Return the numbered lines that some questions need, by paths such as `s03_hand/hand.py`."""
    files: dict[str, dict[int, str]] = {}
    for question in sorted(questions, key=lambda each: each.stage.position):
        for (file, number), text in sorted(question.code.items()):
            files.setdefault(f"{question.stage.name}/{file}", {})[number] = text
    return {path: sorted(lines.items()) for path, lines in files.items()}


def rows(questions: Sequence[Question]) -> int:
    """Return how many printed rows their code takes, with two for the name of each file."""
    files = listings(questions).values()
    return sum(2 + sum(1 + len(text) // _ROW_LENGTH for _, text in lines) for lines in files)


def can_share_a_sheet(questions: Sequence[Question]) -> bool:
    """Whether they fit, no two are about one line, and no answer can be read off the sheet."""
    about = [(each.stage.name, line) for each in questions for line in each.about]
    if rows(questions) > MOST_ROWS or len(set(about)) < len(about):
        return False
    shown = ((q.lead, q.new_line, q.calls, q.ask, *q.code.values()) for q in questions)
    text = "\n".join(part for parts in shown for part in parts)
    giveaways = (re.escape(each.giveaway) for each in questions if each.giveaway)
    return not any(re.search(rf"(?<!\w){each}(?!\w)", text) for each in giveaways)
