"""The stages' generators, checked from what a student is shown, and without the engine's runner."""

import io
import re
from contextlib import redirect_stdout
from itertools import permutations
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursekit.practice.bank import variants
from coursekit.practice.generators import KINDS, read_entries

STAGES = load_course(Path(__file__).parents[2]).stages
ENTRIES = {stage.name: read_entries(stage, with_staff=True) for stage in STAGES}
FIRST, *LATER = ENTRIES
UNUSED_SEED = 2027

pytestmark = pytest.mark.published


def printed(code):
    with redirect_stdout(io.StringIO()) as screen:
        try:
            exec(code, {"__name__": "__main__"})
        except (Exception, pytest.fail.Exception) as error:
            print(type(error).__name__)
    lines = (line.rstrip() for line in screen.getvalue().rstrip().splitlines())
    return re.sub(r" at 0x\w+", " at 0x...", "\n".join(lines)) or "(nothing)"


def right_answers(kind, variant):
    shown = [part.text for part in variant.parts if part.style != "words"]
    texts = {letter: choice.text for letter, choice in variant.lettered.items()}
    if kind == "prints":
        return {letter for letter, text in texts.items() if text == printed(shown[0])}
    if kind == "order":
        before, after = re.split(r" *# The lines go here.", shown[0])
        orders = permutations(texts, variant.letters_wanted)
        programs = {"".join(each): "\n".join(map(texts.get, each)) for each in orders}
        return {k for k, text in programs.items() if printed(before + text + after) == shown[1]}
    code, calls, wanted, actual = shown
    assert printed(f"{code}\n{calls}") == actual
    right = set()
    for letter, text in texts.items():
        number, new = re.fullmatch(r"Line (\d+) should be:\n(.*)", text).groups()
        lines = code.split("\n")
        lines[int(number) - 1] = re.match(" *", lines[int(number) - 1])[0] + new
        if printed("\n".join([*lines, calls])) == wanted:
            right.add(letter)
    return right


@pytest.mark.parametrize("stage", ENTRIES)
def test_a_stage_has_six_generators_for_students_and_three_for_staff(stage):
    for_staff = [entry.for_staff for entry in ENTRIES[stage]]
    assert for_staff.count(False) >= 6 and for_staff.count(True) >= 3


@pytest.mark.parametrize("for_staff", [False, True])
def test_every_kind_is_used(for_staff):
    entries = (each for some in ENTRIES.values() for each in some if each.for_staff == for_staff)
    assert {each.generator.kind for each in entries} == set(KINDS)


@pytest.mark.parametrize(
    "stage", [FIRST, *(pytest.param(name, marks=pytest.mark.long) for name in LATER)]
)
def test_the_key_is_what_the_shown_code_gives(stage):
    for entry in ENTRIES[stage]:
        if (kind := entry.generator.kind) in ("prints", "wrong line", "order"):
            for variant in variants(entry, UNUSED_SEED)[: 2 if kind == "order" else None]:
                assert right_answers(kind, variant) == set(variant.answers), entry.id
