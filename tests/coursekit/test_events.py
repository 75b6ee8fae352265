"""Events cross from a process that ran student code, so nothing malformed may pass for one."""

import json
from typing import get_args

import pytest

from coursekit.feedback.replay.recording import Box, Frame, Recording, Step
from coursekit.model.criteria import Finding, Review
from coursekit.model.scoring import CaseResult
from coursekit.run import events

RESULT = CaseResult("a", "failed", "Half a character: \ud800", load_error="syntax")
RECORDING = Recording(
    [Step("return", (0,), (0,), 0)],
    [Frame(1, "student", "Door.open", "door.py", 3, (("self", 0), ("key", "7")), False)],
    [Box(0, "object", "Door", (("is_open", "True"),), 1)],
    {"door.py": "class Door: ..."},
)
SAMPLES = [
    events.SetUpFailed("Why."),
    events.Began(),
    events.Collected(("a", "b"), "", "Hello"),
    events.CaseStarted("a"),
    events.CaseEnded(RESULT, (("stages.a", 3), ("stages.b", 1))),
    events.Diagnosed(RESULT),
    events.Finished(recording=RECORDING),
    events.Finished(review=Review((Finding("size", "a.py", 1, "Long.", "a.md"),), ("Good.",))),
    events.Finished("how"),
    events.Finished(),
]
PASSED = {"id": "a", "status": "passed"}


def test_every_event_comes_back_as_it_was_sent():
    assert set(map(type, SAMPLES)) == set(get_args(events.Event))
    assert [events.decode(json.loads(json.dumps(events.encode(e)))) for e in SAMPLES] == SAMPLES


@pytest.mark.parametrize(
    "data",
    [
        *(None, 3, "event", [], ["event"], {}, {"event": "Won"}, {"event": []}),
        {"event": "Finished", "more": 1},
        {"event": "CaseStarted"},
        {"event": "CaseStarted", "id": 3},
        {"event": "Collected", "cases": "ab", "error": "", "printed": ""},
        {"event": "Diagnosed", "result": {**PASSED, "status": "excellent"}},
        {"event": "Diagnosed", "result": {**PASSED, "message": None}},
        {"event": "Diagnosed", "result": {**PASSED, "points": "100"}},
        *(
            {"event": "CaseEnded", "result": PASSED, "loops": loops}
            for loops in ("", {}, [["a"]], [["a", "1"]], [["a", float("inf")]], [{"a": 1}])
        ),
        *(
            {"event": "Finished", "recording": {"steps": [step]}}
            for step in (3, "call", ["call"], ["call", [], [], None], ["jump", [], [], 0])
        ),
        {"event": "Finished", "recording": {"files": {"a": 3}}},
        {"event": "Finished", "review": {"findings": [{}]}},
    ],
    ids=str,
)
def test_anything_else_is_a_value_error(data):
    with pytest.raises(ValueError, match=r"\w"):
        events.decode(data)
