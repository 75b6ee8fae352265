"""`course exam`, on the tiny course with a few made-up generators."""

import html
import io
import re
import shutil
import tomllib
import zipfile
from collections import Counter
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import write
from coursekit.practice.generators import staff_file
from coursekit.site import contents as site
from coursestaff.exams.choosing import Pool, points
from coursestaff.exams.exam import Request, make_exam
from coursestaff.exams.pages import pages
from coursestaff.exams.quizzes import canvas_zip, moodle_xml
from coursestaff.ledger.out_folder import read_folder
from coursestaff.release.contents import Scope, contents

from .harness import Workspace

SECRET = "only the staff know"
AWKWARD = 'class A:\n    def __init__(self):\n\n        self.s = "<b>$$x$$ & `y` \\\\n ]]> *z*"\n'
PICK = "pick.n = [11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29]"
PRINTS = f"""kind = "prints"
code = '''{AWKWARD}print($n)'''
why = "{SECRET}"
mistake = [
    {{ belief = "it is second", truth = "No.", edits = [["print($n)", "print($n2)"]] }},
    {{ belief = "it is third", truth = "No.", edits = [["print($n)", "print($n3)"]] }},
    {{ belief = "it is fourth", truth = "No.", edits = [["print($n)", "print($n4)"]] }},
]
pick.n = {list(range(10, 100))}"""
ORDER = f"""kind = "order"
lines = ["a = $n", "b = $n2", "print(a - b)"]
why = "{SECRET}"
mistake = [{{ belief = "it adds", truth = "No.", edits = [["a - b", "a + b"]] }}]
{PICK}"""
WRITE = f"""kind = "write"
words = "Write `f`, which gives $n and $n2."
answer = "def f(): return $n, $n2  # {SECRET}"
calls = "print(f())"
rubric = ["It is a function.", "It returns.", "The numbers are right."]
{PICK}"""


def bank(**kinds):
    return "".join(
        f'[[question]]\nname = "{name}"\nidea = "{name}"\n{text}\n' for name, text in kinds.items()
    )


@pytest.fixture(scope="module")
def course(tiny, tmp_path_factory):
    """Stages 1 and 2 have 17 points each for staff, and 3 for students."""
    found = load_course(shutil.copytree(tiny.root, tmp_path_factory.mktemp("exam") / "course"))
    for stage in found.stages[:2]:
        write(staff_file(stage), bank(one=PRINTS, two=PRINTS, sort=ORDER, code=WRITE))
        write(stage.practice, bank(known=PRINTS.replace(SECRET, "anyone knows")))
    write(found.root / "docs/instructor/slides/s01_book.md", "<!-- vote 1/one -->")
    return found


@pytest.fixture(scope="module")
def exam(course):
    return make_exam(course, Request(course.stages[:2], 26, 4, 1))


@pytest.fixture
def run(course, tmp_path):
    def command(*more, out=tmp_path / "out", seeded=("--seed", 1)):
        return Workspace(course.root).course("exam", "--minutes", 11, "--out", out, *seeded, *more)

    return command


@pytest.mark.parametrize("seed", range(8))
def test_the_points_are_exact_and_spread_and_the_staffs_come_first(course, seed):
    pool = Pool(course, course.stages, seed)
    for minutes in (6, 11, 20, 26, 34, 37, 40):
        chosen = pool.choose(minutes)
        assert sum(map(points, chosen)) == minutes
        assert len({each.id for each in chosen}) == len(chosen)
        assert sum(not each.for_staff for each in chosen) == {37: 1, 40: 2}.get(minutes, 0)
    assert Counter(each.stage.key for each in pool.choose(12)) == {"1": 2, "2": 2}
    assert "1/one" not in [each.id for each in pool.choose(12)]


def test_versions_differ_and_their_letters_neither_match_nor_run(exam):
    for question in exam.questions:
        assert len(set(question.on_paper)) == 4
        assert question.variants[0] not in question.on_paper  # A lecture's vote shows that one.
    columns = [
        "".join(v.answers[0] if v.letters_wanted == 1 else "-" for v in column)
        for column in zip(*(question.on_paper for question in exam.questions), strict=True)
    ]
    assert not any(re.search(r"(\w)\1\1", column) for column in columns)
    pairs = [
        a == b for x, y in combinations(columns, 2) for a, b in zip(x, y, strict=True) if a != "-"
    ]
    assert sum(pairs) / len(pairs) < 1 / 4


def test_a_swap_or_another_version_changes_nothing_else(course):
    request = Request(course.stages[:2], 14, 2, 1)
    first, *rest = make_exam(course, request).questions
    taken = [first.entry.id]
    for swaps in (["1"], ["1", "1"], ["1=2/known"]):
        new, *same = make_exam(course, replace(request, swaps=swaps)).questions
        assert (new.points, same) == (first.points, rest)
        taken.append(new.entry.id)
    assert (len(set(taken)), taken[-1]) == (4, "2/known")
    more = make_exam(course, replace(request, versions=3)).questions
    assert [each.on_paper[:2] for each in more] == [each.on_paper for each in (first, *rest)]


def test_a_version_is_the_same_whichever_answers_are_right(exam):
    def otherwise(variant):
        choices = tuple(replace(choice, why="") for choice in variant.choices)
        answers = ("Z" * variant.letters_wanted,) if variant.answers else ()
        model = re.sub(".", "?", variant.model)
        return replace(variant, why="", choices=choices, answers=answers, model=model)

    questions = [replace(q, on_paper=list(map(otherwise, q.on_paper))) for q in exam.questions]
    real, other = pages(exam), pages(replace(exam, questions=questions))
    assert [name for name in real if real[name] != other[name]] == ["key.html"]
    assert SECRET not in real["version-1.html"]


def test_the_key_has_every_order_and_rubrics_that_add_up(exam):
    key = pages(exam)["key.html"]
    order = next(q for q in exam.questions if q.entry.generator.kind == "order").on_paper[0]
    assert "<b>{}</b> or <b>{}</b>".format(*order.answers) in key
    assert re.findall(r"<b>([0-9.]+) points:</b>", key)[:3] == ["3", "2.5", "2.5"]
    assert "--stages 1,2 --minutes 26 --seed 1 --versions 4 --out DIR" in key
    assert "You may think that it is second." in key


def test_the_key_shows_what_was_asked_with_its_rubric_before_the_blueprint(exam):
    marking = pages(exam)["key.html"].partition("<h2>Blueprint")[0]
    written = [v for question in exam.questions for v in question.on_paper if v.model]
    asked = re.findall(r"which gives (\d+) and (\d+)\..*?return \1, \2", marking, re.DOTALL)
    assert len(asked) == len(written) > 0


def test_the_paper_explains_only_the_kinds_that_it_has(exam):
    paper = pages(exam)["version-1.html"]
    assert "only if the whole order is right" in paper
    assert "replaces a line" not in paper


def check_item(variant, text, right):
    """`right` has the text of the right choice, or all that may be typed."""
    for part in variant.parts:
        assert part.style == "words" or f"<code>{part.text}</code>" in html.unescape(text)
    if variant.letters_wanted == 1:
        assert [re.sub("<.*?>", "", each) for each in right] == [variant.answer_text]
    else:
        assert {re.sub("[-, ]", "", each) for each in right} == set(variant.answers)
        assert {", ".join(order) for order in variant.answers} <= set(right)


def test_canvas_has_a_group_for_each_question_with_its_code_and_answers(exam):
    with zipfile.ZipFile(io.BytesIO(canvas_zip(exam))) as archive:
        manifest, _, quiz = map(archive.read, archive.namelist())
        assert {each.date_time[0] for each in archive.infolist()} == {1980}
    assert b"dateTime" not in manifest
    groups = ElementTree.fromstring(quiz).findall(".//{*}section/{*}section")
    for question, group in zip(exam.questions, groups, strict=True):
        assert group.findtext(".//{*}selection_number") == "1"
        assert group.findtext(".//{*}points_per_item") == str(question.points)
        for variant, item in zip(question.variants, group.findall("{*}item"), strict=True):
            labels = item.findall(".//{*}response_label")
            texts = {each.get("ident"): each.findtext(".//{*}mattext") for each in labels}
            scoring = item.findall(".//{*}setvar/..//{*}varequal")
            right = [texts.get(each.text, each.text) for each in scoring]
            check_item(variant, item.findtext(".//{*}mattext"), right)
            assert SECRET in item.findtext("{*}itemfeedback//{*}mattext")


def test_moodle_has_a_category_for_each_question_with_its_code_and_answers(exam):
    found = iter(ElementTree.fromstring(moodle_xml(exam)))
    types = {"prints": "multichoice", "order": "shortanswer", "write": "essay"}
    for number, question in enumerate(exam.questions, 1):
        assert f"/Question {number:02} (" in next(found).findtext("category/text")
        for variant, item in zip(question.variants, found, strict=False):
            assert item.get("type") == types[question.entry.generator.kind]
            right = [each.text for each in item.findall("answer[@fraction='100']/text")]
            check_item(variant, item.findtext("questiontext/text"), right)
            wrong = item.findall("answer[@fraction='0']/feedback/text")
            assert all("You may think" in each.text for each in wrong)
            assert SECRET in item.findtext(
                f"{'graderinfo' if variant.model else 'generalfeedback'}/text"
            )
    assert next(found, None) is None


def test_another_process_writes_the_same_bytes(course, run, tmp_path):
    run()
    other = tmp_path / "other"
    Workspace(course.root).course_process("exam", "--minutes", 11, "--seed", 1, "--out", other)
    assert len(read_folder(other)) == 8
    assert read_folder(other) == read_folder(tmp_path / "out")


def test_without_a_seed_each_folder_has_its_own_exam_and_keeps_it(run, tmp_path):
    run(seeded=())
    first = read_folder(tmp_path / "out")
    run(seeded=())
    run(out=tmp_path / "other", seeded=())
    assert read_folder(tmp_path / "out") == first != read_folder(tmp_path / "other")


def test_only_its_own_unedited_files_are_replaced_or_removed(run, tmp_path):
    out = tmp_path / "out"
    write(out / "key.html", "mine")
    assert "is not from `course exam`" in run().said
    (out / "key.html").rename(out / "version-9.html")
    run()
    assert run("--versions", 1).returncode == 0
    assert sorted(path.stem for path in out.glob("version-*")) == ["version-1", "version-9"]
    write(out / "scores.csv", "student,points\nAda,9\n")
    before = read_folder(out)
    assert "scores.csv has been edited" in run("--versions", 1, "--swap", 1).said
    assert read_folder(out) == before
    assert run("--versions", 2).returncode == 0
    after = read_folder(out)
    assert "version-2.html" in after
    assert all(after[name] == before[name] for name in ("scores.csv", "version-1.html"))


def test_an_edited_generator_does_not_replace_the_key_of_earlier_papers(course, tmp_path):
    edited = load_course(shutil.copytree(course.root, tmp_path / "course"))
    command = ("exam", "--minutes", 11, "--seed", 1, "--out", tmp_path / "out")
    assert Workspace(edited.root).course(*command).returncode == 0
    before = read_folder(tmp_path / "out")
    for file in map(staff_file, edited.stages[:2]):
        write(file, file.read_text(encoding="utf-8").replace("Write `f`", "Now write `f`"))
    assert "The course has changed" in Workspace(edited.root).course(*command, "--versions", 5).said
    assert read_folder(tmp_path / "out") == before


def test_a_forgotten_option_changes_nothing_and_the_command_is_shown(run, tmp_path):
    run()
    assert run("--swap", 1).returncode == 0
    before = read_folder(tmp_path / "out")
    for options in ("--versions 5", "--swap 2", "--swap 1 --stages 1", "--swap 1 --seed 2"):
        assert "--minutes 11 --seed 1 --swap 1 --versions 4" in run(*options.split()).said
    assert read_folder(tmp_path / "out") == before
    assert run("--swap", 1, "--swap", 2, "--versions", 5).returncode == 0


def test_the_sheet_lists_a_terms_students_and_the_term_reads_it(course, run, tmp_path):
    write(tmp_path / "term.toml", "[assignments.week1]\nstages = 1\n")
    roster = "student,id,assignment,extension\nSam,1,,\nSam,2,,\n=Cy,3,,\n1,,week1,2\n"
    write(tmp_path / "roster.csv", roster)
    table = run().said.partition("\n\n")[2]
    assert tomllib.loads(table)["assignments"]["exam"]["scores"] == "out/scores.csv"
    write(tmp_path / "term.toml", f"[assignments.week1]\nstages = 1\n{table}")
    assert "term.toml reads it" in run().said
    shutil.rmtree(tmp_path / "out")
    assert "`out_of = 8`" in run("--minutes", 8).said
    staff, sheet = Workspace(course.root), tmp_path / "out/scores.csv"
    assert "exam is in no total yet" in staff.course("term", tmp_path).said
    text = sheet.read_text("utf-8")
    assert "'=Cy" in text
    write(sheet, text.replace('"2","",""', "2,1,11").replace('"3","",""', "3,2,5.5"))
    assert "Students: 3." in staff.course("term", tmp_path).said
    totals = (tmp_path / "totals.csv").read_text("utf-8").splitlines()[1:]
    assert sorted(float(line.rpartition(",")[2]) for line in totals) == [0, 50, 100]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--minutes 7", "--minutes 6."),
        ("--minutes 99", "--minutes 40."),
        ("--stages 3", "no question generators"),
        ("--swap 3", "from 1 to 2"),
        ("--swap 1=2/code", "name a spare generator of 3 points: "),
        ("--stages 1 --swap 2", "no other generator of 8 points"),
        ("--roster none.csv", "Cannot read none.csv"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, tmp_path, options, message):
    done = run(*options.split())
    assert (done.returncode, message in done.said) == (2, True), done.said
    assert not (tmp_path / "out").exists()


def test_no_exam_is_written_where_students_would_get_it(course, run, space, tmp_path):
    write(tmp_path / "site/.course-site.json", "{}")
    for folder in (course.root / "docs", course.root / "tests", space.root, tmp_path / "site"):
        assert "goes out to students" in run(out=folder / "a/b").said
        assert not (folder / "a").exists()
    assert "is a student's copy" in space.course("exam", "--out", tmp_path / "out").said


def test_no_release_and_no_site_has_the_staffs_generators(course, monkeypatch):
    """The widest release is that of `course init`, and the widest site is `--with-answers`."""
    monkeypatch.setattr(site, "libraries", dict)
    monkeypatch.setattr(site, "tool_sources", lambda course: {})
    monkeypatch.setattr(site, "with_bytecode", lambda files: files)
    fresh = site.handed_out(course)
    built = site.page_sources(course, fresh, with_answers=True)
    for name, data in site.runtime_files(course, fresh, with_answers=True).items():
        built[name] = data
        if name.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                built |= {each: archive.read(each) for each in archive.namelist()}
    for files in (contents(course, Scope(4, 4, hidden_tests=True)), built):
        assert "tests/s01_book/practice.toml" in files
        leaks = [n for n, data in files.items() if "exam.toml" in n or SECRET.encode() in data]
        assert leaks == []
