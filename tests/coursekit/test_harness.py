"""Commands that run in this process leave the outer pytest run as it was."""

import os
import sys
from pathlib import Path
from types import ModuleType


def test_a_demo_leaves_no_stage_finder_or_setting_behind(space, monkeypatch):
    monkeypatch.setitem(sys.modules, "stages.outer", ModuleType("stages.outer"))

    def state():
        stages = {name: each for name, each in sys.modules.items() if name.startswith("stages")}
        return stages, list(sys.meta_path), Path.cwd(), dict(os.environ), sys.stdout

    before = state()
    assert "Rivers" in space.course("demo", 1, "--solutions", env={"COURSE_NO_FORK": "1"}).said
    assert state() == before
