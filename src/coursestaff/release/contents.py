"""Which files a student's copy of the course holds. Anything not listed here stays behind."""

from dataclasses import dataclass
from pathlib import Path
from string import Template

from coursekit.model.course import INSTRUCTOR, Course
from coursekit.model.files import read_text, walk
from coursekit.model.outline import hidden_tests, public_files
from coursekit.model.settings import STAGE_NAME
from coursestaff.authoring import pages
from coursestaff.authoring.build import generate
from coursestaff.release.holding_back import held, without_the_change

_TEMPLATES = Path(__file__).parent / "templates"
_FROM_TEMPLATE = {
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".vscode/settings.json": "settings.json",
    ".github/workflows/score.yml": "score.yml",
}
_COPIED = ("start.py", "LICENSE")


@dataclass(frozen=True)
class Scope:
    """How much of the course goes out. `solutions_through` is a `Stage.position`."""

    through: int
    solutions_through: float = 0
    hidden_tests: bool = False
    held_back: frozenset[str] = frozenset()
    """The names of the labs that go out without their second part."""


def contents(course: Course, scope: Scope) -> dict[str, bytes]:
    """Return every file of a student's copy but the tools, by its path."""
    stages = [stage for stage in course.assignments if stage.number <= scope.through]
    stages = [held(stage) if stage.name in scope.held_back else stage for stage in stages]
    names = {page.stem for stage in stages for page in stage.pages}
    copied = [course.root / name for name in _COPIED]
    for stage in stages:
        copied += public_files(stage)
        if scope.hidden_tests:
            copied += filter(Path.is_file, (*hidden_tests(stage), stage.twins))
        if stage.position <= scope.solutions_through:
            copied += walk(stage.reference)
    for path in walk(course.root / "docs"):
        parts = (*path.relative_to(course.root).parts[:-1], path.stem)
        later = any(STAGE_NAME.fullmatch(part) and part not in names for part in parts)
        if not later and INSTRUCTOR not in parts:
            copied.append(path)

    files = {course.show_path(path): path.read_bytes() for path in copied if path.is_file()}
    # Stubs are made afresh, as the ones in stages/ may hold somebody's answers.
    texts = generate(course, stages)
    if (config := course.root / "mkdocs.yml").is_file():
        present = files.keys() | texts.keys()
        texts[config.name] = pages.menu(read_text(config), stages, lambda p: f"docs/{p}" in present)
    for target, name in _FROM_TEMPLATE.items():
        texts[target] = Template(read_text(_TEMPLATES / name)).safe_substitute(
            title=course.title, first=course.stages[0].name, last=scope.through
        )
    files |= {path: text.encode("utf-8") for path, text in texts.items()}
    for stage in stages:
        if stage.name in scope.held_back:
            files = without_the_change(course, stage, files)
    return files
