"""The generated parts of the site: signatures, hints, rubrics, API pages and the menu."""

import ast
import html
import json
import re
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence

from coursekit.model.course import Stage, Task
from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.outline import named_nodes
from coursestaff.authoring.diagrams import class_diagram, linked

_LINKS = "_links"
_SKIPPED = "**Not graded.** In this course the stage is handed out finished, for you to read."
_GIVEN = (
    '\n\n!!! info "This stage is given"\n\n'
    "    In this course it is handed out finished, and is not graded. Read the page and the code."
)
_HEADING = re.compile(r"(?m)^# (?:(Stage \d+|Lab): )?.*")
_SITE_NAME = re.compile(r"(?m)^site_name:.*")
_MENU_ENTRY = re.compile(r"\s*- .*?: (\S+\.md)\s*")
_STAGE_ENTRY = re.compile(r"(\s*)- .*: (\S+/)(?:s\d\d|lab)_\w+\.md\s*")


def snippets(
    stage: Stage, files: Mapping[str, str], classes: Mapping[str, ast.ClassDef], *, skipped: bool
) -> str:
    """Return the sections that a stage's page includes. `classes` are those met so far."""
    sections = {"rubric": _SKIPPED if skipped else _rubric(stage)}
    criteria = stage.criteria
    sections |= {
        "design": _design(stage, criteria),
        "design-rubric": _design_rubric(stage, criteria),
    }
    for key, names in stage.diagrams.items():
        if key.endswith(_LINKS) and key.removesuffix(_LINKS) in stage.diagrams:
            continue
        for name in set(names) - classes.keys():
            raise CourseError(f"A diagram of {stage.name} names {name}, which no stage so far has.")
        links = stage.diagrams.get(key + _LINKS, [])
        for name in {name for link in links for name in linked(link)} - set(names):
            raise CourseError(f"`{key}{_LINKS}` of {stage.name} names {name}. Add it to `{key}`.")
        sections[f"diagram-{key}"] = class_diagram(names, classes, links)
    for task in stage.tasks:
        sections[f"task-{task.number}"] = _SKIPPED if skipped else _task(stage, task, files)
        sections[f"hints-{task.number}"] = "\n\n".join(
            f'??? tip "Hint {number}"\n\n{textwrap.indent(hint.strip(), "    ")}'
            for number, hint in enumerate(task.hints, 1)
        )
    return "\n".join(
        f"<!-- --8<-- [start:{key}] -->\n{text}\n<!-- --8<-- [end:{key}] -->\n"
        for key, text in sections.items()
    )


def headed(page: str, stage: Stage, *, skipped: bool) -> str:
    """Bring the top of a stage's page up to date. A heading of another form is the author's own."""

    def top(found: re.Match[str]) -> str:
        return (f"# {stage.heading}" if found[1] else found[0]) + _GIVEN * skipped

    return _HEADING.sub(top, page.replace(_GIVEN, ""), count=1)


def named(config: str, title: str) -> str:
    """Give mkdocs.yml the course's title. The theme would read it as HTML."""
    name = json.dumps(html.escape(title, quote=False), ensure_ascii=False)
    return _SITE_NAME.sub(lambda _: f"site_name: {name}", config)


def _rubric(stage: Stage) -> str:
    rows = [f"| {t.number}. {t.title} | {t.points} | {t.hidden_points} |" for t in stage.tasks]
    hidden = sum(task.hidden_points for task in stage.tasks)
    total = f"| **Total** | **{stage.points}** | **{hidden}** |"
    return "\n".join(
        ["| Task | Points | Of those, from hidden tests |", "|---|--:|--:|", *rows, total]
    )


def _design(stage: Stage, criteria: Sequence[Criterion]) -> str:
    """List the criteria for the stage's own page."""
    items = [
        f"- {c.good} ([Why](#{c.section}){'' if c.check else '; judge this yourself'})"
        for c in criteria
    ]
    command = f"`course review {stage.key}` comments on your code. In a good design:"
    opening = command if any(c.check for c in criteria) else "In a good design:"
    return "\n".join([f"Tests cannot see design. {opening}", "", *items]) if criteria else ""


def _design_rubric(stage: Stage, criteria: Sequence[Criterion]) -> str:
    """Tabulate the criteria for the stage's page in the instructor's guide."""
    rows = [
        [
            f"[{c.name}](../../stages/{stage.name}.md#{c.section})",
            c.good,
            c.poor,
            str(c.worth),
            "`course review`" if c.check else "A person",
        ]
        for c in criteria
    ]
    head = ["| Criterion | Good | Needs a comment | Worth | Judged by |", "|---|---|---|--:|---|"]
    cells = ([" ".join(cell.split()).replace("|", "&#124;") for cell in row] for row in rows)
    return "\n".join([*head, *(f"| {' | '.join(row)} |" for row in cells)]) if criteria else ""


def _task(stage: Stage, task: Task, files: Mapping[str, str]) -> str:
    places, lines = [], []
    for file in (name for name in stage.exercises if name.endswith(".py")):
        for name, node in named_nodes(ast.parse(files[file])):
            if name not in (*task.writes, *task.designs):
                continue
            places.append(f"`stages/{stage.name}/{file}`")
            owner = name.rpartition(".")[0]
            if owner and f"class {owner}:" not in lines:
                lines.append(f"class {owner}:")
            if isinstance(node, ast.ClassDef):
                lines.append(f"class {name}: ...  # yours to design")
                continue
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            head = files[file].split("\n")[first - 1 : node.body[0].lineno - 1]
            lines.append("\n".join(head) + " ...")
    text = f"**{task.points} points**"
    if not lines:
        return text
    return "\n".join([f"{text} · {', '.join(dict.fromkeys(places))}", "", "```py", *lines, "```"])


def api_page(stage: Stage, files: Mapping[str, str]) -> str:
    """Return the page that lists a stage's stubs and given files."""
    modules = [name for name in files if name.endswith(".py") and not name.startswith("__")]
    modules.sort(key=lambda name: name not in stage.exercises)
    lines = [
        f"# {stage.heading}",
        f"What the files in `stages/{stage.name}/` promise. "
        f"The [assignment](../stages/{stage.name}.md) explains them.",
    ]
    for name in modules:
        lines += [f"## {name}", f"::: stages.{stage.name}.{name[:-3].replace('/', '.')}"]
    return "\n\n".join(lines) + "\n"


def stage_table(stages: Sequence[Stage], skip: Collection[str]) -> str:
    """Return the home page's list of stages."""
    rows = [
        f"| {'Lab' if s.is_lab else s.number} "
        f"| [{s.title}](stages/{s.name}.md){' (given)' * (s.name in skip)} | {s.teaches} |"
        for s in stages
    ]
    return "\n".join(["| Stage | You build | You learn |", "|--:|---|---|", *rows]) + "\n"


def _menu_title(stage: Stage) -> str:
    return stage.heading if stage.is_lab else f"{stage.number}. {stage.title}"


def menu(config: str, stages: Sequence[Stage], exists: Callable[[str], bool]) -> str:
    """Bring mkdocs.yml's `nav` up to date: every run of stage pages lists all that exist."""
    before, marker, nav = config.partition("\nnav:\n")
    lines: list[str] = []
    listed: set[str] = set()
    for line in nav.splitlines():
        if run := _STAGE_ENTRY.fullmatch(line):
            indent, folder = run.groups()
            if folder not in listed:
                pages = ((stage, f"{folder}{stage.name}.md") for stage in stages)
                lines += [f"{indent}- {_menu_title(s)!r}: {p}" for s, p in pages if exists(p)]
            listed.add(folder)
        elif not (entry := _MENU_ENTRY.fullmatch(line)) or exists(entry[1]):
            lines.append(line)

    def depth(line: str) -> int:
        return len(line) - len(line.lstrip())

    kept: list[str] = []
    for line in reversed(lines):
        if not line.endswith(":") or not depth(line) or (kept and depth(kept[0]) > depth(line)):
            kept.insert(0, line)
    return before + marker + "".join(f"{line}\n" for line in kept)
