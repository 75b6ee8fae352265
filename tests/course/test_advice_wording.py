"""Causes describe the student's code, and nothing uses a word before the page that teaches it."""

import ast
import re
from pathlib import Path

import pytest

from coursekit.feedback.causes.of_the_stage import is_named
from coursekit.model.course import load_course
from coursekit.model.outline import rules

pytestmark = pytest.mark.published

ROOT = Path(__file__).parents[2]
COURSE = load_course(ROOT)
TERMS = (
    r"class(es)?\b",
    r"methods?\b",
    r"propert(y|ies)\b",
    r"self\b",
    r"parent\b",
    r"subclass",
    r"super\(",
    r"abstract",
    r"inherit",
    r"decorator",
    r"class ?method",
    r"dataclass",
    r"iterator",
    r"closure",
)
# The general advice that may use a term which the warm-up lacks, by what it has seen in the code.
HAS_SEEN = {
    "a class": {
        *("on_definition", "_too_few", "_one_too_many", "_unknown_name", "_missing_attribute"),
        *("local_for_attribute", "stored_under_another_name", "helper_never_called"),
        *("not_set_at_start", "flag_never_cleared", "_unused_parameter", "missing_self"),
        *("stored_on_the_class", "changes_another_object", "_bare_attribute"),
        *("method_not_called", "missing_property", "getter_for_property"),
    },
    "a property": {"_bare_setter", "_not_callable", "_read_only", "_recursion"},
    "a parent, or an error class": {"_BY_SIGN", "wrong_parent", "class_for_object"},
}


def terms_in(text):
    return {term for term in TERMS if re.search(rf"\b{term}", text, re.IGNORECASE)}


def taught_by(stage):
    pages = (each.page.read_text(encoding="utf-8") for each in (*COURSE.before(stage), stage))
    return terms_in("\n".join(pages))


def causes_of(stage):
    path = stage.suite / "causes.py"
    tree = ast.parse(path.read_text(encoding="utf-8") if path.is_file() else "")
    return [ast.get_docstring(node) for node in tree.body if getattr(node, "decorator_list", ())]


def sentences_in(node):
    """Return the strings under a node that have a space in them, but for its docstrings."""
    nodes = list(ast.walk(node))
    docstrings = {each.value for each in nodes if isinstance(each, ast.Expr)}
    values = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
    return [value for value in values if isinstance(value, str) and " " in value]


@pytest.mark.parametrize("stage", COURSE.assignments, ids=lambda stage: stage.name)
class TestEachStage:
    def test_a_cause_is_about_the_students_code(self, stage):
        assert [text for text in causes_of(stage) if not text.startswith("Your ")] == []

    def test_no_word_comes_before_its_page(self, stage):
        texts = causes_of(stage)
        for task in stage.tasks:
            texts += [*task.hints, *task.test_hints.values()]
        for path in stage.suite.glob("test_*.py"):
            texts += sentences_in(ast.parse(path.read_text(encoding="utf-8")))
        taught = taught_by(stage)
        assert [(early, text) for text in texts if (early := terms_in(text) - taught)] == []

    def test_a_hint_for_a_test_names_a_visible_test_of_its_task(self, stage):
        visible = [rule for rule in rules(stage) if not rule.hidden]
        assert not [
            name
            for task in stage.tasks
            for name in task.test_hints
            if not any(rule.task == task.number and is_named(rule.id, name) for rule in visible)
        ]


def test_general_advice_uses_a_late_word_only_of_what_it_has_seen():
    folder = ROOT / "src/coursekit/feedback"
    files = [folder / f"{name}.py" for name in ("advice", "messages", "explainer", "report")]
    taught = taught_by(COURSE.assignments[0])
    using = {
        getattr(node, "name", None) or ast.unparse(node).partition(" ")[0]
        for path in (*files, *folder.glob("causes/*.py"))
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if terms_in(" ".join(sentences_in(node))) - taught
    }
    patterns = {"_METHOD_SHOWN", "_CLASS_SHOWN", "on_error"}  # These match Python's own words.
    assert using - patterns == set().union(*HAS_SEEN.values())
