"""No message that can reach the workbench sends a student to a terminal."""

import ast
import re
from pathlib import Path

import grimp
import pytest

from coursekit.browser.buttons import for_page, lines_for_page
from coursekit.feedback.commands import Command, Prose, Tool
from coursekit.feedback.report import Line
from coursekit.model.course import load_course

ROOT = Path(__file__).resolve().parents[2]
COMMAND = re.compile(r"`(course|pytest|python3?|pip|git|mypy|blackjack) [^`]*`|`--\w|`pytest`")


def strings(path):
    """Every string in a file but the docstrings, with 1 for each value in an f-string."""
    nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.JoinedStr):
            skipped.update(node.values)
            yield "".join(p.value if isinstance(p, ast.Constant) else "1" for p in node.values)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in skipped:
            yield node.value


def messages():
    """The text of all that the site's Python imports, and of the suites, demos and hints."""
    graph = grimp.build_graph("coursekit", cache_dir=None)
    entries = {*graph.find_children("coursekit.browser"), *graph.find_children("coursekit.testing")}
    # Only a terminal's pytest loads the plugin's session.
    entries -= {"coursekit.plugin.hooks"}
    modules = entries.union(*map(graph.find_upstream_modules, entries))
    files = [ROOT / "src" / f"{name.replace('.', '/')}.py" for name in modules]
    for stage in load_course(ROOT).assignments:
        files += [*stage.suite.rglob("*.py"), *stage.work.glob("__main__.py")]
        yield from ((stage.name, hint) for task in stage.tasks for hint in task.hints)
    for path in files:
        # course.py's commands are for finding a course's folder, and the site has only one.
        if path.is_file() and path.name not in ("buttons.py", "course.py"):
            yield from ((path.name, text) for text in strings(path))


def test_every_command_in_a_message_has_its_button():
    naming = [(place, text) for place, text in messages() if COMMAND.search(text)]
    reports = {"report.py", "explain.py", "review.py", "hints.py"}
    assert not reports & dict(naming).keys(), "A report holds a Command, and not its text."
    assert "workspace.py" in dict(naming), "The search no longer finds the messages."
    left = [(place, text) for place, text in naming if COMMAND.search(for_page(Prose(text)))]
    assert left == [], "Give each of these commands its words in coursekit/browser/buttons.py."


def test_the_pages_own_messages_name_no_command():
    scripts = (ROOT / "docs/assets/js/workbench").glob("*.js")
    code = "".join(re.sub(r"(//|/?\*).*", "", path.read_text("utf-8")) for path in scripts)
    assert "Press Check" in code
    assert not COMMAND.search(code)


@pytest.mark.parametrize(
    ("terminal", "page"),
    [
        ("Edit it, or run `course hint 3`.", "Edit it, or press Hint."),
        ("Done. `course demo 3` shows it.", "Done. The Run demo button shows it."),
        ("And `course explain 3` shows why.", "And the Explain button shows why."),
        ("Run `course check 2` first.", "Press Check in stage 2 first."),
        ("Or `course borrow 1`.", 'Or "Borrow this stage" in stage 1.'),
        ("So run `course reset s10_split --given`.", "So press Reset stage in stage 10."),
        ("[cut; `pytest -s` shows it all]", "[cut; the Run button shows it all]"),
        ("See docs/stages/s03_hand.md.", 'See the "Read the assignment" link.'),
        ("Run `course diagram 3 --out d.html`.", "Press Diagram."),
        ("Run `course review capstone`.", "Press Review in the capstone lab."),
        ("Run `git restore stages/a.py`.", "Reload this page."),
        ("See docs/stages/lab_a.md.", 'See the "Read the assignment" link in the a lab.'),
        ("Of course check `course` and `hint`.", "Of course check `course` and `hint`."),
    ],
)
def test_a_command_becomes_a_button(terminal, page):
    assert for_page(Prose(terminal), stage="3") == page


def test_the_terminal_and_the_page_each_word_a_line():
    line = Line(
        ("Done. ", Command(Tool.DEMO, "3"), " shows it, or ", Command(Tool.HINT, "2", True))
    )
    assert line.text == "Done. `course demo 3` shows it, or run `course hint 2`"
    assert (
        for_page(line.words, "3") == "Done. The Run demo button shows it, or press Hint in stage 2"
    )


def test_plain_text_is_left_alone_and_points_stay_apart_from_their_title():
    line = Line("On `course check 3`", "bold", "   to do  ", "stages/a.py:1")
    assert lines_for_page([line]) == [("On `course check 3`", "bold", "to do", "stages/a.py:1")]
