"""The engine behind practice, exams and votes, and its part of `course verify`."""

import random
import re
from dataclasses import dataclass
from itertools import islice

import pytest

from coursekit.model.course import Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.practice import bank
from coursekit.practice.bank import variants
from coursekit.practice.drawing import as_svg, as_text, in_words
from coursekit.practice.generators import read_entries
from coursekit.practice.markup import choice_html, question_html
from coursekit.practice.objects import picture_of
from coursekit.practice.picks import Draw
from coursekit.practice.running import run
from coursekit.practice.variant import Choice, Part, Variant
from coursestaff.authoring.bank_proof import problems

HEAD = '[[question]]\nname = "one"\nidea = "sums"\n'
NUMBERS = f"pick.n = {list(range(2, 30))}\n"


def mistake(old, new, belief=""):
    belief = belief or f"it is {new}"
    return (
        f'[[question.mistake]]\nbelief = "{belief}"\ntruth = "No."\nedits = [["{old}", "{new}"]]\n'
    )


SUM = f'kind = "prints"\ncode = "print($n + $n2)"\nwhy = "It adds."\n{NUMBERS}'
FAIR = SUM + mistake("+", "-") + mistake("+", "*") + mistake("+", "%")
ORDER = f"""kind = "order"
lines = ["a = $n", "b = 1", "a = a - b"]
calls = "print(a)"
why = "Names first."
{NUMBERS}"""
DESIGNS = f"""kind = "design"
{NUMBERS}
[[question.design]]
name = "first"
code = "def a(): return 1\\ndef b(): return 1\\ndef c(): return d() * $n\\ndef d(): return 2"
belief = "it is short"
truth = "No."
[[question.design]]
name = "second"
code = "def a(): return 1\\ndef b(): return a()\\ndef c(): return (2+0) * $n\\ndef d(): return 2+0"
belief = "it is long"
truth = "No."
[[question.change]]
words = "one is three"
calls = "print(a(), b())"
why = "Once."
edits.first = [["(): return 1", "(): return 3"]]
edits.second = [["(): return 1", "(): return 3"]]
[[question.change]]
words = "two is four"
calls = "print(c(), d())"
why = "Once."
edits.first = [["d(): return 2", "d(): return 4"]]
edits.second = [["2+0", "4"]]
"""


@pytest.fixture
def stage(tmp_path):
    return Stage(tmp_path, "s01_sums", "Sums", "", (), (), {})


def made(stage, text, seed=0):
    write(stage.practice, HEAD + text)
    return variants(read_entries(stage)[0], seed)


def test_the_right_choice_is_what_runs_and_each_wrong_one_names_its_mistake(stage):
    found = made(stage, FAIR)
    assert len({each.parts for each in found}) == len(found) >= 20
    for each in found:
        a, b = map(int, re.findall(r"\d+", each.parts[-1].text))
        named = {"-": a - b, "*": a * b, "%": a % b}
        assert a != b and each.answer_text == str(a + b)
        assert len({choice.text for choice in each.choices}) == len(each.choices) >= 3
        for choice in (choice for choice in each.choices if choice.text != each.answer_text):
            assert choice.text == str(named[re.search(r"it is (.)\.", choice.why)[1]])


def test_a_seed_always_gives_the_same_variants_and_another_seed_others(stage):
    assert made(stage, FAIR, 1) == made(stage, FAIR, 1) != made(stage, FAIR, 2)


def test_a_seed_that_finds_too_few_variants_takes_those_of_seed_0(stage, monkeypatch):
    proved = made(stage, FAIR, 0)
    real, draws = bank._different, iter([0, 400])
    monkeypatch.setattr(bank, "_different", lambda *given: islice(real(*given), next(draws)))
    unlucky = made(stage, FAIR, 1)
    assert set(unlucky) == set(proved) and unlucky != proved


@pytest.mark.parametrize("seed", range(5))
def test_neither_a_letter_nor_the_longest_choice_is_right_more_often_than_chance(stage, seed):
    found = made(stage, FAIR, seed)
    chance = sum(1 / len(each.choices) for each in found) + 1e-6
    for size in (3, 4):
        right = [each.answers[0] for each in found if len(each.choices) == size]
        counts = [right.count(letter) for letter in "ABCD"[:size]]
        assert max(counts) - min(counts) <= 1
    hits = 0
    for each in found:
        lengths = [len(choice.text) for choice in each.choices]
        hits += (len(each.answer_text) == max(lengths)) / lengths.count(max(lengths))
    assert hits <= chance


def test_every_order_that_works_is_accepted_and_none_has_the_wrong_line(stage):
    for each in made(stage, ORDER + mistake("a - b", "b - a")):
        orders = {tuple(each.lettered[x].text[:5] for x in order) for order in each.answers}
        start = next(c.text[:5] for c in each.choices if re.fullmatch(r"a = \d+", c.text))
        assert orders == {(start, "b = 1", "a = a"), ("b = 1", start, "a = a")}


def test_the_cheapest_design_is_counted_from_edits_that_work(stage):
    for each in made(stage, DESIGNS):
        [wrong] = [choice for choice in each.choices if choice.why]
        is_about_one = "one is three" in each.parts[0].text
        assert ("return a()" in each.answer_text) == is_about_one
        assert wrong.why.endswith("`a`, `b`." if is_about_one else "`c`, `d`.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (SUM + mistake("+", "*1000+") + mistake("+", "*9999+"), "the shortest choice does better"),
        (FAIR.replace("$n + $n2", "7 + 5, $n - $n").replace('"-"', '"//"'), "the same answer"),
        (FAIR.replace(NUMBERS, "pick.n = [2, 5]\n"), "makes 2 different variants"),
        (SUM + mistake("+", "-"), "makes 0 different variants"),
        (FAIR + mistake("+", "+ typo +"), "gives NameError"),
        (FAIR.replace("print(", "while True: print("), "gives never ends"),
        (FAIR.replace("$n2", "input()"), "nobody is there to answer `input`"),
        (SUM + mistake("+", "-").replace("[[question.mistake]]", "[question.mistake]"), "as [["),
        (FAIR.replace("$n2", "$m"), "add a list `m`"),
        (FAIR.replace(NUMBERS, 'pick.n = ["$n"]\n'), "leads back to its own name"),
        (FAIR.replace(NUMBERS, "pick.n = [{a = 1}, {b = 2}]\n"), "have the same keys"),
        (FAIR.replace(NUMBERS, "pick.n = []\n"), "a list of numbers or texts"),
        (FAIR.replace('"prints"', '"picture"'), "needs `show`"),
        (FAIR.replace('"prints"', '"print"'), "one of 'prints'"),
        (FAIR + HEAD + FAIR, "two questions are called 'one'"),
        (ORDER + mistake("a - b", "-b + a"), "makes 0 different variants"),
        (DESIGNS.replace('"2+0", "4"', '"2+0", "5"'), "the designs print"),
        (DESIGNS.replace("print(a(), b())", "print(a())"), "an edit that `calls` does not need"),
    ],
)
def test_a_faulty_generator_is_refused_with_its_file_and_the_cause(stage, text, said):
    with pytest.raises(CourseError, match=re.escape(said)) as caught:
        made(stage, text)
    assert "s01_sums" in str(caught.value)


def test_verify_finds_what_one_variant_cannot_show(stage):
    rows = 'pick.row = [{m = "$n2"}, {m = "$n * 0"}]\n'
    faults = {
        "unused": FAIR + mistake("absent", "x", "nobody does this"),
        "wide": FAIR.replace("$n2)", f"$n2)  # {'x' * 60}"),
        "unsteady": FAIR.replace("print(", "import os; print(os.getpid(), "),
        "lost": FAIR.replace("$n2", "$m").replace(NUMBERS, NUMBERS + rows),
        "mistyped": SUM + mistake("$n +", "$n -") + mistake("$n+", "$n *"),
        "sound": FAIR,
    }
    text = "".join(HEAD.replace("one", name) + each for name, each in faults.items())
    write(stage.practice, text)
    unused, wide, unsteady, lost, mistyped = problems(stage, seeds=2)
    assert "'it is $n *' never applies. Copy its old text exactly from the code: '$n+'" in mistyped
    assert "'nobody does this' gives no wrong choice" in unused
    assert "'wide': keep each line to 60" in wide
    assert "'unsteady': it is not the same on each run" in unsteady
    assert "table 2 of `row` is in no variant" in lost


def test_a_name_may_stand_for_several_lines_or_for_none():
    picks = {"body": ["a = $n\nb = $$1"], "none": [""], "story": [{"n": 1, "Name": "A"}]}
    filled = Draw(picks, random.Random(0)).fill("class $Name:\n    $body\n    $none\n\nend")
    assert filled == "class A:\n    a = 1\n    b = $1\n\nend"


def test_a_result_has_no_address_and_only_the_name_of_an_error():
    assert run("print(object())\n[][0]").text == "<object object at 0x...>\nIndexError"


@dataclass
class Lift:
    stops: list


def test_a_picture_tells_shared_objects_from_equal_ones():
    stops = [1]
    shared = picture_of({"a": Lift(stops), "b": stops, "c": stops, "n": 2})
    assert shared == picture_of({"a": Lift(other := [1]), "b": other, "c": other, "n": 2})
    assert shared != picture_of({"a": Lift([1]), "b": stops, "c": stops, "n": 2})
    assert as_text(shared).split("\n") == [
        "n = 2",
        "   a ─> ┌ Lift ──┐",
        "        │ stops ────┐",
        "        └────────┘  │",
        "b, c ─> [1] <───────┘",
    ]
    assert "Object 1 is Lift, where stops points to object 2. Object 2 is [1]." in in_words(shared)
    assert choice_html(Choice(as_text(shared), picture=shared), svg=False).isascii()


def test_text_stays_text():
    text = "<img src=x>"
    parts = Part("words", f"{text} `{text}`"), Part("numbered", text)
    html = question_html(Variant(parts, "")) + choice_html(Choice(text))
    assert "<img" not in html + as_svg(picture_of({"a": [text]}))
    assert html.count("&lt;img src=x&gt;") == 4
