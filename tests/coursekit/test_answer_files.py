"""What `course verify` reads beside a suite: wrong.toml, bad_designs.toml and causes.py."""

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursestaff.authoring import probing
from coursestaff.authoring.answers import bad_designs, wrong_answers

from .test_labs import built  # noqa: F401

WRONG = '[[wrong]]\nname = "n"\nfile = "book.py"\nold = "class Book:"\nnew = "class B:"\n'
DESIGN = '[[design]]\nname = "n"\ncriteria = ["c"]\n[[design.edit]]\nfile = "x.py"\nnew = "x = 1"\n'
READERS = {"wrong.toml": wrong_answers, "bad_designs.toml": bad_designs}


@pytest.mark.parametrize(
    ("file", "text", "said"),
    [
        ("wrong.toml", WRONG + 'couse = "c"', "wrong 1: there is no .* Did you mean `cause`"),
        ("wrong.toml", WRONG.replace("wrong", "wrongs"), "Did you mean `wrong`"),
        ("wrong.toml", WRONG.replace('name = "n"', ""), "`name` is missing"),
        ("wrong.toml", WRONG.replace("book.py", "../book.py"), "a path inside the folder"),
        ("wrong.toml", WRONG.replace("class Book:", "nowhere"), "must occur once in book.py"),
        ("wrong.toml", WRONG.replace("class B:", "class:"), "not valid Python"),
        ("bad_designs.toml", DESIGN + 'olde = "x"', "edit 1: there is no .* Did you mean `old`"),
        ("bad_designs.toml", DESIGN.replace('["c"]', "[]"), "at least one criterion"),
        ("bad_designs.toml", DESIGN.replace('["c"]', '"c"'), "set `criteria` to a list"),
    ],
)
def test_a_mistake_is_named(instructor, file, text, said):
    stage = instructor.load().stage("1")
    write(stage.instructor / file, text)
    with pytest.raises(CourseError, match=said):
        READERS[file](stage)


def test_an_edit_with_no_old_text_is_a_whole_file(instructor):
    stage = instructor.load().stage("1")
    write(stage.instructor / "bad_designs.toml", DESIGN)
    assert [design.files for design in bad_designs(stage)] == [{"x.py": "x = 1"}]


@pytest.mark.parametrize(("module", "loads"), [("s01_book.book", True), ("s04_desk.desk", False)])
def test_a_labs_causes_import_the_stages_before_it_and_no_others(full, module, loads):
    course = full.load()
    lab = course.stage("extra")
    write(lab.suite / "causes.py", f"import stages.{module}\n")
    files = {path.name: read_text(path) for path in lab.reference.glob("*.py")}
    found = probing.problems(course, lab, [], [probing.Trial("The reference", files)])
    assert ["cannot be loaded" in problem for problem in found] == ([] if loads else [True])
