"""The exam as a quiz for Canvas, and as a bank of questions for Moodle."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from coursekit.model.zips import zipped
from coursekit.practice.markup import choice_html, code_html, question_html, words_html
from coursekit.practice.variant import Variant
from coursestaff.exams.exam import Exam, Question
from coursestaff.exams.pages import templates

_SEPARATORS = ("", " ", ",", ", ", "-", " - ")
_SPECIAL_TO_TEXT2QTI = {ord(each): f"&#{ord(each)};" for each in "\n\t$`\\"}


@dataclass(frozen=True)
class _Item:
    """A variant as any LMS wants it, in HTML. With no `choices` and no `typed`, it is an essay.

    Attributes:
        feedback: The reason for the answer, or an essay's rubric and model answer.
        choices: Each one's text, whether it is right, and the misconception behind it.
        typed: Every answer that is accepted.
    """

    text: str
    feedback: str
    choices: tuple[tuple[str, bool, str], ...] = ()
    typed: tuple[str, ...] = ()


def _item(question: Question, variant: Variant) -> _Item:
    text, why = question_html(variant), _paragraph(variant.why)
    if variant.model:
        lines = (f"{points:g} points: {line}" for points, line in question.rubric(variant))
        model = _paragraph("One answer:") + code_html(variant.model)
        return _Item(text, "".join(map(_paragraph, lines)) + model + why)
    if variant.letters_wanted == 1:
        choices = (
            (choice_html(choice, svg=False), letter in variant.answers, _paragraph(choice.why))
            for letter, choice in variant.lettered.items()
        )
        return _Item(text, why, choices=tuple(choices))
    pieces = []
    for letter, choice in variant.lettered.items():
        pieces.append(f"{letter}:  " + choice.text.replace("\n", "\n    "))
        if choice.why:
            why += _paragraph(f"{letter} does not belong. {choice.why}")
    text += code_html("\n\n".join(pieces))
    text += _paragraph(f"Type the {variant.letters_wanted} letters in order, and nothing else.")
    typed = (separator.join(order) for order in variant.answers for separator in _SEPARATORS)
    return _Item(text, why, typed=tuple(typed))


def _paragraph(words: str) -> str:
    return f"<p>{words_html(words)}</p>" if words else ""


def _title(exam: Exam) -> str:
    keys = ", ".join(stage.key for stage in exam.request.stages)
    return f"Exam on stages {keys}"


def moodle_xml(exam: Exam) -> str:
    """Return a category for each question, which holds its variants."""
    groups = [(each, [_item(each, v) for v in each.variants]) for each in exam.questions]
    category = f"{_title(exam)} (seed {exam.request.seed})"
    return templates().get_template("moodle.xml").render(category=category, groups=groups)


def canvas_zip(exam: Exam) -> bytes:
    """Return a quiz with a group for each question. text2qti's dates are taken out."""
    qti = QTI(Quiz("\n".join(_text2qti_lines(exam)), config=Config()))
    qti.imsmanifest_xml = re.sub(r"(?s)<imsmd:lifeCycle>.*lifeCycle>", "", qti.imsmanifest_xml)
    with zipfile.ZipFile(io.BytesIO(qti.zip_bytes())) as made:
        return zipped((x.filename, made.read(x)) for x in made.infolist() if not x.is_dir())


def _text2qti_lines(exam: Exam) -> Iterator[str]:
    yield f"Quiz title: {_title(exam)}"
    yield "Shuffle answers: false"
    yield "Show correct answers: false"
    for number, question in enumerate(exam.questions, 1):
        yield from ("GROUP", "pick: 1", f"points per question: {question.points}")
        for at, variant in enumerate(question.variants, 1):
            item = _item(question, variant)
            yield f"Title: Question {number}, variant {at}"
            yield f"Points: {question.points}"
            # text2qti refuses two questions that differ only in their choices.
            yield f"1. {_raw(item.text, f'variant-{number}-{at}')}"
            yield f"... {_raw(item.feedback)}"
            for text, is_right, why in item.choices:
                yield f"{'*' if is_right else ''}a) {_raw(text)}"
                if why:
                    yield f"... {_raw(why)}"
            yield from (f"* {answer}" for answer in item.typed)
            if variant.model:
                yield "___"
        yield "END_GROUP"


def _raw(html: str, name: str = "exam") -> str:
    """Return one line of HTML, in which text2qti finds no Markdown and no LaTeX."""
    return f'<div class="{name}">{html.translate(_SPECIAL_TO_TEXT2QTI)}</div>'
