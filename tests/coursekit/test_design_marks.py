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
from coursestaff.policy.kept import Policy, save_policy
from coursestaff.policy.roster import ListedStudent

from .marked_class import BOOK, add_criteria, page_data, write_class

CODE = "class Book:\n    def show(self):\n        return {!r}\n"
GOOD = {"private-state": "good", "constructor": "good"}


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

    def file(self, levels, name="marks.json", comments=(), **changes):
        marks = [
            {key: work[key] for key in ("student", "stage", "code")}
            | {"levels": levels[work["label"]], "comments": list(comments)}
            for work in self.page["works"]
            if work["label"] in levels
        ]
        head = {key: self.page[key] for key in ("format", "version", "class", "grader")}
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
    poor = {"Ann": dict.fromkeys(GOOD, "poor")}
    new = marking.file(poor, "marks (1).json", saved="2026-11-02T06:30:00-04:00")
    write(old.with_name("other.json"), "[]")
    kept = (marking.out / "design.json").read_bytes()
    for files in (*permutations([old, new]), [old.parent]):
        write(marking.out / "design.json", kept)
        assert marking.totals(*files, design="20") == [(80, False), (100, True)]
        assert "marks (1).json lacks marks" in marking.said
    assert marking.totals(old) == [(80, False), (100, True)]


def test_changed_code_is_reported_and_a_stub_or_a_partner_needs_no_mark(marking):
    file = marking.file({"Ann": GOOD})
    stub = "# Bob's\n" + workspace.stubs(marking.course.root)[f"stages/{BOOK}"]
    books = {"Ann": CODE.format(3), "Bob": stub, "Cy": CODE}
    marking.grades = write_class(marking.out, books, score=0)
    marking.grades[2] = replace(marking.grades[2], partner="Ann")
    assert marking.totals(file, design="20") == [(20, False), (0, False)]
    assert "Stages fully marked: 1 of 1." in marking.said
    assert "Code has changed since it was marked: Ann (stage 1)." in marking.said


def test_another_assignment_in_the_folder_starts_without_design(marking):
    marking.totals(marking.file({"Ann": GOOD}), design="20")
    assert marking.prepare(stages=slice(1, 2)).apply([]) == ([], [])


def test_a_bad_file_or_percentage_is_refused_before_grading(marking):
    def refusal(*files, **options):
        with pytest.raises(CourseError) as error:
            marking.prepare(*files, **options)
        return str(error.value)

    assert "newer" in refusal(marking.file({}, version=2))
    assert "another class" in refusal(marking.file({}, **{"class": "0" * 16}))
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
    write_class(marking.out, books)
    results = json.loads((path := marking.out / "results.json").read_text("utf-8"))
    results["students"][1] |= {"absent": False, "partner": "s17"}
    write(path, json.dumps(results))
    listed = ListedStudent("Quist, Zelda", ("4001", "zq42@example.org"), submission="s17")
    save_policy(marking.out / "policy.json", Policy(gradebook=[listed]), ["s01_book"])
    marking.write_pages(names=False)
    [work] = page_data(marking.out, "me")["works"]
    assert "'hidden, hidden0000 and hidden'" in work["files"][0]["text"]


def test_diagrams_drawn_on_several_cores_are_the_same_and_in_order(marking, monkeypatch):
    stage = marking.course.stages[0]
    subjects = [(stage, {BOOK: f"class Book:\n    def f{n}(self): pass\n"}) for n in range(3)]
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
        return Cache(marking.out, load_course(marking.course.root), isolated=True).path(stage, {})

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
