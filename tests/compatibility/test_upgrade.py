"""A student's folder, with work and the old tools in it, takes today's release and runs."""

import json
import os
import runpy
import shutil
import sys
from functools import partial

import pytest

from .comparing import assert_kept, files_in
from .driving import GAMES, ROOT, history, homework, read_json, run, write_all

pytestmark = [
    pytest.mark.published,
    pytest.mark.skipif(os.name == "nt", reason="The old .venv is made of links and scripts."),
]
OFFLINE = {"PIP_NO_INDEX": "1"}


def git(folder, *arguments):
    program = shutil.which("git") or pytest.skip("This test needs Git.")
    who = ["-c", "user.name=Example", "-c", "user.email=example@example.invalid"]
    plain = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    run(program, *who, *arguments, cwd=folder, env=plain)


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Save")


def release_again(release):
    run("course", "release", release, "--through", 12, cwd=ROOT)


def by_git_pull(student, release):
    git(release, "init", "--initial-branch", "main")
    commit(release)
    shutil.copytree(release / ".git", student / ".git")
    commit(student)
    release_again(release)
    commit(release)
    git(student, "pull", "--no-rebase", "--no-edit", release, "main")
    return run(sys.executable, "start.py", "course", cwd=student, env=OFFLINE)


def by_the_releases_start(student, release):
    release_again(release)
    before = files_in(student / "stages")
    run(student / ".venv/bin/course", "update", release, cwd=student, status=2)
    assert files_in(student / "stages") == before
    return run(sys.executable, release / "start.py", "update", cwd=student, env=OFFLINE)


@pytest.mark.parametrize(
    "take", [pytest.param(by_git_pull, marks=pytest.mark.long), by_the_releases_start]
)
def test_a_student_takes_the_new_release_and_goes_on(old, pinned, take, tmp_path):
    from .old_venv import lend, make_venv

    student, release, course = old("student"), old("release"), old("course")
    handed_out = files_in(release / "stages").items()
    work = dict(files_in(student / "stages").items() - handed_out)
    make_venv(student)
    # start.py installs with the real pip. These links stand for its downloads.
    start = runpy.run_path(str(ROOT / "start.py"))
    lend(start["requirements_for"](["blackjack"]), student)
    assert "Stage 5" in take(student, release)

    assert work.items() <= files_in(student / "stages").items()
    assert not files_in(student / "src")
    assert files_in(student / "tests") == files_in(release / "tests")
    assert (student / "pyproject.toml").read_bytes() == (release / "pyproject.toml").read_bytes()

    typed = partial(run, cwd=student, env=OFFLINE)
    scripts = student / ".venv/bin"
    write_all(student, homework(course, "s12_*"))
    checked = json.loads(typed(scripts / "course", "check", 5, "--json", status=1))
    [before], [now] = read_json(pinned / "printed.json")["check"]["stages"], checked["stages"]
    assert 0 < now["score"] < now["max_score"] == before["max_score"]
    assert "Stage 11" in typed(scripts / "pytest", "tests/s11_moves")
    played = [json.loads(line) for line in old("casino.jsonl").read_bytes().splitlines()]
    game = [tmp_path / "mine.jsonl", "--mine", *GAMES["casino"]]
    assert_kept(played, history(*game, cwd=student, program=scripts / "blackjack", env=OFFLINE))

    # From here on, `course update` hands over to the release's tools.
    (student / "tests/s01_card/test_card.py").unlink()
    assert "1 files" in typed(scripts / "course", "update", release)
