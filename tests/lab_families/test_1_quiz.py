"""The families lab, task 1: the questions of a quiz."""

import inspect

import pytest

from stages.lab_families.quiz_questions import Estimate, Question, Word, YesNo

from .helpers import check_score


@pytest.mark.task(1)
def test_a_new_kind_of_question_needs_only_is_right():
    class Colour(Question):
        def is_right(self, answer):
            return answer == "red"

    question = Colour("A warm colour?", 4)
    prompt = question.prompt()
    assert prompt == "A warm colour? [4]", (
        f"prompt() was {prompt!r}. It should be 'A warm colour? [4]'."
    )
    for answer, points in [("red", 4), ("blue", 0), ("  Red ", 4)]:
        check_score(question, "a subclass whose is_right accepts only 'red'", answer, points)
    assert inspect.isabstract(Question), (
        "Question is not abstract. It should inherit from ABC, and mark is_right @abstractmethod."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(("answer", "points"), [("lima", 2), (" LIMA ", 2), ("lim", 0), ("", 0)])
def test_a_word_question_accepts_its_word(answer, points):
    check_score(Word("Which city?", 2, "lima"), "a Word for 'lima', worth 2", answer, points)


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("is_true", "right", "wrong"),
    [(True, "yes", "no"), (True, "Y", "maybe"), (False, "no", "y"), (False, "n", "maybe")],
)
def test_a_yes_no_question_accepts_a_word_or_a_letter(is_true, right, wrong):
    question = YesNo("Is it so?", 3, is_true)
    check_score(question, f"YesNo('Is it so?', 3, {is_true})", right, 3)
    check_score(question, f"YesNo('Is it so?', 3, {is_true})", wrong, 0)
    prompt = question.prompt()
    assert prompt == "Is it so? [3] (yes/no)", (
        f"prompt() was {prompt!r}. It should be 'Is it so? [3] (yes/no)'."
    )


@pytest.mark.task(1)
@pytest.mark.parametrize(
    ("answer", "points"), [("200", 5), ("190", 5), ("220", 5), ("189", 0), ("221", 0), ("many", 0)]
)
def test_an_estimate_accepts_a_number_in_its_range(answer, points):
    question = Estimate("How many?", 5, 190, 220)
    check_score(question, "an Estimate from 190 to 220, worth 5", answer, points)


@pytest.mark.task(1)
def test_every_kind_inherits_the_same_score():
    for question in [Word("A?", 1, "a"), YesNo("B?", 1, True), Estimate("C?", 1, 2, 3)]:
        name = type(question).__name__
        assert isinstance(question, Question), f"{name} should be a subclass of Question."
        assert type(question).score is Question.score, (
            f"{name} has a `score` of its own. It should inherit the one in Question."
        )
