"""Every name and flag that a release offered is still there, and takes the same calls."""

import json
import sys
import tomllib

import pytest

from .comparing import assert_kept
from .driving import HERE, ROOT, read_json, run

# No page showed these. CHANGELOG.md says where they are.
WITHDRAWN = ("coursekit.files", "coursekit.running")
WITHDRAWN += tuple(f"coursekit.testing.{name}" for name in ("accidents", "guard", "plugin"))


def today(*part):
    return json.loads(run(sys.executable, HERE / "surface.py", *part, cwd=ROOT))


def takes_the_same_calls(before, now):
    if before is None or now is None:
        return before is None
    kept, added = now[: len(before)], now[len(before) :]
    return (
        [each[:2] for each in kept] == [each[:2] for each in before]
        and all(was[2] or not each[2] for was, each in zip(before, kept, strict=True))
        and not any(required for _, _, required in added)
    )


def broken(before, now):
    return [n for n in before if n not in now or not takes_the_same_calls(before[n], now[n])]


def test_what_suites_and_pages_import_from_the_tools(pinned):
    offered = read_json(pinned / "tools.json").items()
    kept = {name: taken for name, taken in offered if not name.startswith(WITHDRAWN)}
    assert broken(kept, today("tools")) == []


@pytest.mark.published
def test_the_public_classes_of_the_stages(pinned):
    assert broken(read_json(pinned / "stages.json"), today("stages", "--imported")) == []


def test_commands_and_flags(pinned):
    before, now = read_json(pinned / "flags.json"), today("flags")
    assert [(line, flag) for line in before for flag in before[line] if flag not in now[line]] == []


def test_entry_points(archived):
    before = tomllib.loads(archived["course/pyproject.toml"].decode())["project"]
    now = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert_kept(before["scripts"], now["scripts"])
