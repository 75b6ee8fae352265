"""The generated parts of the site: signatures, hints, rubrics, API pages and the menu."""

import ast
import html
import re
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path, PurePosixPath

from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

from coursekit.model.course import Stage, Task
from coursekit.model.criteria import Criterion
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text
from coursekit.model.outline import required
from coursekit.model.settings import STAGE_NAME
from coursekit.site.menu import edited, page_of, sections, without_missing
from coursekit.syntax.index import Module
from coursestaff.authoring.diagrams import class_diagram, linked

_LINKS = "_links"
_SKIPPED = "**Not graded.** In this course the stage is handed out finished, for you to read."
_GIVEN = (
    '\n\n!!! info "This stage is given"\n\n'
    "    In this course it is handed out finished, and is not graded. Read the page and the code."
)
_HEADING = re.compile(r"(?m)^# (?:(Stage \d+|Lab): )?.*")
_UNSEARCHED = "search:\n  exclude: true\n"
_MENU_TITLE = re.compile(r"\d+\. |Lab: ")


def snippets(
    stage: Stage, files: Mapping[str, str], classes: Mapping[str, ast.ClassDef], *, skipped: bool
) -> str:
    """Return the sections that a stage's page includes. `classes` are those met so far."""
    parts = {"rubric": _SKIPPED if skipped else _rubric(stage)}
    criteria = stage.criteria
    parts |= {
        "design": _design(stage, criteria),
        "design-rubric": _design_rubric(stage, criteria),
    }
    if not stage.is_lab:
        parts["practice"] = _practice(stage)
    for key, names in stage.diagrams.items():
        if key.endswith(_LINKS) and key.removesuffix(_LINKS) in stage.diagrams:
            continue
        if unknown := set(names) - classes.keys():
            raise CourseError(
                f"A diagram of {stage.name} names {min(unknown)}, which no stage so far has."
            )
        links = stage.diagrams.get(key + _LINKS, [])
        if undrawn := {name for link in links for name in linked(link)} - set(names):
            raise CourseError(
                f"`{key}{_LINKS}` of {stage.name} names {min(undrawn)}. Add it to `{key}`."
            )
        parts[f"diagram-{key}"] = class_diagram(names, classes, links)
    for task in (task for task in stage.tasks if not task.held_back):
        parts[f"task-{task.number}"] = _SKIPPED if skipped else _task(stage, task, files)
        parts[f"hints-{task.number}"] = "\n\n".join(
            f'??? tip "Hint {number}"\n\n{textwrap.indent(hint.strip(), "    ")}'
            for number, hint in enumerate(task.hints, 1)
        )
    return "\n".join(
        f"<!-- --8<-- [start:{key}] -->\n{text}\n<!-- --8<-- [end:{key}] -->\n"
        for key, text in parts.items()
    )


def headed(page: str, stage: Stage, *, skipped: bool) -> str:
    """Bring the top of a stage's page up to date. A heading of another form is the author's own."""

    def top(found: re.Match[str]) -> str:
        heading = f"# {stage.heading}" if found[1] else found[0]
        return heading + _GIVEN if skipped else heading

    return _HEADING.sub(top, page.replace(_GIVEN, ""), count=1)


def unsearched(page: str) -> str:
    """Keep a page out of the site's search, by its front matter."""
    if _UNSEARCHED in page:
        return page
    if page.startswith("---\n"):
        return page.replace("---\n", f"---\n{_UNSEARCHED}", 1)
    return f"---\n{_UNSEARCHED}---\n\n{page}"


def named(config: str, title: str) -> str:
    """Give mkdocs.yml the course's title. The theme would read it as HTML."""
    name = DoubleQuotedScalarString(html.escape(title, quote=False))
    return edited(config, lambda settings: settings.update(site_name=name))


def _rubric(stage: Stage) -> str:
    rows = [f"| {t.number}. {t.title} | {t.points} | {t.hidden_points} |" for t in stage.tasks]
    hidden = sum(task.hidden_points for task in stage.tasks)
    total = f"| **Total** | **{stage.points}** | **{hidden}** |"
    lines = ["| Task | Points | Of those, from hidden tests |", "|---|--:|--:|", *rows, total]
    if hidden:
        lines.append(
            "\nHidden tests run at grading. Without them, finished work shows "
            f"{stage.points - hidden} / {stage.points}."
        )
    return "\n".join(lines)


def _practice(stage: Stage) -> str:
    """Name the command, and leave a place for the page's script to ask the same questions."""
    if not stage.practice.is_file():
        return ""
    return (
        f"Run `course practice {stage.key}` for questions on this stage's ideas. "
        "They earn no points, and an idea that you miss comes back.\n\n"
        f'<div class="practice" data-stage="{stage.name}"></div>'
    )


def _design(stage: Stage, criteria: Sequence[Criterion]) -> str:
    """List the criteria for the stage's own page."""
    items = []
    for each in criteria:
        page = stage.page_with(each.section).name if stage.anchors else ""
        judge = "" if each.check else "; judge this yourself"
        items.append(f"- {each.good} ([Why]({page}#{each.section}){judge})")
    command = f"`course review {stage.key}` comments on your code. In a good design:"
    opening = command if any(c.check for c in criteria) else "In a good design:"
    return "\n".join([f"Tests cannot see design. {opening}", "", *items]) if criteria else ""


def _design_rubric(stage: Stage, criteria: Sequence[Criterion]) -> str:
    """Tabulate the criteria for the stage's page in the instructor's guide."""
    rows = [
        [
            f"[{c.name}](../../stages/{stage.page_with(c.section).name}#{c.section})",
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
        for unit in Module.of(files[file]).units:
            name, node = unit.name, unit.node
            is_definition = isinstance(node, ast.ClassDef | ast.FunctionDef)
            if not is_definition or name not in (*task.writes, *task.designs):
                continue
            places.append(f"`stages/{stage.name}/{file}`")
            owner = name.rpartition(".")[0]
            if owner and f"class {owner}:" not in lines:
                lines.append(f"class {owner}:")
            if not isinstance(node, ast.FunctionDef):
                lines.append(f"class {name}: ...  # yours to design")
                continue
            head = files[file].split("\n")[unit.lines.start - 1 : node.body[0].lineno - 1]
            lines.append("\n".join(head) + " ...")
    text = f"**{task.points} points**"
    if not lines:  # An empty file has no signature to show.
        todo = re.compile(rf"# TODO Task {task.number}\b")
        homes = [name for name in stage.exercises if required(task) and todo.search(files[name])]
        return " · ".join([text, *(f"`stages/{stage.name}/{name}`" for name in homes)])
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
    rows = []
    for stage in stages:
        link = f"[{stage.title}](stages/{stage.name}.md)"
        if stage.name in skip:
            link += " (given)"
        rows.append(f"| {'Lab' if stage.is_lab else stage.number} | {link} | {stage.teaches} |")
    return "\n".join(["| Stage | You build | You learn |", "|--:|---|---|", *rows]) + "\n"


def menu(config: str, stages: Sequence[Stage], exists: Callable[[str], bool]) -> str:
    """Bring mkdocs.yml's `nav` up to date: a folder with one stage's page in it lists them all."""

    def list_stages(settings: CommentedMap) -> None:
        homes = {
            PurePosixPath(page_of(entry)): section
            for section in sections(settings.get("nav"))
            for entry in section
            if STAGE_NAME.fullmatch(PurePosixPath(page_of(entry)).stem)
        }
        for folder in {page.parent for page in homes}:
            listed = {str(page): home for page, home in homes.items() if page.parent == folder}
            pages = {
                str(folder / page.name): (stage, page)
                for stage in stages
                for page in stage.pages
                if page != stage.change_page and exists(str(folder / page.name))
            }
            _list_stages(pages, listed)

    return without_missing(edited(config, list_stages), exists)


def _list_stages(
    pages: Mapping[str, tuple[Stage, Path]], listed: Mapping[str, CommentedSeq]
) -> None:
    """Put each stage's page after the one before it. `listed` has the section that a page is in."""
    first, section = next(iter(listed.items()))
    after = [page_of(entry) for entry in section].index(first) - 1
    for page, (stage, file) in pages.items():
        if listed.get(page, section) is not section:
            section, after = listed[page], -1
        title = _menu_title(stage, file)
        entries = [page_of(entry) for entry in section]
        if page not in listed:
            section.insert(after + 1, CommentedMap({SingleQuotedScalarString(title): page}))
        elif entries.index(page) < after:
            section.insert(after, section.pop(entries.index(page)))
        after = [page_of(entry) for entry in section].index(page)
        if file == stage.page:
            _retitle(section[after], title)


def _menu_title(stage: Stage, page: Path) -> str:
    """A further page is first listed under its own heading."""
    own = _HEADING.search(read_text(page)) if page != stage.page else None
    return re.sub(r"^Stage (\d+):", r"\1.", own[0][2:] if own else stage.heading)


def _retitle(entry: object, title: str) -> None:
    """A title of another form than ours is the instructor's own."""
    if isinstance(entry, CommentedMap):
        old = next(iter(entry))
        if old != title and _MENU_TITLE.match(str(old)):
            entry[SingleQuotedScalarString(title)] = entry.pop(old)
            if old in entry.ca.items:
                entry.ca.items[title] = entry.ca.items.pop(old)
