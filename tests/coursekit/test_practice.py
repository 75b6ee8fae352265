"""`course practice` in a terminal, and the questions that `course site` writes for a page."""

import builtins
import json
import re
from types import SimpleNamespace

import pytest

from coursekit.model.files import write
from coursekit.site import cache
from coursekit.site import practice as for_the_site
from coursekit.student.practice import practice

SUM = """
[[question]]
name = "sum"
idea = "adding"
kind = "prints"
code = "print($n + $m)"
why = "Python adds `$n` and `$m`. $long"
pick.long = ["It is a long reason, which has so many words that no one line could hold it all."]
pick.n = [11, 12, 13, 14, 15, 16, 17]
pick.m = [1, 2, 3, 4, 5, 6, 7]
mistake = [
    { belief = "it subtracts", truth = "It adds.", edits = [["+", "-"]] },
    { belief = "it multiplies", truth = "It adds.", edits = [["+", "*"]] },
]
"""
ORDER = """
[[question]]
name = "steps"
idea = "sequence"
kind = "order"
lines = ["a = $n", "b = $m", "print(a + b)"]
why = "Set both names first."
pick.n = [11, 12, 13, 14, 15, 16, 17]
pick.m = [1, 2, 3, 4, 5, 6, 7]
mistake = [{ belief = "case is ignored", truth = "It counts.", edits = [["b =", "B ="]] }]
"""
PAPER = """
[[question]]
name = "paper"
idea = "writing"
kind = "write"
words = "Set `total` to $n$m."
answer = "total = $n$m"
calls = "print(total)"
rubric = ["It sets `total`."]
pick.n = [1, 2, 3, 4, 5]
pick.m = [1, 2, 3, 4, 5]
"""
NOTE = ".course/local/practice.json"


def give(space, stage, *questions):
    write(space.load().stage(str(stage)).practice, "".join(questions))


def letter(screen, text):
    return re.findall(rf"(?m)^\((\w)\) {text}", screen)[-1]


def right(screen):
    n, m = map(int, re.findall(r"print\((\d+) \+ (\d+)\)", screen)[-1])
    return letter(screen, f"{n + m}$")


def wrong(screen):
    n, m = map(int, re.findall(r"print\((\d+) \+ (\d+)\)", screen)[-1])
    return letter(screen, f"{n - m}$")


def in_order(*starts, between=""):
    return lambda screen: between.join(letter(screen, each) for each in starts).lower()


def interrupt(screen):
    raise KeyboardInterrupt


@pytest.fixture
def sit(space, monkeypatch):
    """Run a session. A reply is a text, or a function of the screen. After the last, input ends."""

    def run(stage, *replies, at_a_keyboard=False):
        lines, left = [], list(replies)

        def answer(prompt):
            lines.append(prompt)
            if not left:
                raise EOFError
            reply = left.pop(0)
            return reply("\n".join(lines)) if callable(reply) else reply

        monkeypatch.setattr(builtins, "input", answer)
        monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: at_a_keyboard))
        course = space.load()
        practice(course, course.stage(str(stage)), 1, lambda new: lines.extend(n.text for n in new))
        assert not left
        assert max(map(len, lines)) <= 80
        return "\n".join(lines)

    return run


def asked(screen):
    return re.findall(r"(?m)^--- (.*) \(", screen)


def test_a_missed_idea_is_explained_and_comes_back_after_another_question(space, sit):
    give(space, 1, SUM, PAPER)
    screen = sit(1, wrong, "s", right)
    assert asked(screen) == ["Stage 1: adding", "Stage 1: writing", "Stage 1, again: adding"]
    assert re.search(r"Wrong.\nYou may think that it subtracts.*\n\nThe answer is \w:", screen)
    assert screen.count("Python adds") == 2
    assert "That was every question." in screen
    assert "again" not in "".join(asked(sit(1)))


def test_at_a_keyboard_the_explanation_stays_until_enter(space, sit):
    give(space, 1, SUM)
    assert len(asked(sit(1, wrong, at_a_keyboard=True))) == 1
    assert len(asked(sit(1, wrong, "", at_a_keyboard=True))) == 2


def test_no_variant_comes_twice_while_there_is_a_new_one(space, sit):
    give(space, 1, SUM)
    runs = [sit(1, *[wrong] * 10) for _ in range(3)]
    answered = [re.findall(r"print\(.*", screen)[:10] for screen in runs]
    assert len({*answered[0], *answered[1]}) == 20
    assert len(answered[2]) == 10


@pytest.mark.parametrize("stop", [["q"], [interrupt], []])
def test_what_is_owed_outlasts_a_stop_and_comes_back_in_a_later_stage(space, sit, stop):
    give(space, 1, SUM)
    give(space, 2, PAPER)
    assert sit(1, wrong, *stop).endswith(
        "Stopped.\n`course practice` will ask again about: adding."
    )
    assert asked(sit(2, right)) == ["Stage 1, again: adding", "Stage 2: writing"]
    assert asked(sit(2)) == ["Stage 2: writing"]


@pytest.mark.parametrize("between", ["", " ", ", ", "->"])
@pytest.mark.parametrize("first_two", [("a =", "b ="), ("b =", "a =")])
def test_every_valid_order_is_right_however_it_is_typed(space, sit, first_two, between):
    give(space, 1, ORDER)
    assert "Right." in sit(1, in_order(*first_two, "print", between=between))


def test_a_wrong_order_is_told_from_a_wrong_piece(space, sit):
    give(space, 1, ORDER)
    screen = sit(1, in_order("a =", "B =", "print"), in_order("print", "a =", "b ="))
    first, second = re.findall(r"Wrong.\n(.*)", screen)
    assert "case is ignored" in first
    assert "the right pieces" in second


def test_bad_input_asks_again_and_counts_for_nothing(space, sit):
    give(space, 1, ORDER)
    slips = ["", "ab", "aab", "abe", "abcd", "123", "é\x1b"]
    screen = sit(1, *slips)
    assert screen.count("Type 3 different letters in order, from A to D") == len(slips) + 1
    assert "again about" not in screen


def test_on_paper_the_answer_waits_for_enter_and_the_student_judges(space, sit):
    give(space, 1, PAPER)
    assert "total =" not in sit(1, "an answer", "s")
    screen = sit(1, "", "maybe", "No", "", "y")
    assert asked(screen) == ["Stage 1: writing", "Stage 1, again: writing"]
    assert screen.count("  - It sets `total`.") == 2
    assert "again about" not in screen


@pytest.mark.parametrize(
    "owed",
    [
        "{",
        '{"1/sum": 3}',
        '{"1/gone": {"idea": "x", "seen": []}, "9/a": {"idea": "x", "seen": []}}',
    ],
)
def test_a_damaged_note_or_a_generator_that_has_gone_does_no_harm(space, sit, owed):
    give(space, 1, SUM)
    write(space.file(NOTE), f'{{"version": 1, "practice": {owed}}}')
    assert asked(sit(1, right)) == ["Stage 1: adding"]
    assert json.loads(space.read(NOTE)) == {"version": 1, "practice": {}}


def test_the_stage_is_the_latest_started_that_has_questions(space):
    assert "no practice questions" in space.course("practice").stderr
    give(space, 2, SUM)
    give(space, 3, SUM)
    assert "for Stage 2" in space.course("practice").stdout
    assert "for Stage 3" in space.solve(2, 3, 4).course("practice").stdout
    refused = space.course("practice", 1)
    assert (refused.returncode, refused.stderr.splitlines()[-1]) == (2, "Choose from 2, 3.")


def test_only_a_seed_repeats_a_run(space):
    give(space, 1, SUM, ORDER, PAPER)
    runs = [space.course("practice", *seed, typed="s\ns\n") for seed in [["--seed=0"], []] * 2]
    assert runs[0] == runs[2]
    assert runs[1] != runs[3]


def test_a_release_takes_piped_input_on_an_ascii_console(space):
    give(space, 1, SUM.replace("Python adds", "Python ─ adds"))
    done = space.course_process("practice", typed="é\na\n", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "does not fit" in done.stdout
    assert "Python - adds" in done.stdout


def test_practice_is_suggested_when_a_stage_is_done(space):
    give(space, 1, SUM)
    assert "practice" not in space.course().said
    space.solve(1)
    write(space.file(NOTE), '{"version": 1, "practice": {"1/sum": {"idea": "x", "seen": [1]}}}')
    said = space.course().said
    assert "run `course practice 1`.\n`course practice` will ask again about: x.\n" in said
    assert said.splitlines()[-1].startswith("Next: read docs/stages/s02_shelf.md")
    assert space.course("check", 1).said.endswith("run `course practice 1`.\n")
    assert "practice" not in space.course("check", 1, "--json").said


def test_the_site_gets_the_students_questions_and_makes_them_once(instructor, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda name: instructor.root / "cache")
    made, variants = [], for_the_site.variants
    monkeypatch.setattr(for_the_site, "variants", lambda e, n: made.append(e.id) or variants(e, n))
    give(instructor, 1, SUM.replace("Python adds", "<b>"))
    give(instructor, 2, PAPER)
    course = instructor.load()
    write(course.stages[0].instructor / "exam.toml", ORDER)

    files = for_the_site.practice_files(course)
    assert list(files) == ["s01_book.json", "s02_shelf.json"]
    [generator] = json.loads(files["s01_book.json"])["generators"]
    assert generator["variants"][0]["why"].startswith("&lt;b&gt; <code>")
    assert for_the_site.practice_files(course) == files
    give(instructor, 2, SUM)
    assert for_the_site.practice_files(course) != files
    assert made == ["1/sum", "2/paper", "2/sum"]
