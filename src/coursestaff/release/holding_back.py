"""Takes every word of a lab's change request out of a release."""

import ast
import re
from dataclasses import replace

import tomlkit

from coursekit.feedback.causes.of_the_stage import is_named
from coursekit.model.course import Course, Stage
from coursekit.model.files import decode, read_text
from coursekit.model.outline import rules
from coursekit.model.records import read_toml
from coursekit.review.cost import costs_file

_HARMLESS = ("title", "points", "hidden_points", "part")


def held(stage: Stage) -> Stage:
    """Return a stage as the generated parts of such a release should show it."""
    first = [page for page in stage.pages if page != stage.change_page and page.is_file()]
    drawn = set(re.findall(r":diagram-([\w-]+)", "\n".join(map(read_text, first))))
    return replace(
        stage,
        tasks=tuple(replace(task, held_back=task.part == 2) for task in stage.tasks),
        diagrams={k: v for k, v in stage.diagrams.items() if k.removesuffix("_links") in drawn},
    )


def without_the_change(course: Course, stage: Stage, files: dict[str, bytes]) -> dict[str, bytes]:
    """Return a release's files without the second part of a `held` stage."""
    gone = {
        course.show_path(path)
        for path in (stage.change_page, *stage.change_tests, stage.twins, costs_file(stage))
    }
    reference = f"{course.show_path(stage.reference)}/"  # It has the change made.
    kept = {p: data for p, data in files.items() if p not in gone and not p.startswith(reference)}
    link = re.compile(rf"\[([^][]*)\]\([^)]*\b{re.escape(stage.change_page.name)}[^)]*\)".encode())
    kept |= {path: link.sub(rb"\1", data) for path, data in kept.items() if path.endswith(".md")}
    kept[f"tests/{stage.name}/stage.toml"] = _settings(stage).encode("utf-8")
    if (causes := f"tests/{stage.name}/causes.py") in kept:
        kept[causes] = _causes(stage, decode(kept[causes])).encode("utf-8")
    return kept


def _settings(stage: Stage) -> str:
    """Write stage.toml afresh, as even a comment in it may tell of the change."""
    settings = read_toml(stage.suite / "stage.toml")
    settings["diagrams"] = dict(stage.diagrams)
    settings["task"] = [
        {key: table[key] for key in _HARMLESS if key in table} | {"held_back": True}
        if task.held_back
        else table
        for task, table in zip(stage.tasks, settings["task"], strict=True)
    ]
    return tomlkit.dumps(settings)


def _causes(stage: Stage, source: str) -> str:
    """Cut out each cause that names no test of the first part."""
    first = [r.id for r in rules(stage) if not (r.hidden or stage.tasks[r.task - 1].held_back)]
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        match node:
            case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("cause"), tests) as top, *_]):
                patterns = [str(each.value) for each in tests if isinstance(each, ast.Constant)]
                if patterns and not any(is_named(rule, p) for rule in first for p in patterns):
                    del lines[top.lineno - 1 : node.end_lineno]
    return "\n".join(lines)
