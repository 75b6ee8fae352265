"""start.py, with a real virtual environment and a mock of the steps that download."""

import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from coursekit.model.files import write

ROOT = Path(__file__).parents[2]
WHERE = "import coursekit.cli, stages; print(ascii([coursekit.cli.__file__, stages.__file__]))"


def load(root):
    """Return the folder's start.py as a module. Its `steps` lists what it has had to do."""
    spec = importlib.util.spec_from_file_location("start", root / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps, start.asked_for, run = [], set(), start.run_quietly

    def run_offline(*command):
        if "-m" not in command:
            return run(*command)
        start.steps.append(command[2])
        if command[2] == "venv":
            venv.create(start.VENV, symlinks=os.name != "nt")
            pip = start.SCRIPTS / f"pip{start.PYTHON.suffix}"
            return pip.write_bytes(b"#!" + os.fsencode(start.PYTHON))
        start.asked_for |= {start.name_of(each) for each in command if isinstance(each, str)}
        # No code page, and not UTF-8 either, can decode all of this.
        return (packages(root) / "_blackjack_course.pth").write_bytes(b"C:\\\xc3\x81\x81\xff")

    start.run_quietly = run_offline
    return start


def packages(root):
    return next(root.glob(".venv/**/site-packages"))


def assert_imports_its_own(root):
    python = load(root).PYTHON
    said = subprocess.check_output([python, "-I", "-c", WHERE], text=True)
    assert said.strip() == ascii(
        [str(root / "src/coursekit/cli.py"), str(root / "stages/__init__.py")]
    )


@pytest.fixture
def root(tmp_path):
    root = tmp_path.resolve() / "José Á" / "course"
    for name in ("src/coursekit/__init__.py", "src/coursekit/cli.py", "stages/__init__.py"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, root)
    shutil.copy(ROOT / "src/course_startup.py", root / "src")
    (root / ".course").mkdir()
    load(root).set_up(["course"])
    return root


def steps_of_next_start(root, *command):
    start = load(root)
    start.set_up(["course", *command])
    return start.steps


def test_a_path_that_is_not_ascii_is_in_no_pth_file(root):
    assert [path.read_bytes().isascii() for path in packages(root).glob("*.pth")] == [True]
    assert_imports_its_own(root)


def test_the_packages_import_when_python_skips_every_pth_file(root):
    for path in packages(root).glob("*.pth"):
        path.unlink()
    assert_imports_its_own(root)


def test_a_tool_that_only_looks_for_a_package_finds_the_real_one(root):
    look = "import importlib.util as u; print(ascii(u.find_spec('coursekit').origin))"
    said = subprocess.check_output([load(root).PYTHON, "-I", "-c", look], text=True)
    assert said.strip() == ascii(str(root / "src/coursekit/__init__.py"))


def test_an_environment_that_works_is_kept(root):
    assert steps_of_next_start(root) == []
    assert steps_of_next_start(root, "site") == ["pip", "pip"]
    assert steps_of_next_start(root, "watch") == ["pip"]
    assert steps_of_next_start(root, "site") == steps_of_next_start(root, "check") == []


def test_a_changed_bound_is_installed_and_a_changed_setting_is_not(root):
    settings = root / "pyproject.toml"
    text = settings.read_text("utf-8")
    for changed, steps in (
        (text.replace("test_seconds = 3", "test_seconds = 4"), []),
        (text.replace('"psutil>=6', '"psutil>=7'), ["pip"]),
        (text, ["pip"]),
    ):
        settings.write_text(changed, "utf-8")
        assert steps_of_next_start(root) == steps


def test_a_conflict_in_the_settings_is_explained(tmp_path):
    shutil.copy(ROOT / "start.py", tmp_path)
    (tmp_path / "pyproject.toml").write_text("<<<<<<< HEAD\n=======\n>>>>>>> main\n", "utf-8")
    command = [sys.executable, tmp_path / "start.py", "course", "build"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, "If Git left a conflict" in done.stderr) == (2, True)


LARGE = {"deno", "libcst", "matplotlib", "mkdocs", "mypy", "openpyxl", "textual", "playwright"}


@pytest.mark.parametrize(
    ("command", "large"),
    [
        ("course check 1", set()),
        ("pytest tests/s01_card", set()),
        ("course check --types", {"mypy"}),
        ("blackjack", {"textual"}),
        ("blackjack simulate --compile --chart=a.png", {"textual", "mypy", "matplotlib"}),
        ("course site", {"deno", "mkdocs"}),
        ("course release ../students", {"libcst"}),
        ("course grade class.zip", {"deno", "libcst", "openpyxl"}),
        ("blackjack simulate --plugin mine.py", {"textual"}),
        ("blackjack simulate --plugin .", {"deno", "openpyxl", "textual"}),
        ("blackjack simulate --plugin=.", {"deno", "openpyxl", "textual"}),
        ("pytest --solutions", LARGE),
        ("pytest tests/s01_card tests/coursekit", LARGE),
    ],
)
def test_a_command_brings_only_the_large_packages_that_it_needs(command, large):
    start = load(ROOT)
    assert set(map(start.name_of, start.requirements_for(command.split()))) & LARGE == large


def test_a_system_with_no_wheel_of_deno_still_gets_the_rest(root):
    start = load(root)
    run = start.run_quietly

    def run_without_deno(*command):
        if any(str(word).startswith("deno") for word in command):
            raise subprocess.CalledProcessError(1, command)
        run(*command)

    start.run_quietly = run_without_deno
    start.set_up(["course", "grade"])
    assert "jinja2" in start.asked_for
    assert steps_of_next_start(root, "grade") == []


def test_every_package_that_waits_for_a_command_is_a_dependency():
    start = load(ROOT)
    assert set(start.ONLY_FOR) <= set(map(start.name_of, start.project()["dependencies"]))


def test_a_command_typed_by_itself_installs_what_it_needs(root, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["course", "watch"])
    monkeypatch.setattr("coursekit.cli.main.main", lambda: "ran")
    start = load(root)
    assert start.launch("course") == "ran"
    assert "watchfiles" in start.asked_for


@pytest.mark.parametrize("take", [shutil.move, shutil.copytree])
def test_a_moved_or_copied_folder_gets_its_own_environment(root, take):
    new = root.with_name("other")
    take(root, new, **({"symlinks": True} if take is shutil.copytree else {}))
    assert steps_of_next_start(new) == ["venv", "pip"]
    assert_imports_its_own(new)
    assert steps_of_next_start(new) == []


def run_with(root, *arguments, cwd):
    """Run the Python of this folder's .venv, as an editor does."""
    command = [load(root).PYTHON, *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("skips_pth", [False, True])
def test_the_originals_python_runs_the_stages_of_a_copy(root, skips_pth):
    write(root / "stages/s01_a/a.py", "WHOSE = 'old'")
    write(root / "stages/s01_a/b.py", "from stages.s01_a.a import WHOSE\nprint(WHOSE)")
    if skips_pth:
        (packages(root) / "_course_folder.pth").unlink()
    new = shutil.copytree(root, root.with_name("copy"), symlinks=True)
    write(new / "stages/s01_a/a.py", "WHOSE = 'new'")
    for folder in (new, new / "stages/s01_a", root, root.parent):
        assert run_with(root, new / "stages/s01_a/b.py", cwd=folder).stdout == "new\n"
    assert run_with(root, "-c", "import b", cwd=new / "stages/s01_a").stdout == "new\n"
    assert run_with(root, root / "stages/s01_a/b.py", cwd=new).stdout == "old\n"


def test_a_command_in_a_copy_imports_from_the_top_of_neither_folder(root):
    write(root / "mine.py", "")
    write(command := load(root).SCRIPTS / "tool", "import mine")
    new = shutil.copytree(root, root.with_name("copy"), symlinks=True)
    assert run_with(root, command, cwd=root).returncode == 0
    assert "No module named 'mine'" in run_with(root, command, cwd=new).stderr


def test_a_copys_command_says_whose_it_is_and_runs_only_inside_the_copy(root, monkeypatch, capsys):
    write(root / ".course/tools/project.toml", (root / "pyproject.toml").read_bytes())
    new = shutil.copytree(root, root.with_name("copy"), symlinks=True)
    monkeypatch.setattr(sys, "argv", [str(load(new).SCRIPTS / "course")])
    monkeypatch.setattr("coursekit.cli.main.main", lambda: "ran")
    for folder, outcome in ((new / "stages", "ran"), (root.parent, 2)):
        monkeypatch.chdir(folder)
        assert load(root).launch("course") == outcome
        assert f"In {new}, run `python start.py course`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "code", "status", "said"),
    [
        ("tests/s10_a/test_a.py", "from .helpers import x", 2, "`course check 10`"),
        ("tests/lab_cafe/helpers.py", "import missing", 2, "`course check cafe`"),
        ("tests/s10_a/test_a.py", "if __name__ == '__main__': print()", 0, ""),
        ("stages/s10_a/a.py", "class A:\n  def f(self): print()", 0, "`course check 10`"),
        ("stages/s10_a/a.py", "if False: import typing", 0, "`course check 10`"),
        ("stages/s10_a/test_mine.py", "def test_a(): ...", 0, "`course check 10`"),
        ("stages/s10_a/a.py", "for n in (1, 2): print(n)", 0, ""),
        ("stages/s10_a/a.py", "x = 1 / 0", 1, ""),
        ("stages/s10_a/a.py", "def (", 1, ""),
    ],
)
def test_the_run_button_says_what_to_do_if_it_could_show_nothing(root, path, code, status, said):
    (root / "stages" / path.split("/")[1]).mkdir()
    write(root / path, code)
    done = run_with(root, Path(path).name, cwd=(root / path).parent)
    assert (done.returncode, "course check" in done.stderr) == (status, bool(said))
    assert said in done.stderr


def test_the_run_button_is_answered_on_every_graded_test_file():
    from course_startup import only_defines

    files = [*ROOT.glob("tests/s[0-9][0-9]_*/test_*.py"), *ROOT.glob("tests/lab_*/test_*.py")]
    assert files
    assert [path for path in files if not only_defines(str(path))] == []


def test_an_environment_whose_python_is_gone_is_made_again(root):
    load(root).PYTHON.unlink()
    assert steps_of_next_start(root) == ["venv", "pip"]
    assert_imports_its_own(root)


def test_a_step_is_silent_and_keeps_its_words_for_a_failure(capfd):
    spec = importlib.util.spec_from_file_location("start", ROOT / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))
    with pytest.raises(subprocess.CalledProcessError) as failure:
        start.run_quietly(sys.executable, "-c", "raise SystemExit('no network')")
    assert (failure.value.output.strip(), *capfd.readouterr()) == (b"no network", "", "")
