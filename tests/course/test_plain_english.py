"""What a student reads has none of the idioms that stop a reader of another first language."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INSTEAD = {
    r"mend(s|ed|ing)?": "fix",
    r"(?<!square )(?<!angle )brackets?": "parentheses, braces or square brackets",
    r"(mis)?spelt": "spelled",
    r"afresh": "again",
    r"cure[sd]?": "fix",
    r"welded": "can only be used with",
    r"(r[au]ns?|running) dry": "is empty",
    r"(way|control|go|goes|it) round": "around, or reversed",
    r"(not hear|never heard) of": "refuses, or knows nothing of",
    r"tops out": "shows at most",
    r"pigeonholes?": "box",
    r"fiddly": "detailed",
    r"(is|was|a) broke": "has no money",
    r"sees? to (it|that|the rest)": "does",
    r"trips? over": "fails because of",
    r"wipes? the slate": "starts again",
    r"stalls": "a plainer example",
    r"as much again": "twice",
    r"(a|the) till": "cash register",
    r"doctest:": "an example that needs no directive",
}
READ_BY_STUDENTS = {
    "pages": ["docs/*.md", "docs/stages/*.md"],
    "hints": ["tests/*/stage.toml"],
    "questions": ["tests/*/practice.toml", "tests/*/instructor/exam.toml"],
    "suites": ["tests/s[0-9]*/*.py", "tests/s[0-9]*/hunting/*.py", "tests/lab_*/*.py"],
    "tools": ["src/coursekit/**/*.py", "src/coursekit/**/*.html"],
}


def wording(path):
    """Return a file's text or, for Python, the strings in it that are not docstrings."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return text
    nodes = list(ast.walk(ast.parse(text)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return " | ".join(value for value in constants if isinstance(value, str))


def idioms_in(text):
    text = " ".join(text.lower().split())
    return [
        f"{found[0]!r}: write {plain!r}"
        for idiom, plain in INSTEAD.items()
        for found in re.finditer(rf"\b(?:{idiom})(?!\w)", text)
    ]


@pytest.mark.published
@pytest.mark.parametrize("kind", READ_BY_STUDENTS)
def test_a_student_reads_no_listed_idiom(kind):
    paths = [path for pattern in READ_BY_STUDENTS[kind] for path in ROOT.glob(pattern)]
    assert paths
    found = [
        f"{path.relative_to(ROOT)}: {idiom}" for path in paths for idiom in idioms_in(wording(path))
    ]
    assert not found, "\n".join(found)


def test_an_idiom_is_found_across_lines_but_not_inside_a_word():
    assert len(idioms_in("Mend it when it runs\n  dry.")) == 2
    assert not idioms_in("We recommend square\nbrackets for a secure round.")
