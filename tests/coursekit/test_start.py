"""start.py, with a real virtual environment and a mock of the steps that download."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest

from coursestaff.release.requirements import without_large_packages

ROOT = Path(__file__).parents[2]
WHERE = "import coursekit.cli, stages; print(ascii([coursekit.cli.__file__, stages.__file__]))"


def load(root):
    """Return the folder's start.py as a module. Its `steps` lists what it has had to do."""
    spec = importlib.util.spec_from_file_location("start", root / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.steps, run = [], start.run_quietly

    def run_offline(*command):
        if "-m" not in command:
            return run(*command)
        start.steps.append(command[2])
        if command[2] == "venv":
            venv.create(start.VENV, symlinks=os.name != "nt")
            pip = start.SCRIPTS / f"pip{start.PYTHON.suffix}"
            return pip.write_bytes(b"#!" + os.fsencode(start.PYTHON))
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
    load(root).install("")
    return root


def steps_of_next_start(root, extras=""):
    start = load(root)
    start.install(extras)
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
    assert steps_of_next_start(root, "[docs]") == ["pip"]


@pytest.mark.parametrize("take", [shutil.move, shutil.copytree])
def test_a_moved_or_copied_folder_gets_its_own_environment(root, take):
    new = root.with_name("other")
    take(root, new, **({"symlinks": True} if take is shutil.copytree else {}))
    assert steps_of_next_start(new) == ["venv", "pip"]
    assert_imports_its_own(new)
    assert steps_of_next_start(new) == []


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


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_release_leaves_libcst_and_matplotlib_to_the_instructor_extra(root, ending):
    full = (ROOT / "pyproject.toml").read_text("utf-8").encode().replace(b"\n", ending)
    assert load(root).extras_for(["course", "build"]) == ""
    (root / "pyproject.toml").write_bytes(without_large_packages(full))
    wanted = tomllib.loads(full.decode())["project"]
    large = ("libcst", "matplotlib")
    wanted["dependencies"] = [name for name in wanted["dependencies"] if not name.startswith(large)]
    assert load(root).project() == wanted
    for package in large:
        assert any(package in name for name in wanted["optional-dependencies"]["instructor"])
    assert load(root).extras_for(["course", "build"]) == "[instructor]"


def test_a_release_with_every_reference_gives_its_site_without_libcst(space):
    program = (
        "import sys; sys.modules['libcst'] = None\n"
        "from coursekit.model.course import current_course\n"
        "from coursestaff.release import site, site_contents\n"
        "print(*site_contents.handed_out(current_course()))\n"
        "from coursekit.cli.main import main; sys.argv[1:] = ['build']; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=space.root, capture_output=True, text=True, check=False
    )
    assert "/book.py" in done.stdout
    assert (done.returncode, "needs LibCST" in done.stderr) == (2, True)
