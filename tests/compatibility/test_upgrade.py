"""A student's folder, with work and the old tools in it, takes today's release and runs."""

import json
import os
import shutil
import sys
import tomllib

import pytest

from .comparing import assert_kept, files_in
from .driving import GAMES, ROOT, history, homework, read_json, run, write_all

pytestmark = [
    pytest.mark.published,
    pytest.mark.skipif(os.name == "nt", reason="The old .venv is made of links and scripts."),
]
# pip reads this "0" as --no-build-isolation.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}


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


def by_course_update(student, release):
    release_again(release)
    sent = shutil.make_archive(release, "zip", release.parent, release.name)
    run(student / ".venv/bin/course", "update", sent, cwd=student)


@pytest.mark.parametrize("take", [by_git_pull, by_course_update])
def test_a_student_takes_the_new_release_and_goes_on(old, pinned, take, tmp_path):
    pytest.importorskip("pip")
    from .old_venv import lend, make_venv

    student, release, course = old("student"), old("release"), old("course")
    handed_out = files_in(release / "stages").items()
    work = dict(files_in(student / "stages").items() - handed_out)
    make_venv(student)
    take(student, release)

    assert work.items() <= files_in(student / "stages").items()
    assert files_in(student / "src") == files_in(release / "src")
    assert files_in(student / "tests") == files_in(release / "tests")
    assert (student / "pyproject.toml").read_bytes() == (release / "pyproject.toml").read_bytes()
    assert (student / "stages/s12_strategy/table.py").is_file()

    # The programs that are already in .venv, before anything is installed again.
    scripts = student / ".venv/bin"
    write_all(student, homework(course, "s12_*"))
    checked = json.loads(run(scripts / "course", "check", 5, "--json", cwd=student, status=1))
    [before], [now] = read_json(pinned / "printed.json")["check"]["stages"], checked["stages"]
    assert 0 < now["score"] < now["max_score"] == before["max_score"]
    assert "Stage 11" in run(scripts / "pytest", "tests/s11_moves", cwd=student)
    played = [json.loads(line) for line in old("casino.jsonl").read_bytes().splitlines()]
    game = [tmp_path / "mine.jsonl", "--mine", *GAMES["casino"]]
    assert_kept(played, history(*game, cwd=student, program=scripts / "blackjack"))

    # start.py installs again, with the real pip. These links stand for its downloads.
    settings = tomllib.loads((student / "pyproject.toml").read_text(encoding="utf-8"))
    lend(settings["build-system"]["requires"] + settings["project"]["dependencies"], student)
    started = run(sys.executable, "start.py", "course", "check", 12, cwd=student, env=OFFLINE)
    assert "Stage 12" in started
    assert list(student.glob(".venv/lib/*/site-packages/blackjack_course-*/direct_url.json"))
