"""Git, with none of this machine's settings."""

import os
import shutil
import subprocess

import pytest


def git(folder, *arguments, status=0):
    program = shutil.which("git") or pytest.skip("This test needs Git.")
    who = ["-c", "user.name=Example", "-c", "user.email=example@example.invalid"]
    plain = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    done = subprocess.run([program, *who, *arguments], cwd=folder, env=plain, capture_output=True)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.decode()


def commit(folder):
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message", "Save")
