"""What `course site` writes, and what it leaves alone. None of this needs a browser."""

import io
import zipfile
from pathlib import Path

import pytest

from coursekit.model.course import load_course
from coursekit.model.errors import CourseError
from coursekit.site import build as site
from coursekit.site import bytecode, contents, npm, packages
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def course(tmp_path):
    release(load_course(ROOT), tmp_path / "release", Scope(1))
    return load_course(tmp_path / "release")


def test_every_assignment_links_to_its_stage_in_the_workbench():
    for stage in load_course(ROOT).stages:
        assert f"(../workbench.md?stage={stage.name})" in stage.page.read_text(encoding="utf-8")


def test_a_folder_that_is_not_an_earlier_build_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    with pytest.raises(CourseError, match="neither empty nor an earlier build"):
        site.build(load_course(ROOT), tmp_path)
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["mine"]


def test_a_rebuild_gives_the_pages_and_keeps_other_files(course, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SITE_URL", "https://example.org/cs102")
    (out := tmp_path / "out").mkdir()
    (out / site.RECORD).write_text('{"version": 1, "files": ["old.html"]}', encoding="utf-8")
    (out / "old.html").touch()
    (out / "CNAME").touch()
    (course.stages[0].work / "card.py").write_text("class MyAnswer: 'Mine.'", encoding="utf-8")

    site.build(course, out)
    assert (out / "CNAME").exists()
    assert not (out / "old.html").exists()
    assert '"/cs102/assets/css/site.css"' in (out / "404.html").read_text(encoding="utf-8")
    api = (out / "reference/s01_card/index.html").read_text(encoding="utf-8")
    assert "card.Card" in api
    assert "MyAnswer" not in api
    assert "<blockquote>" not in api, "A docstring's example should be shown as code."


def test_a_failed_download_leaves_the_earlier_build_whole(course, tmp_path, monkeypatch):
    def offline():
        raise npm.Unavailable("No network.")

    monkeypatch.setattr(site, "_pages", dict)
    monkeypatch.setattr(packages, "vendor_files", offline)
    (out := tmp_path / "out").mkdir()
    (out / site.RECORD).write_text('{"version": 1, "files": ["old.html"]}', encoding="utf-8")
    (out / "old.html").touch()
    with pytest.raises(CourseError, match="No network"):
        site.build(course, out)
    assert {path.name for path in out.iterdir()} == {site.RECORD, "old.html"}


def test_nobodys_work_goes_to_the_browser(course):
    for name in ("card.py", "notes.py", "ranks.py"):
        (course.stages[0].work / name).write_text("class MyAnswer: ...", encoding="utf-8")
    files = contents.runtime_files(course, contents.handed_out(course))
    archive = zipfile.ZipFile(io.BytesIO(next(d for p, d in files.items() if "/course-" in p)))
    assert b"TODO" in archive.read("stages/s01_card/card.py")
    shipped = [files["vendor/stages.json"], *map(archive.read, archive.namelist())]
    assert not any(b"MyAnswer" in content for content in shipped)


def test_pyodide_is_given_only_the_tools_and_compiles_them_once(monkeypatch):
    course, given, compiled = load_course(ROOT), [], bytecode._compiled
    monkeypatch.setattr(bytecode, "_compiled", lambda each: given.append(each) or compiled(each))
    contents.runtime_files(course, contents.handed_out(course), with_answers=True)
    [archives] = given
    assert {path.split("/")[1] for path in archives["course"]} == {"coursekit", "casino"}

    def unavailable(*arguments):
        raise npm.Unavailable("Asked to compile.")

    monkeypatch.setattr(npm, "run_deno", unavailable)
    assert "_pytest/main.pyc" in bytecode.with_bytecode(archives)["pytest"]
    archives["course"]["src/coursekit/loader.py"] += b"# Changed."
    with pytest.raises(npm.Unavailable, match="Asked to compile"):
        bytecode.with_bytecode(archives)
