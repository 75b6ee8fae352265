"""Which answers are flagged as alike, and what a grading writes about them."""

import json
import random
import shutil
from dataclasses import replace

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursestaff.ledger.folder import Graded
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.likeness.check import check_likeness
from coursestaff.likeness.matching import Circles, find_matches
from coursestaff.likeness.material import Material, public_answers
from coursestaff.likeness.pieces import MAX_CHARACTERS, read_answer

OWN = '''
LIMIT = 40

class Book:
    def __init__(self, title: str, pages: int) -> None:
        """Keep the words."""
        self._words: list[str] = [word.strip() for word in title.split() if len(word) < LIMIT]
        self._sheets = divmod(pages + 1, 2)[0]

    def _longest(self):
        best = ""
        for word in sorted(self._words, key=lambda each: each[::-1]):
            if len(word) > len(best) and not word.isdigit():  # Numbers are no words.
                best = word
        return best

    def label(self):
        try:
            return self._longest().upper() * min(3, self._sheets)
        except TypeError as error:
            raise ValueError("That will not do.") from error
'''
DISGUISED = """
import math
MOST = 40
class Book:
    def label(this):
        try: return (this.pick().upper() *
                     min(3, this.n))
        except TypeError as e: raise ValueError('No.') from e
    def pick(this):
        "Mine."
        b: str = ''
        for w in sorted(this.ws, key=lambda q: q[::-1]):
            if len(w) > len(b) and (not w.isdigit()): b = w
        return b
    def __init__(this, t, p):
        this.ws = [x.strip() for x in t.split() if len(x) < MOST]
        this.n = divmod(p + 1, 2)[0]
"""


def read(text):
    return read_answer({"book.py": text}, set())


def unusual(seed, lines=10):
    """A function that shares next to nothing with that of another seed."""
    rng = random.Random(seed)
    sums = (f"    x = x * {rng.randrange(9999)} + {rng.randrange(9999)}\n" for _ in range(lines))
    return f"def f(x):\n{''.join(sums)}"


def test_of_pairs_with_one_weight_the_same_code_is_shown():
    shared = unusual(1, 40)
    answers = {"a": read(f"{shared}    del x\n"), "b": read(shared), "c": read(shared)}
    first = find_matches(answers, {})[0]
    assert (first.student, first.other, first.same) == ("b", "c", True)


def flagged_in(texts, public=None):
    known = {"reference": read(public)} if public else {}
    matches = find_matches({str(n): read(text) for n, text in enumerate(texts)}, known)
    return [match for match in matches if match.flagged]


def test_names_comments_annotations_layout_and_order_change_nothing():
    assert read(OWN).code == read(DISGUISED).code
    [match] = flagged_in([OWN, DISGUISED, unusual(1)])
    assert (match.student, match.other, match.same) == ("0", "1", True)
    assert read(OWN).code != read(OWN.replace(" > ", " >= ")).code


@pytest.mark.parametrize("others", [0, 60])
def test_a_ring_of_ten_is_not_made_common_by_its_size(others):
    matches = flagged_in([*[OWN, DISGUISED] * 5, *map(unusual, range(others))])
    assert len(matches) == 9
    assert sorted(Circles(matches).of("0")) == list("0123456789")


def test_what_many_different_answers_share_counts_for_less():
    texts = [OWN + unusual(n, 30) for n in range(20)]
    texts[3] += unusual("rare", 4)
    texts[11] += unusual("rare", 4)
    first, *rest = find_matches({str(n): read(text) for n, text in enumerate(texts)}, {})
    assert (first.student, first.other, first.flagged) == ("3", "11", False)
    assert first.weight > 3 * rest[0].weight


def test_short_answers_that_meet_by_chance_in_a_large_class_are_not_flagged():
    rng = random.Random(0)
    texts = ["".join(unusual(f"{n} {rng.randrange(2)}", 2) for n in range(6)) for _ in range(60)]
    assert len(set(texts)) < len(texts)
    assert not flagged_in(texts)


def test_copies_of_a_public_answer_make_no_pairs():
    matches = flagged_in([OWN, DISGUISED, DISGUISED + unusual(1, 2), unusual(2)], public=OWN)
    assert {(m.student, m.other) for m in matches} == {(n, "reference") for n in "012"}


def test_one_copied_file_of_several_is_named():
    reference = read_answer({"a.py": OWN, "b.py": unusual(1, 40)}, set())
    answer = read_answer({"a.py": DISGUISED, "b.py": unusual(2, 40)}, set())
    [match] = find_matches({"one": answer}, {"reference": reference})
    assert (match.flagged, match.file, match.share) == (True, "a.py", 1)


def test_only_shared_lines_are_marked():
    one, other = read(f"def g(y):\n    print(y, y + 1)\n\n{unusual(2, 3)}"), read(unusual(2, 3))
    assert one.lines_in(other) == {"book.py": [4, 5, 6, 7]}


@pytest.mark.parametrize(
    "text",
    ["def (", "\0", "x = " + "(" * 999, "x = 1" + " + 1" * 2000, "#" * MAX_CHARACTERS + "\n"],
    ids=["syntax", "null", "parentheses", "deep", "long"],
)
def test_a_file_that_cannot_be_read_leaves_the_others(text):
    answer = read_answer({"bad.py": text, "book.py": OWN}, set())
    assert (list(answer.unread), answer.code) == (["bad.py"], read(OWN).code)


def test_stubs_and_the_code_on_a_page_are_left_out(tiny, tmp_path):
    stage = tiny.stages[0]
    stub = (stage.work / "book.py").read_text("utf-8")
    assert not Material(tiny).read(stage, {"book.py": stub}).everything
    assert Material(tiny).read(stage, {"book.py": DISGUISED}).code
    course = load_course(shutil.copytree(tiny.root, tmp_path / "course"))
    write(course.stages[0].page, f"```python\n{OWN}```\n")
    assert not Material(course).read(course.stages[1], {"shelf.py": DISGUISED}).code


def handed_in(out, name, text, lms=""):
    slug = f"s{len(list(out.glob('sources/*')))}"
    write(out / "sources" / slug / "s01_book/book.py", text)
    result = StageGrade("s01_book", 50, 100)
    return Grade(Student(name, slug, name, lms), (result,), files=("s01_book/book.py",))


def flags(course, out, grades):
    checked, _ = check_likeness(course, Graded(out, course.stages[:1], tuple(grades)))
    assert [replace(each, flags=()) for each in checked] == [replace(g, flags=()) for g in grades]
    return {each.student.key: tuple(map(str, each.flags)) for each in checked if each.flags}


def test_every_public_answer_is_flagged_however_short(tiny):
    material = Material(tiny)
    for stage in tiny.stages:
        public = {name: material.read(stage, f) for name, f in public_answers(stage).items()}
        found = {(m.student, m.other) for m in find_matches(public, public) if m.flagged and m.same}
        assert found == {(name, name) for name in public}


def test_flags_are_worked_out_afresh_and_stay_from_students(room, answers):
    out = room.out
    for student, book in {"one": OWN, "two": answers["book"], "three": DISGUISED}.items():
        room.hand_in(student, book=book)
    notes = {student: row["notes"] for student, row in room.grade("--stages", "1").items()}
    assert "the work of three in stage 1 (same code)" in notes["one"]
    assert "the work of one" in notes["three"]
    assert notes["two"].count("the reference in stage 1") == notes["two"].count("weak") == 1
    assert not any("resembles" in page.read_text("utf-8") for page in out.glob("feedback/*"))
    figures = json.loads((out / "likeness.json").read_bytes())
    pairs = [(m["student"], m["other"]) for m in figures["stages"][0]["matches"]]
    assert (figures["version"], pairs) == (1, [("two", "reference"), ("one", "three")])
    assert (out / "public-answers/_reference/s01_book/book.py").is_file()

    room.hand_in("three", book=unusual(1))
    room.grade()
    assert "the work of" not in (out / "grades.csv").read_text("utf-8")


def test_a_kept_or_damaged_cache_gives_the_same_files(tiny, tmp_path):
    grades = [handed_in(tmp_path, str(n), text) for n, text in enumerate([OWN, DISGUISED, "("])]

    def written():
        flags(tiny, tmp_path, grades)
        return [(tmp_path / f"likeness.{kind}").read_bytes() for kind in ("json", "html")]

    first = written()
    assert written() == first
    write(tmp_path / "cache/likeness/s01_book.json", "[1")
    assert written() == first


def test_partners_and_the_members_of_a_moodle_group_are_no_pair(tiny, tmp_path):
    work = {"Team-1-Ann": OWN, "Team-1-Bo-Yi": OWN, "Team-2-Cy": unusual(1)}
    grades = [handed_in(tmp_path, name, text, "moodle") for name, text in work.items()]
    partner = replace(handed_in(tmp_path, "Di", unusual(1)), partner="Team-2-Cy")
    assert not flags(tiny, tmp_path, [*grades, partner])
    copier = handed_in(tmp_path, "Team-3-Ed", OWN, "moodle")
    assert set(flags(tiny, tmp_path, [*grades, copier])) == {*work, "Team-3-Ed"} - {"Team-2-Cy"}


def test_a_hyphen_in_two_names_makes_no_group(tiny, tmp_path):
    work = {"Jean-Luc A": OWN, "Jean-Paul B": OWN, "Cy": unusual(1)}
    grades = [handed_in(tmp_path, name, text, "moodle") for name, text in work.items()]
    assert set(flags(tiny, tmp_path, grades)) == {"Jean-Luc A", "Jean-Paul B"}


@pytest.mark.parametrize(("lines", "is_weak"), [(10, True), (40, False)])
def test_only_a_flag_on_short_code_is_called_weak(tiny, tmp_path, lines, is_weak):
    grades = [handed_in(tmp_path, name, unusual(1, lines)) for name in "ab"]
    [flag] = flags(tiny, tmp_path, grades)["a"]
    assert ("weak evidence" in flag) == is_weak
