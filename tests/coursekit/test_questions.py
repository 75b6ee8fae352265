"""`course questions`: what it asks, what it refuses to ask, and the pages that it writes."""

import html
import random
import re
import shutil
from collections import Counter
from dataclasses import asdict, replace

import pytest

from coursekit.model import workspace
from coursekit.model.errors import CourseError
from coursekit.model.files import walk, write
from coursekit.model.records import versioned
from coursekit.syntax.nodes import parse
from coursestaff.ledger.folder import read_graded
from coursestaff.ledger.grades import Grade, Student
from coursestaff.questions import proof
from coursestaff.questions.bank import Bank, BankEntry, bank_file, read_bank
from coursestaff.questions.line_edits import removals, small_edits
from coursestaff.questions.question import KINDS, Question, can_share_a_sheet
from coursestaff.questions.sheet import Draft, SubmittedCode
from coursestaff.questions.source import Source
from coursestaff.questions.topic import Topic
from coursestaff.questions.trial import Ending, Seen, read_seen
from coursestaff.questions.values import short_answer
from coursestaff.questions.writer import SheetOptions, make_sheets
from coursestaff.release.contents import Scope, contents
from coursestaff.sandbox import isolation
from coursestaff.sandbox.native import unconfined

from .classroom import FLAGS, isolated
from .harness import Workspace

SHELF = """\
class Shelf:
    '''The secret docstring.'''

    def __init__(self, rng=None, on_take=None):
        self.__pile, self._tell = [], on_take  # The secret comment.
        self.__moves = 100

    def __len__(self):
        return len(self.__pile)

    def add(self, book):
        print("<script>added</script>")
        self.__moves += 10
        self.__pile.append(book)

    def take(self):
        book = self.__pile.pop(0)
        if self._tell is not None:
            self._tell(book)
        return book

    def take_many(self, count):
        return [self.take() for _ in range(count + 1)]

    def unused(self):
        pass
"""
CLASS = {
    "<b>Ana</b>": SHELF,
    "ben": SHELF,
    "broken": "class Shelf(:",
    "asks": SHELF.replace("self.__moves = 100", "input()"),
    "loops": SHELF.replace("self.__moves = 100", "while True: pass"),
    "stub": SHELF.replace("self.__moves = 100", "raise NotImplementedError"),
    "ends": SHELF.replace("self.__moves = 100", "__import__('os')._exit(0)"),
}
NEWER = {
    "quotes": SHELF.replace("self.__moves += 10", 'self.__moves += len(f"{"é" * 9}!")'),
    "method": SHELF.replace("self.__moves += 10", "self.__moves += 10 * (1).is_integer()"),
    "annotation": SHELF.replace("def unused(self):", "def unused(self) -> Shelf:"),
}


def graded_folder(folder, shelves):
    grades = [Grade(Student("away", "away", "away"), (), absent=True)]
    for key, text in shelves.items():
        slug = re.sub(r"\W", "", key)
        write(folder / "sources" / slug / "s02_shelf" / "shelf.py", text)
        grades.append(Grade(Student(key, slug, key), (), files=("s02_shelf/shelf.py",)))
    grades.append(Grade(Student("partner", "partner", "partner"), (), partner="ben"))
    stages = [{"stage": "s01_book"}, {"stage": "s02_shelf"}]
    students = list(map(asdict, grades))
    write(folder / "results.json", versioned({"stages": stages, "students": students}))
    return folder


def ask(tiny, folder, *options):
    done = Workspace(tiny.root).course("questions", folder, *FLAGS, *options)
    assert done.returncode == 0, done.said
    files = walk(folder / "questions")
    return done.said, {path.stem: path.read_text(encoding="utf-8") for path in files}


def draft_of(tiny, topic, shelf, folder, newest=pytest.fail):
    work = SubmittedCode({"s02_shelf/shelf.py": shelf.encode()})
    return Draft(tiny, [topic], workspace.stubs(tiny.root), newest, work, folder, "seed")


def words(page):
    return html.unescape(re.sub(r"<[^>]+>", "", page.partition("<body>")[2]))


def key_for(student, pages):
    sections = map(words, (f"<body>{s}" for s in pages["key"].split('<section class="student">')))
    return next(text for text in sections if text.strip().startswith(student))


@pytest.fixture(scope="module")
def asked(tiny, tmp_path_factory):
    folder = graded_folder(tmp_path_factory.mktemp("graded"), CLASS)
    return (folder, *ask(tiny, folder, "--jobs", 1))


@pytest.fixture(scope="module")
def topic(tiny, tmp_path_factory):
    return Topic.prepare(
        tiny, tiny.stage("2"), tmp_path_factory.mktemp("topic"), unconfined(), seed=1
    )


def test_everyone_with_working_code_gets_a_different_sheet(asked):
    _, said, pages = asked
    assert pages.keys() == {"all", "key", "bAnab", "ben", "partner"}
    assert "Sheets: 3. With every kind of question: 3. Students with no sheet: 6." in said
    assert len({pages[name].partition("<ol>")[2] for name in ("bAnab", "ben", "partner")}) == 3
    assert pages["all"].count('class="sheet"') == 3


def test_each_name_is_in_the_head_that_a_browser_prints_on_every_page(asked):
    heads = re.findall(r"(?s)<thead>.*?<h1>(.*?)</h1>.*?</thead>", asked[2]["all"])
    assert list(map(html.unescape, heads)) == ["<b>Ana</b>", "ben", "partner"]


def test_the_key_has_what_the_students_own_code_does(asked):
    sheet, key = words(asked[2]["ben"]), key_for("ben", asked[2])
    added = int(re.search(r"range\((\d+)\):", sheet)[1])
    assert "what does the field __moves of shelf hold?" in sheet
    assert re.search(rf"hold\?\s+{100 + 10 * added}\n", key)
    assert "line 18 · if self._tell is not None:" in key or "line 19 · self._tell(book)" in key


def test_without_relies_a_change_has_a_value_only_if_the_scenarios_agree(tiny, topic, tmp_path):
    answers = []
    for number, shelf in enumerate([SHELF.replace("count + 1", "count"), SHELF]):
        asker = draft_of(tiny, topic, shelf, tmp_path / str(number)).asker(topic)
        answers += [each.answer for each in asker.candidates("small change")]
    assert answers == ["'Seas'", ""]


def test_a_change_with_no_sure_value_is_still_asked(asked):
    assert "Make take remove the last book." in words(asked[2]["ben"])
    assert "no value is sure" in key_for("ben", asked[2])
    assert "After the change" not in key_for("ben", asked[2])


def test_sheet_and_key_say_what_the_answers_were_run_on(asked):
    for text in (words(asked[2]["ben"]), key_for("ben", asked[2])):
        assert "Answers on stage 2 use the reference for stage 1." in text
        assert "Which line of s02_shelf/shelf.py" in text
        assert not re.search(r"(?<!/)shelf\.py", text)


def test_a_stage_that_was_graded_on_the_students_own_says_so(tiny, topic, tmp_path):
    draft = draft_of(tiny, topic, SHELF, tmp_path)
    book = {"s01_book/book.py": (tiny.stage("1").reference / "book.py").read_bytes()}
    draft.work = SubmittedCode(draft.work.files | book, {"s02_shelf"})
    draft.draw()
    assert draft.sheet().run_on == ("Answers on stage 2 use this student's own stage 1.",)


def test_questions_are_shared_out_as_evenly_as_the_bank_allows(instructor, tmp_path):
    path = "tests/s02_shelf/instructor/questions.toml"
    instructor.edit(path, "remove the last book.", "remove the last book ($taken).")
    course = instructor.load()
    folder = graded_folder(tmp_path, dict.fromkeys(["ana", "ben", "cy"], SHELF))
    graded = read_graded(course, folder)
    options = SheetOptions(course, graded, graded.stages[1:], 1, 1, "none")
    sheets, _ = make_sheets(options, lambda done, total: None)
    same = Counter((q.kind, q.ask, q.calls, q.answer) for s in sheets.values() for q in s.questions)
    largest = {kind: max(n for key, n in same.items() if key[0] == kind) for kind in KINDS}
    assert largest == {"value": 1, "changed line": 1, "rule": 4, "small change": 2}
    assert len({sheet.questions[0].answer for sheet in sheets.values()}) == 4


def test_the_answer_for_a_changed_line_is_what_the_changed_code_gives(asked):
    for student in ("ben", "partner"):
        question = asked[2][student].split("<li>")[2]
        number = int(re.search(r"line (\d+) of", question)[1])
        *new, calls = map(html.unescape, re.findall(r"(?s)<pre>(.*?)</pre>", question))
        lines = SHELF.split("\n")
        lines[number - 1] = re.match(" *", lines[number - 1])[0] + (new or ["pass"])[0]
        names = {"Book": lambda *a: "book", "Genre": type("Genre", (), {"ATLAS": 1})}
        exec("\n".join((*lines, calls)), names)
        answer = eval(calls.split("\n")[-1], names)
        assert re.search(rf"name it\.\s+{answer} · Without", key_for(student, asked[2]))


def test_a_sheet_shows_only_the_code_it_needs_and_text_stays_text(asked):
    page = asked[2]["bAnab"]
    assert "<th>13</th><td>        self.__moves += 10</td>" in page
    assert not re.search("secret|unused|<script>added|<b>Ana", page + asked[2]["key"])
    assert "&lt;script&gt;added" in page


@pytest.mark.parametrize(
    ("student", "reason"),
    [
        ("broken", "on import, it raises SyntaxError"),
        ("asks", "it asks for input"),
        ("loops", "it does not end"),
        ("stub", "parts of it are not written yet"),
        ("ends", "it had to be stopped"),
        ("No work for these stages", "away"),
    ],
)
def test_the_key_says_why_a_student_has_no_sheet(asked, student, reason):
    assert reason in key_for(student, asked[2])


@pytest.mark.long
def test_webassembly_gives_the_same_sheets_and_key(tiny, asked, tmp_path):
    shelves = {name: CLASS[name] for name in ("ben", "broken")}
    folder = graded_folder(tmp_path, shelves)
    done = Workspace(tiny.root).course("questions", folder, "--sandbox", "wasm")
    assert done.returncode == 0, done.said
    pages = {path.stem: path.read_text(encoding="utf-8") for path in walk(folder / "questions")}
    for student in ("ben", "partner"):
        assert pages[student] == asked[2][student]
    for student in ("ben", "partner", "broken"):
        assert key_for(student, pages).split() == key_for(student, asked[2]).split()


@pytest.mark.long
def test_work_for_a_newer_python_gets_a_true_key(tiny, tmp_path):
    pages = ask(tiny, graded_folder(tmp_path, {"ben": SHELF, **NEWER}))[1]
    for student in NEWER:
        added = int(re.search(r"range\((\d+)\):", words(pages[student]))[1])
        assert re.search(rf"hold\?\s+{100 + 10 * added}\n", key_for(student, pages))


def test_with_no_python_new_enough_the_key_says_so(tiny, topic, tmp_path):
    def newest():
        raise CourseError("There is no WebAssembly.")

    old = replace(topic, sandbox=replace(topic.sandbox, python=(3, 11)))
    draft = draft_of(tiny, old, NEWER["annotation"], tmp_path, newest)
    draft.draw()
    sheet = draft.sheet()
    assert sheet.questions == ()
    assert "needs a newer Python" in sheet.notes[0]


def test_newer_syntax_is_listed_as_written_and_never_edited_in_the_wrong_place():
    lines = [
        "def f[T](d: T):",
        '    n = len(f"{d["é"]}") + 1  # Why.',
        "    m = n + 1",
        "    return m",
    ]
    source, ran = Source({"f.py": "\n".join(lines)}), {("f.py", n) for n in range(1, 5)}
    assert list(source.printed.values()) == [line.removesuffix("  # Why.") for line in lines]
    edits = [
        e for e in (*removals(source, ran), *small_edits(source, ran)) if e.can_be_made_in(source)
    ]
    made = {edit.made_in(source)[1].split("\n")[edit.place[1] - 1] for edit in edits}
    assert {"    m = n - 1", "    pass"} <= made
    assert all(parse(edit.made_in(source)[1], newer=True) for edit in edits)
    hashed = Source({"f.py": (line := 'x = f"{d["#"]}"')})
    assert hashed.left_out or hashed.printed == {("f.py", 1): line}


def test_a_stage_with_nothing_to_ask_is_named(asked):
    assert "no tests/s01_book/instructor/questions.toml" in " ".join(asked[1].split())


@pytest.mark.long
def test_a_seed_decides_the_bytes_and_old_sheets_go(tiny, asked, tmp_path):
    folder = shutil.copytree(asked[0], tmp_path / "graded")
    assert ask(tiny, folder, "--jobs", 3)[1] == asked[2]
    graded_folder(folder, {"ben": SHELF})
    write(folder / "questions" / "sheets" / "mine.html", "my notes")
    pages = ask(tiny, folder, "--seed", 2)[1]
    assert pages.keys() == {"all", "key", "ben", "partner", "mine"}
    assert pages["ben"].partition("<ol>")[2] != asked[2]["ben"].partition("<ol>")[2]


@isolated
@pytest.mark.long
def test_student_code_cannot_write_outside_the_sandbox(tiny, tmp_path):
    target = tmp_path / "written"
    text = f"open({str(target)!r}, 'w')\n{SHELF}"
    pages = ask(tiny, graded_folder(tmp_path / "graded", {"ben": text}))[1]
    assert "PermissionError" in key_for("ben", pages)
    assert not target.exists()


def test_it_refuses_as_grading_does(tiny, asked, monkeypatch):
    monkeypatch.setattr(isolation, "why_not", lambda: "this system is not Linux")
    course = Workspace(tiny.root).course
    for arguments, message in [
        ([asked[0], "--sandbox", "native"], "does not work here"),
        ([asked[0], "--stages", 3], "has no grades for stage 3"),
        ([asked[0] / "sources"], "has no results.json"),
    ]:
        done = course("questions", *arguments)
        assert (done.returncode, message in " ".join(done.said.split())) == (2, True)


@pytest.mark.parametrize(
    "value",
    [
        "__import__('random').Random(1).randrange(300, 900)",
        "list({'north', 'south'})[0].upper()",
        "id(self) % 997 + 300",
    ],
)
def test_nothing_that_depends_on_chance_is_asked(tiny, topic, tmp_path, value):
    text = SHELF.replace("self.__moves += 10", f"self.__moves = {value}")
    found = list(draft_of(tiny, topic, text, tmp_path).asker(topic).candidates("value"))
    moves, pile = (next(c for c in found if name in c.ask) for name in ("moves", "pile"))
    assert (moves.is_steady(), pile.is_steady()) == (False, True)


def test_each_trial_starts_with_new_classes(topic, tmp_path):
    write(tmp_path / "shelf.py", "class Shelf:\n    books = []")
    calls = "Shelf.books.append(1)\nlen(Shelf.books)"
    seen = topic.run({"s02_shelf": tmp_path}, [topic.trial(BankEntry(calls=calls))] * 2)
    assert [each.result for each in seen] == ["1", "1"]


def test_a_students_test_is_asked_about_with_a_bug_planted(topic, tmp_path):
    text = "from stages.s01_book.book import *\n\ndef test_days():\n"
    write(tmp_path / "test_mine.py", text + "    assert Book('Maps', Genre.ATLAS).days == 7")
    entry = BankEntry(calls="test_days()", tests="test_mine.py")
    trials = [
        topic.trial(BankEntry(**vars(entry) | {"setup": "Book.days = 8"})),
        topic.trial(entry),
    ]
    seen = topic.run({"s02_shelf": tmp_path}, trials)
    assert [each.result for each in seen] == ["fails at line 4", "passes"]


def test_every_edit_is_python_and_keeps_the_line_numbers():
    text = (
        "def f(é, b):\n    x = 'é' if é < 1 else 2; b += 1\n    if (é\n        and max(b,\n 1)):\n"
    )
    text += "        raise ValueError(\n            f'{b + 1}')\n    return x\n"
    source, ran = Source({"f.py": text}), {("f.py", n) for n in range(1, 9)}
    made = [e.made_in(source)[1] for e in (*removals(source, ran), *small_edits(source, ran))]
    assert text.replace("é < 1", "é <= 1") in made
    assert all(parse(each) and each.count("\n") == 8 and each != text for each in made)


def test_an_edit_to_a_part_of_a_condition_leaves_the_rest():
    source, ran = Source({"f.py": "def f(a, b):\n    return a < b or b"}), {("f.py", 2)}
    edits = (*small_edits(source, ran), *removals(source, ran))
    made = {edit.made_in(source)[1].partition("return ")[2] for edit in edits}
    assert made == {"", "a <= b or b", "a > b or b", "a < b and b", "False or b", "a < b or False"}


def test_a_students_tests_are_called_with_their_own_cases():
    text = "def test_a(): ...\ndef test_b(fixture): ...\n"
    text += "@parametrize('y, x', [(1, 2), (*more, 3), *rest])\ndef test_c(x, y): ..."
    assert list(Source({"t.py": text}).test_calls("t.py")) == ["test_a()", "test_c(y=1, x=2)"]


def test_a_field_that_the_student_only_reads_is_not_theirs():
    assert Source({"f.py": "def f(self, hand):\n    self.own = hand.stake"}).stored == {"own"}


def test_a_listing_has_the_constants_that_its_functions_use():
    text = "A = 1\nB = [A]\nB.append(2)\nC = 3\nclass K:\n    D = 4\n    def f(self):\n"
    text += "        return B, self.D\n    def g(self):\n        return C\n"
    needed = Source({"k.py": text}).needed_for({("k.py", 8)})
    assert sorted(line for _, line in needed) == [1, 2, 3, 5, 6, 7, 8]


@pytest.mark.parametrize(
    ("answer", "fair"),
    [
        (Seen(detail="21"), False),
        (Seen(detail="2"), True),
        (Seen(detail="'king'"), False),
        (Seen(Ending.ERROR, "Full"), False),
        (Seen(Ending.FAILED, "21"), True),
    ],
)
def test_an_answer_is_never_printed_on_the_sheet(tiny, answer, fair):
    code = {("f.py", 2): "if total > 21 or name == 'king': raise Full"}
    question = Question("value", tiny.stages[0], "", "?", "", code=code, giveaway=answer.giveaway)
    assert can_share_a_sheet([question]) is fair


@pytest.mark.parametrize("value", [object(), 1 / 3, 2**40, list(range(9)), {1, 2}, "x" * 60, len])
def test_a_value_that_nobody_could_say_is_no_answer(value):
    assert short_answer(value) == ""


@pytest.mark.parametrize(
    "text", ["", "[]", '{"detail": 5}', '{"ending": "?"}', r'{"detail": "\ud800"}', "[" * 10_000]
)
def test_a_report_that_makes_no_sense_gives_no_answer(text):
    assert read_seen(text).problem


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "only `version = 1`"),
        ("[[scenarios]]", "no setting `scenarios`. Did you mean `scenario`?"),
        ("[[rule]]\nwitout = '1'", "rule 1: there is no setting `witout`. Did you mean `without`?"),
        ("[[rule]]\nwords = 1", "rule 1: set `words` to text"),
        ("[pick]\n'a b' = [1]", "plain names"),
        ("[pick]\nn = [[1]]", "set `n` to a list of numbers or texts"),
        ("[[change]]\nwords = 'W'\ncalls = '1'\nfile = 'a'\nold = 'b'", "change 1: give it"),
        ("[pick]\nn = []", "set `n` to a list of numbers or texts"),
        ("[[scenario]]\ncalls = 'f($n)'", "scenario 1: add a list `n`"),
        ("[[scenario]]\ncalls = 'f('", "not valid Python"),
        ("[[scenario]]\ncalls = 'x = 1'", "end `calls` with an expression"),
        ("[[scenario]]\ncalls = '1'\nrelies = ['x = 1']", "and each of `relies`"),
        ("[[rule]]\nwords = 'A rule.'", "rule 1: give it calls, without, words"),
    ],
)
def test_a_mistake_in_a_stages_file_is_named(instructor, text, message):
    stage = instructor.load().stage("2")
    write(bank_file(stage), text)
    with pytest.raises(CourseError, match=re.escape(message)):
        read_bank(stage)


def test_a_name_has_one_value_in_an_entry():
    bank = Bank(pick={"n": [True, 2.5]})
    [filled] = bank.forms(BankEntry("$n $n2 $$5", "$n"), 1, random.Random(1))
    first, second, money = filled.words.split()
    assert (first == filled.calls, first == second, money) == (True, False, "$5")


def test_docstring_examples_serve_a_stage_with_no_file(instructor):
    example = '"""The title.\n\n>>> book = Book("$A", Genre.ATLAS)\n>>> print(book.title)\nA\n"""'
    instructor.edit("solutions/s01_book/book.py", '"""The title. Read-only."""', example)
    bank = read_bank(instructor.load().stage("1"))
    [entry] = bank.forms(*bank.scenario, 1, random.Random())
    assert entry.calls == 'book = Book("$A", Genre.ATLAS)\nstr(book.title)'


def test_verify_finds_entries_that_do_not_fit_the_reference(instructor):
    path = "tests/s02_shelf/instructor/questions.toml"
    instructor.edit(path, "len(shelf)", "shelf.size").edit(path, '"pop(0)"', '"popleft()"')
    course = instructor.load()
    change, scenario = proof.problems(course, course.stage("2"))
    assert "change 1 needs an `old` that occurs once" in change
    assert "scenario 1 is of no use on the reference: raises AttributeError" in scenario


def test_no_copy_of_the_course_has_the_file(tiny):
    assert not [p for p in contents(tiny, Scope(4, 4, hidden_tests=True)) if "questions.toml" in p]
