"""`course practice`: asks a stage's questions, and asks a missed one again in a new variant."""

import re
import sys
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from coursekit.feedback.report import Line, Style, wrapped
from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.practice.bank import variants
from coursekit.practice.generators import Entry, read_entries
from coursekit.practice.markup import numbered
from coursekit.practice.variant import Variant
from coursekit.student.owed import Missed, Owed, owed_in_words, recall_owed, remember_owed

Show = Callable[[Iterable[Line]], None]


class _Skipped(Exception):
    """The student passed over a question, which is then neither right nor wrong."""


def practice(course: Course, named: Stage | None, seed: int, show: Show) -> None:
    """Ask until every question is right or skipped, or the student stops."""
    stage, owed = _stage_with_questions(course, named), recall_owed(course)
    stages = [each for each in course.stages if any(k.startswith(f"{each.key}/") for k in owed)]
    again = [entry for each in stages for entry in read_entries(each) if entry.id in owed]
    owed = {entry.id: owed[entry.id] for entry in again}  # A generator may have gone.
    remember_owed(course, owed)
    waiting = deque([*again, *(entry for entry in read_entries(stage) if entry.id not in owed)])
    show([Line(f"Practice for {stage.heading}", "bold")])
    show([Line("It earns no points. Type s to skip a question, or q to stop."), Line()])
    try:
        while waiting:
            entry = waiting.popleft()
            count = f"{len(waiting)} more after this" if waiting else "the last one"
            title = f"{entry.stage.noun.capitalize()}{', again' if entry.id in owed else ''}"
            show([Line(f"--- {title}: {entry.generator.idea} ({count}) ---", "bold"), Line()])
            with suppress(_Skipped):
                if not _practise(course, entry, seed, owed, show):
                    waiting.append(entry)
                    show([Line("This idea will come back, in a new question."), Line()])
                if waiting and sys.stdin.isatty():  # Or the explanation would scroll away.
                    _read("Press Enter to go on", lambda text: True, show)
        show([Line("That was every question.", "green")])
    except (EOFError, KeyboardInterrupt):
        show([Line("Stopped.")])
    show(wrapped(owed_in_words(owed) or f"For more, run `course practice {stage.key}` again."))


def _stage_with_questions(course: Course, named: Stage | None) -> Stage:
    having = [each for each in course.stages if each.practice.is_file()]
    if not having:
        raise CourseError("This course has no practice questions. `course` shows the next step.")
    if named is None:
        return [having[0], *(each for each in workspace.started(course) if each in having)][-1]
    if named not in having:
        keys = ", ".join(each.key for each in having)
        raise CourseError(f"{named.heading} has no practice questions.\nChoose from {keys}.")
    return named


def _practise(course: Course, entry: Entry, seed: int, owed: Owed, show: Show) -> bool:
    """Ask the variant that has been seen the least, and keep the result before explaining it."""
    seen = owed[entry.id].seen if entry.id in owed else []
    variant = min(variants(entry, seed), key=lambda each: seen.count(_checksum(each)))
    for part in variant.parts:
        text = numbered(part.text) if part.style == "numbered" else part.text
        show(_prose(text) if part.style == "words" else _code(text))
    is_right, comment = _on_paper(variant, show) if variant.model else _by_letters(variant, show)
    if is_right:
        owed.pop(entry.id, None)
    else:
        owed[entry.id] = Missed(entry.generator.idea, [*seen, _checksum(variant)])
    remember_owed(course, owed)
    show([*comment, *_prose(variant.why)])
    return is_right


def _by_letters(variant: Variant, show: Show) -> tuple[bool, list[Line]]:
    choices, count = variant.lettered, variant.letters_wanted
    for letter, choice in choices.items():
        show(_code(choice.text, f"({letter})"))
    wanted = "one letter" if count == 1 else f"{count} different letters in order"
    typed = _read(
        f"Type {wanted}, from A to {max(choices)}",
        lambda text: len(text) == len(set(text) & choices.keys()) == count,
        show,
    )
    if typed in variant.answers:
        return True, _prose(f"Right. The answer is {' '.join(typed)}.", "green")
    mistakes = [line for letter in typed for line in _prose(choices[letter].why)]
    right = "The answer" if len(variant.answers) == 1 else "One right order"
    return False, [
        Line("Wrong.", "red"),
        *(mistakes or _prose("Those are the right pieces, but the order does not work.")),
        Line(f"{right} is {' '.join(variant.answers[0])}:"),
        *_code(variant.answer_text),
    ]


def _on_paper(variant: Variant, show: Show) -> tuple[bool, list[Line]]:
    _read("Write it on paper, and then press Enter to see an answer", lambda text: not text, show)
    show([Line("One answer:"), *_code(variant.model), Line("Check yours:")])
    for rule in variant.rubric:
        first, *rest = wrapped(rule, indent=4)
        show([Line(f"  - {first.text.lstrip()}"), *rest])
    show([Line()])
    is_yes = {"Y": True, "YES": True, "N": False, "NO": False}
    return is_yes[_read("Did yours do all of that? Type y or n", is_yes.__contains__, show)], []


def _read(request: str, fits: Callable[[str], bool], show: Show) -> str:
    """Return what is typed, in capitals and without separators, once it fits."""
    while True:
        try:
            typed = re.sub(r"[\W_]", "", input(f"{request}: ")).upper()
        finally:
            show([Line()])  # Piped input and Ctrl-C leave the line unfinished.
        if typed in ("Q", "QUIT"):
            raise EOFError
        if typed in ("S", "SKIP"):
            raise _Skipped
        if fits(typed):
            return typed
        show([Line("That does not fit this question. (s skips it, and q stops.)", "yellow")])


def _prose(text: str, style: Style = "") -> list[Line]:
    paragraphs = filter(None, text.strip().split("\n\n"))
    return [line for each in paragraphs for line in (*wrapped(each, style), Line())]


def _code(text: str, label: str = "") -> list[Line]:
    first, *rest = text.split("\n")
    return [Line(f"{label:4}{first}"), *(Line(f"    {each}".rstrip()) for each in rest), Line()]


def _checksum(variant: Variant) -> int:
    return zlib.crc32(ascii([*(part.text for part in variant.parts), variant.answer_text]).encode())
