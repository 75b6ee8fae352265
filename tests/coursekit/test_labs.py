"""A lab is built like a stage, has a name for a number, and counts only when it is asked for."""

import shutil

import pytest

from coursekit.model.files import write

from .harness import Workspace

START = '"""A shelf that lost its code."""\n# TODO Task 1: bring it back\nclass Shelf: ...\n'


@pytest.fixture(scope="module")
def built(tiny, tmp_path_factory):
    """The tiny course, with stage 2 copied as a lab that starts as given code."""
    root = shutil.copytree(tiny.root, tmp_path_factory.mktemp("lab") / "full")
    for part in ("solutions", "tests", "docs/stages"):
        for path in [p for p in root.glob(f"{part}/s02_shelf*/**/*") if p.is_file()]:
            target = path.relative_to(root).as_posix().replace("s02_shelf", "lab_extra")
            if "__pycache__" not in target:
                text = path.read_text("utf-8").replace("s02_shelf", "lab_extra")
                text = text.replace(".shelf import", ".rack import").replace("shelf.py", "rack.py")
                write(root / target.replace("/shelf.py", "/rack.py"), text)
    settings = root / "tests/lab_extra/stage.toml"
    write(settings, f"follows = 1\n{settings.read_text('utf-8')}")
    write(root / "tests/lab_extra/instructor/start/rack.py", START)
    assert Workspace(root).course("build").returncode == 0
    return root


def test_a_lab_is_optional_until_it_is_begun(full):
    assert full.read("rack.py") == START
    said = full.solve(1).course().said
    assert "optional: `course check extra`" in said
    assert "course check 2" in said.splitlines()[-1]
    assert [each["stage"] for each in full.solve("extra").scores()] == ["s01_book", "lab_extra"]
    assert full.scores("extra")[0]["score"] == 100
    assert (
        "course hint extra" in full.edit("rack.py", "pop(0)", "pop()").course("check", "extra").said
    )


def test_a_lab_goes_out_with_its_stage_and_its_answer_when_it_is_named(full, tmp_path):
    out = tmp_path / "students"
    full.course("release", out, "--through", 1, "--solutions-through", 1, "--yes")
    assert (out / "stages/lab_extra/rack.py").read_text("utf-8") == START
    assert [path.name for path in out.glob("solutions/*/")] == ["s01_book"]
    said = full.course("release", out, "--through", 1, "--solutions-through", "extra", "--yes").said
    assert "the reference up to the extra lab" in said
    full.course("release", out, "--through", 2)
    assert sorted(path.name for path in out.glob("solutions/*/")) == ["lab_extra", "s01_book"]


def test_a_lab_is_graded_only_when_asked_for(full):
    full.solve(1, "extra").hand_in("a", book=full.read("book.py"), rack=full.read("rack.py"))
    assert full.grade("--stages", "1-2")["a"]["total"] == "100"
    row = full.grade("--stages", "1,extra")["a"]
    assert (row["lab_extra"], row["total"]) == ("100", "200")


def test_a_new_stage_takes_the_next_number(full):
    assert "solutions/s05_fines/fines.py" in full.course("new-stage", "fines").said
