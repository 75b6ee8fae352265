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
from coursestaff.likeness.flagging import Circles, find_matches
from coursestaff.likeness.matching import Answers
from coursestaff.likeness.material import Material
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
REMARK = "I tried this three ways on the bus, and only the last one would ever stop by itself"
REMARKED = OWN.replace("Numbers are no words.", REMARK)


def read(text):
    return read_answer({"book.py": text}, set())


def unusual(seed, lines=10):
    """A function that shares next to nothing with that of another seed."""
    rng = random.Random(seed)
    sums = (f"    x = x * {rng.randrange(9999)} + {rng.randrange(9999)}\n" for _ in range(lines))
    return f"def f(x):\n{''.join(sums)}"


LONG = unusual("long", 30)


def matches_in(students, public):
    return find_matches({"stage": Answers(students, public)})["stage"]


def test_of_pairs_with_one_weight_the_same_code_is_shown():
    shared = unusual(1, 40)
    answers = {"a": read(f"{shared}    del x\n"), "b": read(shared), "c": read(shared)}
    first = matches_in(answers, {})[0]
    assert (first.student, first.other, first.same) == ("b", "c", True)


def flagged_in(texts, public=None):
    known = {"reference": read(public)} if public else {}
    matches = matches_in({str(n): read(text) for n, text in enumerate(texts)}, known)
    return [match for match in matches if match.flagged]


def test_names_comments_annotations_layout_and_order_change_nothing():
    assert read(OWN).code == read(DISGUISED).code
    [match] = flagged_in([OWN + LONG, DISGUISED + LONG, unusual(1)])
    assert (match.student, match.other, match.same) == ("0", "1", True)
    assert read(OWN).code != read(OWN.replace(" > ", " >= ")).code


@pytest.mark.parametrize("others", [0, 60])
def test_a_ring_of_ten_is_not_made_common_by_its_size(others):
    matches = flagged_in([*[OWN + LONG, DISGUISED + LONG] * 5, *map(unusual, range(others))])
    assert len(matches) == 9
    assert sorted(Circles(matches).of("0")) == list("0123456789")


def test_what_many_different_answers_share_counts_for_less():
    texts = [OWN + unusual(n, 30) for n in range(20)]
    texts[3] += unusual("rare", 4)
    texts[11] += unusual("rare", 4)
    first, *rest = matches_in({str(n): read(text) for n, text in enumerate(texts)}, {})
    assert (first.student, first.other, first.flagged) == ("11", "3", False)
    assert first.weight > 3 * rest[0].weight


def test_short_answers_that_meet_by_chance_in_a_large_class_are_not_flagged():
    rng = random.Random(0)
    texts = ["".join(unusual(f"{n} {rng.randrange(2)}", 2) for n in range(6)) for _ in range(60)]
    assert len(set(texts)) < len(texts)
    assert not flagged_in(texts)


def test_copies_of_a_public_answer_make_no_pairs():
    copies = [LONG + text for text in (OWN, DISGUISED, DISGUISED + unusual(1, 2))]
    matches = flagged_in([*copies, unusual(2)], public=LONG + OWN)
    assert {(m.student, m.other) for m in matches} == {(n, "reference") for n in "012"}


def test_one_copied_file_of_several_is_named():
    reference = read_answer({"a.py": OWN + LONG, "b.py": unusual(1, 40)}, set())
    answer = read_answer({"a.py": DISGUISED + LONG, "b.py": unusual(2, 40)}, set())
    [match] = matches_in({"one": answer}, {"reference": reference})
    assert (match.flagged, match.file, match.share) == (True, "a.py", 1)


def test_only_shared_lines_are_marked():
    one, other = read(f"def g(y):\n    print(y, y + 1)\n\n{unusual(2, 3)}"), read(unusual(2, 3))
    assert one.lines_in(other) == {"book.py": [4, 5, 6, 7]}


@pytest.mark.parametrize(
    "text",
    [
        "def (",
        'f"{',
        "\0",
        "x = " + "(" * 999,
        "x = 1" + " + 1" * 2000,
        "#" * MAX_CHARACTERS + "\n",
    ],
    ids=["syntax", "field", "null", "parentheses", "deep", "long"],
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
    write(course.stages[0].page, REMARK)
    assert not Material(course).read(course.stages[0], {"book.py": REMARKED}).comments


def handed_in(out, name, text, lms=""):
    slug = f"s{len(list(out.glob('sources/*')))}"
    write(out / "sources" / slug / "s01_book/book.py", text)
    result = StageGrade("s01_book", 50, 100)
    return Grade(Student(name, slug, name, lms), (result,), files=("s01_book/book.py",))


def flags(course, out, grades):
    checked, _ = check_likeness(course, Graded(out, course.stages[:1], tuple(grades)))
    assert [replace(each, flags=()) for each in checked] == [replace(g, flags=()) for g in grades]
    return {each.student.key: tuple(map(str, each.flags)) for each in checked if each.flags}


def test_a_short_copy_of_a_public_answer_is_listed_and_not_flagged():
    [match] = matches_in({"one": read(DISGUISED)}, {"reference": read(OWN)})
    assert (match.other, match.same, match.flagged) == ("reference", True, False)


@pytest.mark.parametrize(("others", "is_flagged"), [(0, False), (8, False), (25, True)])
def test_equal_short_code_is_flagged_only_if_the_class_shows_it_to_be_rare(others, is_flagged):
    texts = [OWN, DISGUISED, *map(unusual, range(others))]
    first, *_ = matches_in({str(n): read(text) for n, text in enumerate(texts)}, {})
    assert (first.student, first.other, first.flagged) == ("0", "1", is_flagged)


def test_one_short_file_does_not_borrow_the_weight_of_the_others():
    students = {str(n): read(unusual(n)) for n in range(25)}
    for slug in "ab":
        students[slug] = read_answer({"a.py": OWN, "b.py": unusual(slug, 40)}, set())
    first, *_ = matches_in(students, {})
    assert (first.file, first.flagged) == ("a.py", False)


@pytest.mark.parametrize(("partners", "flagged"), [("bb", 0), ("bbc", 0), ("bbb", 3), ("bcbb", 3)])
def test_short_stages_add_up_only_with_one_partner(partners, flagged):
    stages = {}
    for n, partner in enumerate(partners):
        students = {slug: read(unusual(f"{n}{slug}")) for slug in "abc"}
        stages[str(n)] = Answers(students | {partner: students["a"]}, {})
    found = [match for each in find_matches(stages).values() for match in each if match.flagged]
    assert [(match.student, match.other) for match in found] == [("a", "b")] * flagged


def test_shared_wording_counts_unless_it_is_a_header_or_the_tasks_own_text():
    assert flagged_in([REMARKED] * 2)
    assert flagged_in([OWN.replace("That will not do.", REMARK)] * 2)
    assert not flagged_in([f"# {REMARK}\n{OWN}# {REMARK}\n"] * 2)
    assert not flagged_in([OWN.replace('best = ""', f'best = "{REMARK}"')] * 2)


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ('x = f"a{y["k"]}b"', "x = f\"a{y['k']}b\""),
        ('x = "a" f"{f"{y:{"<"}{n}}"!r:>9} {{z}}"', "x = f'''a{f\"{y:{'<'}{n}}\"!r:>9} {{z}}'''"),
        ('x = f"{y + # a } "\n 1}"\nprint(x)', 'x = f"{y + 1}"\n\nprint(x)'),
        ('x = f"{"\\n".join(y)} {y != 2 = }"', "x = f\"{'n'.join(y)} {y != 2 = }\""),
        ('x = t"{y} and" Rt"\\{y}"', 'x = f"{y} and" rf"\\{y}"'),
        ("type A[T] = list[T]\nx = type in [2]", "\nx = type in [2]"),
        ("class A[T: (int, str)]:\n def f[U = int](s): s.a()", "class A:\n def f(s): s.a()"),
        ("try: f()\nexcept A, B: g()", "try: f()\nexcept (A, B): g()"),
        ("try: f()\nexcept* A, B: g()", "try: f()\nexcept* (A, B): g()"),
    ],
)
def test_newer_syntax_is_read_as_its_older_form(newer, older):
    one, other = read(f"{newer}\n{OWN}"), read(f"{older}\n{OWN}")
    assert not one.unread
    assert (one.outline, one.code) == (other.outline, other.code)
    assert max(one.lines["book.py"]) == max(other.lines["book.py"])


def test_flags_are_worked_out_afresh_and_stay_from_students(room, answers):
    out = room.out
    books = {"one": OWN + LONG, "two": answers["book"], "three": DISGUISED + LONG}
    for student, book in books.items():
        room.hand_in(student, book=book)
    notes = {student: row["notes"] for student, row in room.grade("--stages", "1").items()}
    assert "the work of three in stage 1 (same code)" in notes["one"]
    assert "the work of one" in notes["three"]
    assert "Likeness" not in notes["two"]
    assert not any("resembles" in page.read_text("utf-8") for page in out.glob("feedback/*"))
    figures = json.loads((out / "likeness.json").read_bytes())
    pairs = [(m["student"], m["other"]) for m in figures["stages"][0]["matches"]]
    assert (figures["version"], pairs) == (1, [("one", "three"), ("two", "reference")])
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
    write(tmp_path / "cache/likeness.json", "[1")
    assert written() == first


def test_partners_and_the_members_of_a_moodle_group_are_no_pair(tiny, tmp_path):
    work = {"Team-1-Ann": LONG, "Team-1-Bo-Yi": LONG, "Team-2-Cy": unusual(1)}
    grades = [handed_in(tmp_path, name, text, "moodle") for name, text in work.items()]
    partner = replace(handed_in(tmp_path, "Di", unusual(1)), partner="Team-2-Cy")
    assert not flags(tiny, tmp_path, [*grades, partner])
    copier = handed_in(tmp_path, "Team-3-Ed", LONG, "moodle")
    assert set(flags(tiny, tmp_path, [*grades, copier])) == {*work, "Team-3-Ed"} - {"Team-2-Cy"}


def test_a_hyphen_in_two_names_makes_no_group(tiny, tmp_path):
    work = {"Jean-Luc A": LONG, "Jean-Paul B": LONG, "Cy": unusual(1)}
    grades = [handed_in(tmp_path, name, text, "moodle") for name, text in work.items()]
    assert set(flags(tiny, tmp_path, grades)) == {"Jean-Luc A", "Jean-Paul B"}
