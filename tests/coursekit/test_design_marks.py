"""Sharing a class among graders, hiding names, and turning marks into points."""

import ast
import json
import random
import shutil
from collections import Counter
from dataclasses import replace
from itertools import permutations

import pytest

from coursekit.model import workspace
from coursekit.model.course import load_course
from coursekit.model.criteria import Criterion, Finding, Review
from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursestaff.autograde.cache import Cache, reweighed
from coursestaff.intake.stage_code import code_of
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import Comment, StageGrade
from coursestaff.marking import drawing
from coursestaff.marking.anonymity import Disguise
from coursestaff.marking.applying import DesignMarks
from coursestaff.marking.pages import write_pages
from coursestaff.marking.shares import read_graders, share_out

from .marked_class import BOOK, add_criteria, finding, page_data, write_class

CODE = "class Book:\n    def show(self):\n        return {!r}\n"
GOOD = {"private-state": "good", "constructor": "good"}
POOR = dict.fromkeys(GOOD, "poor")


class Marking:
    """Ann and Bob handed in, and Cy did not."""

    def __init__(self, root):
        add_criteria(root)
        self.course, self.out = load_course(root), root.with_name("out")
        self.books = {"Ann": CODE.format(1), "Bob": CODE.format(2), "Cy": None}
        self.grades = write_class(self.out, self.books)
        self.write_pages(names=True)
        self.page = page_data(self.out, "me")

    def write_pages(self, graders=None, names=True):
        return write_pages(self.course, read_graded(self.course, self.out), graders, names=names)

    def hand_in(self, books, **options):
        self.grades = write_class(self.out, books, **options)

    def turn_to(self, grader="me", graders=None):
        self.write_pages(graders)
        self.page = page_data(self.out, grader)
        return self.page["works"]

    def file(self, levels, name="marks.json", comments=(), **changes):
        marks = [
            {key: work[key] for key in ("student", "stage", "code")}
            | {"levels": levels[work["label"]], "comments": list(comments)}
            for work in self.page["works"]
            if work["label"] in levels
        ]
        head = {key: self.page[key] for key in ("format", "version", "class", "grader", "shared")}
        data = {**head, "saved": "2026-11-02T10:00:00.000Z", "marks": marks, **changes}
        write(path := self.out.with_name("downloads") / name, json.dumps(data))
        return path

    def prepare(self, *files, design=None, stages=slice(1)):
        return DesignMarks(self.course, self.course.stages[stages], self.out, files, design)

    def totals(self, *files, design=None):
        self.scored, remarks = self.prepare(*files, design=design).apply(self.grades)
        self.said = "\n".join(map(str, remarks))
        return [(grade.total, bool(grade.pending)) for grade in self.scored[:2]]

    def edit_criteria(self, old, new):
        path = self.course.stages[0].suite / "stage.toml"
        write(path, path.read_text("utf-8").replace(old, new))
        self.course = load_course(self.course.root)


@pytest.fixture
def marking(tiny, tmp_path):
    return Marking(shutil.copytree(tiny.root, tmp_path / "course"))


def test_design_is_a_part_of_the_stage_and_follows_the_criteria(marking):
    file = marking.file({"Ann": GOOD | {"private-state": "partly"}, "Bob": GOOD})
    assert marking.totals(file, design="20%") == [(92.5, False), (100, False)]
    assert [grade.maximum for grade in marking.scored] == [100] * 3
    assert not marking.scored[2].pending
    marking.edit_criteria("worth = 3", "worth = 1")
    assert marking.totals() == [(95, False), (100, False)]
    assert marking.totals(design="0") == marking.totals() == [(100, False)] * 2
    assert marking.totals(design="40") == [(90, False), (100, False)]
    marking.edit_criteria('"constructor"', '"short-start"')
    assert marking.totals() == [(100, True)] * 2
    assert "do not count: constructor" in marking.said
    assert "of s01_book: short-start" in marking.said


def test_unfinished_marks_keep_the_tests_score_and_are_listed(marking):
    file = marking.file({"Ann": {"private-state": "poor"}})
    assert marking.totals(file, design="20") == [(100, True)] * 2
    assert "Partly marked, on the page of me: Ann (stage 1)." in marking.said
    assert "Not marked, on the page of me: Bob (stage 1)." in marking.said


def test_marks_without_a_percentage_are_only_comments(marking):
    comments = [{"file": BOOK, "line": line, "text": f"On {line}"} for line in (2, 99)]
    file = marking.file({"Ann": {"private-state": "poor"}}, comments=comments)
    assert marking.totals(file) == [(100, False)] * 2
    assert "comments and no points" in marking.said
    shown = marking.scored[0].stages[0].design.comments
    assert shown == (Comment("", 0, "On 99"), Comment(BOOK, 2, "On 2"))


def test_a_conflict_waits_until_its_page_settles_it(marking):
    first = marking.file({"Ann": GOOD, "Bob": GOOD})
    second = marking.file(
        {"Ann": GOOD | {"constructor": "poor"}, "Bob": GOOD}, "b.json", grader="B"
    )
    assert marking.totals(first, second, design="20") == [(100, True), (100, False)]
    assert "Conflict: Ann (stage 1), constructor: B says poor, me says good." in marking.said
    marking.write_pages()
    [work] = page_data(marking.out, "conflicts")["works"]
    assert (work["label"], list(work["disputes"])) == ("Ann", ["constructor"])
    settled = marking.file({"Ann": {"constructor": "partly"}}, "c.json", grader="conflicts")
    assert marking.totals(settled) == [(97.5, False), (100, False)]


def test_the_later_file_counts_in_any_order_or_from_a_folder(marking):
    old = marking.file({"Ann": GOOD, "Bob": GOOD})
    new = marking.file({"Ann": POOR}, "marks (1).json", saved="2026-11-02T06:30:00-04:00")
    write(old.with_name("other.json"), "[]")
    kept = (marking.out / "design.json").read_bytes()
    for files in (*permutations([old, new]), [old.parent]):
        write(marking.out / "design.json", kept)
        assert marking.totals(*files, design="20") == [(80, False), (100, False)]
    written = (marking.out / "design.json").stat()
    assert marking.totals(old, new, design="20") == [(80, False), (100, False)]
    assert (marking.out / "design.json").stat().st_mtime_ns == written.st_mtime_ns
    cleared = marking.file({"Bob": {}}, "cleared.json", saved="2026-11-03")
    assert marking.totals(cleared) == marking.totals(old) == [(80, False), (100, True)]


def test_marks_count_only_for_the_code_that_they_were_made_on(marking):
    old, new = marking.books["Ann"], "import os\n" + CODE.format(3)
    comments = [{"file": BOOK, "line": 2, "text": "On the old code"}]
    first = marking.file({"Ann": POOR}, comments=comments)
    marking.totals(first, design="20")
    marking.hand_in({"Ann": [old, new]})
    assert marking.totals() == [(100, True)]
    assert "Code has changed since it was marked: Ann (stage 1)." in marking.said
    assert marking.totals(design="0") == [(100, False)]
    assert marking.scored[0].stages[0].design is None

    [work] = marking.turn_to()
    assert (work["earlier"]["levels"], work["earlier"]["comments"]) == (POOR, comments)
    assert "+import os" in work["changes"][work["earlier"]["code"]]["diff"]
    second = marking.file({"Ann": GOOD}, "second.json", saved="2026-11-03")
    assert marking.totals(second, design="20") == [(100, False)]
    marking.hand_in({"Ann": [new, old]})
    assert marking.totals() == [(80, False)]
    assert marking.scored[0].stages[0].design.comments == (Comment(BOOK, 2, "On the old code"),)


def test_any_order_of_marks_and_students_in_any_folder_gives_the_same_grades(marking, tmp_path):
    everyone = {"Ann": [CODE.format(1), CODE.format(5)], "Bob": CODE.format(2), "Di": CODE}
    files = [marking.file({"Ann": POOR, "Bob": POOR}, "1.json")]
    marking.out = tmp_path / "second"
    marking.hand_in(everyone)
    marking.turn_to("a", "A,B")
    files.append(marking.file({"Ann": GOOD, "Di": POOR}, "2.json", saved="2026-11-03"))
    marking.turn_to("b")
    files.append(marking.file({"Ann": POOR, "Di": GOOD}, "3.json", saved="2026-11-04"))
    files.append(marking.file({"Di": GOOD | {"constructor": "poor"}}, "4.json", saved="2026-11-05"))
    marking.totals(*files, design="20")
    expected = [(grade.total, grade.pending) for grade in marking.scored]
    assert not any(pending for _, pending in expected)
    rng = random.Random(0)
    for number in range(12):
        marking.out = tmp_path / f"fresh{number}"
        marking.hand_in({"Ann": everyone["Ann"]})
        marking.totals(*rng.sample(files[:3], rng.randrange(4)), design="20")
        if number % 4 == 0:
            marking.write_pages("B,C")
        marking.hand_in(everyone)
        for file in rng.sample(files, 4) + rng.choices(files, k=2):
            marking.totals(file)
        assert [(grade.total, grade.pending) for grade in marking.scored] == expected


def test_marks_follow_a_student_whose_key_changes_and_not_a_namesake(marking):
    marking.totals(marking.file({"Ann": POOR}), design="20")
    books = {"Ann [1]": marking.books["Ann"], "Ann [2]": CODE}
    marking.hand_in(books, aliases=dict.fromkeys(books, ("Ann",)))
    assert marking.totals() == [(80, False), (100, True)]
    assert "changed" not in marking.said
    marking.hand_in({"Robert": marking.books["Bob"]}, aliases={"Robert": ("Bob",)})
    [before] = [work["student"] for work in marking.page["works"] if work["label"] == "Bob"]
    assert [work["student"] for work in marking.turn_to()] == [before]


def test_every_grader_marks_three_first_and_only_the_students_own_counts(marking):
    assert not marking.page["shared"]
    books = {f"s{n}": CODE.format(n) for n in range(7)}
    marking.hand_in(books, findings={f"s{n}": [finding("x")] * n for n in range(7)})
    files = []
    for grader, levels in (("a", GOOD), ("b", POOR)):
        works = marking.turn_to(grader, "A,B")
        assert sorted(work["label"] for work in works[:3]) == ["s0", "s3", "s6"]
        files.append(marking.file(dict.fromkeys(books, levels), f"{grader}.json"))
    marking.totals(*files, design="20")
    assert not any(grade.pending for grade in marking.scored)
    totals = {grade.student.key: grade.total for grade in marking.scored}
    for work in works[:3]:
        owner = marking.page["shared"][work["student"]]
        assert totals[work["label"]] == {"A": 100, "B": 80}[owner]
    assert "shared work: s3 (stage 1), constructor: A says good, B says poor." in marking.said
    assert "from A: 100% on shared work (stages: 3), and 100% on the rest" in marking.said
    assert "from B: 0% on shared work (stages: 3)" in marking.said

    marking.turn_to("b", "B")
    marking.totals(marking.file(dict.fromkeys(books, POOR), "b.json", saved="2026-11-09"))
    assert [(g.total, g.pending) for g in marking.scored[::3]] == [(80, ())] * 3


def test_version_1_of_a_marks_file_and_of_design_json_open(marking):
    data = json.loads((file := marking.file({"Ann": POOR}, version=1)).read_text("utf-8"))
    del data["shared"]
    write(file, json.dumps(data))
    book = {"version": 1, "class": data["class"], "percents": {"s01_book": 20}, "graders": ["me"]}
    book |= {"shares": {}, "files": [{"name": "marks.json", "data": data}]}
    write(marking.out / "design.json", json.dumps(book))
    assert marking.totals() == marking.totals(file) == [(80, False), (100, True)]
    assert json.loads((marking.out / "design.json").read_bytes()) == book


@pytest.mark.parametrize(
    ("called", "module"),
    [
        ("doejane", "jane_doe_utils"),
        ("doejane", "janedoe"),
        ("doejane", "jane"),
        ("Doe, Jane", "janesutils"),
        ("Doe, Jane", "Jane Doe - extra"),
    ],
)
def test_no_name_shows_through_a_file_and_its_comments_reach_it(marking, called, module):
    path = f"s01_book/{module}.py"
    helper = "class Helper:\n    pass\ndef assist():\n    pass\n"
    book = f"from .{module} import Helper\n{CODE}" if module.isidentifier() else CODE
    attempts = [{BOOK: book, path: ""}, {BOOK: book, path: helper}]
    findings = {"s17": [replace(finding("x", 1), file=f"stages/{path}")]}
    marking.hand_in({"s17": attempts}, findings=findings, aliases={"s17": (called,)})
    [work] = marking.turn_to()
    on_helper = {"line": 2, "text": "Why?"}
    comments = [on_helper | {"file": work["files"][1]["path"]}, on_helper | {"file": path}]
    marking.totals(marking.file({"s17": GOOD}, comments=comments))
    assert marking.scored[0].stages[0].design.comments == (Comment(path, 2, "Why?"),)

    marking.write_pages(names=False)
    [work] = page_data(marking.out, "me")["works"]
    assert "jane" not in json.dumps(work).lower()
    assert [file["title"] for file in work["files"]] == ["book.py", "hidden_1.py"]
    assert work["findings"][0]["file"] == work["files"][1]["path"] == comments[0]["file"]
    assert "Helper" in work["diagram"]


def test_a_stub_or_a_partner_needs_no_mark(marking):
    file = marking.file({"Ann": GOOD})
    stub = "# Bob's\n" + workspace.stubs(marking.course.root)[f"stages/{BOOK}"]
    books = {"Ann": CODE.format(1), "Bob": stub, "Cy": CODE}
    marking.grades = write_class(marking.out, books, score=0)
    marking.grades[2] = replace(marking.grades[2], partner="Ann")
    assert marking.totals(file, design="20") == [(20, False), (0, False)]
    assert "Stages fully marked: 1 of 1." in marking.said


def test_another_assignment_in_the_folder_starts_without_design(marking):
    marking.totals(marking.file({"Ann": GOOD}), design="20")
    assert marking.prepare(stages=slice(1, 2)).apply([]) == ([], [])


def test_a_file_of_which_nothing_fits_is_refused_and_not_kept(marking, tmp_path):
    file = marking.file({"Ann": GOOD})
    for books in ({"Ann": CODE}, {"Di": marking.books["Ann"]}):
        marking.out = tmp_path / "other"
        marking.hand_in(books)
        with pytest.raises(CourseError, match="another class"):
            marking.totals(file, design="20")
        assert not (marking.out / "design.json").exists()


def test_a_bad_file_or_percentage_is_refused_before_grading(marking):
    def refusal(*files, **options):
        with pytest.raises(CourseError) as error:
            marking.prepare(*files, **options)
        return str(error.value)

    assert "newer" in refusal(marking.file({}, version=3))
    assert "other stages" in refusal(marking.file({"Ann": GOOD}), stages=slice(1, 2))
    assert "damaged" in refusal(marking.file({}, saved="today"))
    assert "damaged" in refusal(marking.file({"Ann": {"constructor": 5}}))
    write(path := marking.file({}), '{"version": 1, "mar')
    assert "damaged" in refusal(path.parent)
    with path.open("wb") as file:
        file.truncate(20_000_001)
    assert "20 MB" in refusal(path)
    assert "no file" in refusal(path.with_name("none.json"))
    for typed in ("101", "-5", "nan", "0.2", "a fifth"):
        assert "--design cannot take" in refusal(design=typed)


def test_pages_hold_no_name_and_no_code_can_stop_them(marking, tmp_path):
    books = {
        "Zelda Quist": "# by ZQ, zq@example.org\n" + CODE.format("zelda"),
        "Runs": f"open({str(tmp_path / 'ran')!r}, 'w')\nclass A(A): pass\n",
        "Deep": "x = " + "(" * 500 + ")" * 500,
        "Long": "x = 1\n" * 5000,
        "Many": "".join(f"class C{n}: pass\n" for n in range(70)),
        "Wide": "class A:\n" + "".join(f"    def f{n}(self): pass\n" for n in range(1400)),
        "Open": '"""\0' + "a." * 20_000,
    }
    write_class(marking.out, books)
    marking.write_pages(names=False)
    page = (marking.out / "marking" / "mark-me.html").read_text("utf-8").lower()
    assert not [word for word in ("zelda", "quist", "by zq", "example.org") if word in page]
    notes = str([work["notes"] for work in page_data(marking.out, "me")["works"]])
    assert all(words in notes for words in ("cannot read", "first 3,000 lines"))
    assert notes.count("too large") == 2
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("doejane", "# Jane, lab 3\nimport os\n# Jane again\nclass A: pass"),
        ("doejane", '"""Cards.\n\nJane, lab 3\n"""\nclass A: pass'),
        ("doejane", 'class A:\n    """Made for Jane Doe."""\n    # Author: Jane'),
        ("doejané", "class A:\n    pass  # Jane: ask about this"),
        ("s123", 'class A:\n    """A hand. Name: Jane"""'),
        ("s123", 'x = 1\n__author__ = "Jane"\nprint("jane.doe@example.org")'),
        ("Doe, Jané", "class JaneCard:\n    jane_total = 'JANE'  # ask Jane"),
    ],
)
def test_a_name_is_hidden_and_the_code_keeps_its_lines(name, written):
    shown = Disguise([]).code(written, [name])
    assert "jane" not in shown.lower()
    assert shown.count("\n") == written.count("\n")
    ast.parse(shown)


def test_a_name_is_hidden_without_its_umlaut_or_spaces_around_it():
    shown = Disguise([]).code("x = 1  # mueller\ny = 2  # 李明写的", ["Müller, Zoë", "明, 李"])
    assert shown == "x = 1  # hidden\ny = 2  # hidden写的"


def test_a_design_note_is_shown_without_its_author():
    note = '# JD, lab 3\n"""My design.\n\nName: JD\n\n## Objects\n\nI, Jane, chose a Pile.\n"""\n'
    shown = Disguise([]).code(note, ["Jane Doe"])
    assert "## Objects\n\nI, hidden, chose a Pile." in shown
    assert "JD" not in shown


def test_a_page_hides_a_partner_and_the_name_that_the_gradebook_has(marking):
    books = {"s17": CODE.format("zelda, zq42 and yorick"), "Yorick Vane": None}
    marking.hand_in(books, aliases={"s17": ("Quist, Zelda", "4001", "zq42@example.org")})
    results = json.loads((path := marking.out / "results.json").read_text("utf-8"))
    results["students"][1] |= {"absent": False, "partner": "s17"}
    write(path, json.dumps(results))
    marking.write_pages(names=False)
    [work] = page_data(marking.out, "me")["works"]
    assert "'hidden, hidden0000 and hidden'" in work["files"][0]["text"]


def test_diagrams_drawn_on_several_cores_are_the_same_and_in_order(marking, monkeypatch):
    stage = marking.course.stages[0]
    subjects = [(stage, {BOOK: f"class Book:\n    def f{n}(self): pass\n"}, ()) for n in range(3)]
    alone = drawing.draw_all(marking.course, subjects)
    monkeypatch.setattr(drawing, "cores", lambda: 2)
    monkeypatch.setattr(drawing, "FEWEST_FOR_A_PROCESS", 1)
    monkeypatch.setattr(drawing, "Surroundings", None)  # Only another process can draw now.
    assert drawing.draw_all(marking.course, subjects) == alone
    assert all(f"f{n}()" in svg for n, (svg, _) in enumerate(alone))


def test_only_what_grading_reads_makes_it_run_again(marking):
    stage = marking.course.stages[0]
    toml = stage.suite / "stage.toml"

    def after(path, old, new):
        write(path, path.read_text("utf-8").replace(old, new) if old else new)
        return Cache(load_course(marking.course.root)).name(stage, {}, isolated=True)

    first = after(stage.instructor / "questions.toml", "", "version = 1")
    assert after(stage.instructor / "questions.toml", "", "version = 1 # Edited.") == first
    assert after(toml, "worth = 3", "worth = 5") == first
    assert after(toml, "A public attribute.", "An open field.") == first
    second = after(toml, '"open-state"', '"repetition"')
    assert len({first, second, after(stage.instructor / "helper.py", "", "x = 1")}) == 3


def test_a_stored_review_follows_the_worth_of_today():
    criteria = [Criterion(f"c{n}", "", "", "", n, "open-state") for n in (1, 2)]
    review = Review(tuple(Finding(each.name, BOOK, 1, "", "") for each in criteria))
    stored = StageGrade("s01_book", 100, 100, review=review)
    assert [each.rule for each in reweighed(stored, criteria).review.findings] == ["c2", "c1"]


def test_a_loose_module_is_the_work_of_only_the_stages_that_use_it(marking):
    book, shelf = marking.course.stages[:2]
    loose = {"sizes.py": "from . import units", "units.py": "CM = 1"}
    files = {f"{s.name}/{name}": text for s in (book, shelf) for name, text in loose.items()}
    files |= {BOOK: "", "s01_book/own.py": "", f"{shelf.name}/shelf.py": "from .Sizes import x"}
    assert sorted(code_of(book, files)) == [BOOK, "s01_book/own.py"]
    assert len(code_of(shelf, files)) == 3


def test_a_grader_is_told_why_code_may_look_clean(marking):
    assert [work["notes"] for work in marking.page["works"]] == [[], []]
    results = json.loads((path := marking.out / "results.json").read_text("utf-8"))
    unwritten = {"id": "a", "task": 3, "rule": "A", "status": "todo", "hidden": False}
    results["students"][0]["stages"][0] |= {"review": None, "failures": [unwritten]}
    write(path, json.dumps(results))
    marking.write_pages()
    notes = {work["label"]: work["notes"] for work in page_data(marking.out, "me")["works"]}
    assert notes["Ann"] == [
        "Tasks that are not written, or that need one which is not: 3.",
        "The automatic review did not read this code, so it has no suggestions.",
    ]


def test_hiding_leaves_the_courses_own_words_and_ordinary_comments():
    stub = '"""A king counts ten."""\n'
    written = stub + "KING = max(1, 10)  # Not eleven.\nauthor: str = '# by me'\n"
    assert Disguise([stub]).code(written, ["Max King", "110"]) == written


def test_shares_are_even_keep_findings_together_and_stay_put():
    rng = random.Random(1)
    for size in range(1, 40):
        findings = {f"s{n}": [rng.choice("abcd")] for n in range(size)}
        shares = share_out(findings, "ABC", {})
        assert len({(shares[s], *kinds) for s, kinds in findings.items()}) <= 4 + 2
        findings |= {"late": ["a"], "later": []}
        later = share_out(findings, "ABC", shares)
        assert later.items() >= shares.items()
        for team, made in (("ABC", later), ("ABDE", None), ("B", None)):
            counts = Counter((made or share_out(findings, team, later, rebalance=True)).values())
            assert set(counts) <= set(team)
            assert max(counts.values()) - min(counts[grader] for grader in team) <= 1
        marked = {student for student in later if later[student] == "A"}
        wider = share_out(findings, "ABCD", later, rebalance=True, marked=marked)
        assert {wider[student] for student in marked} == {"A"}


def test_graders_names_are_checked():
    assert read_graders(" ann; 李 ,", ["Ann"]) == ["Ann", "李"]
    for typed in ("", "A,a", "A B,a-b", "..", "Conflicts", "x" * 61):
        with pytest.raises(CourseError, match="--graders"):
            read_graders(typed, [])
