"""What a course makes public: the code that it teaches or gives, and its answers."""

import re
import textwrap
from collections.abc import Iterator
from functools import cached_property

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.files import read_text
from coursekit.model.outline import public_files
from coursestaff.authoring.answers import right_answers
from coursestaff.authoring.reference import answer_names
from coursestaff.likeness.pieces import Answer, Pieces, phrases, read_answer
from coursestaff.likeness.tokens import defined_names, parse

REFERENCE = "reference"
_BLOCK = re.compile(r"(?ms)^[ \t]*```(py\w*)[^\n]*\n(.*?)^[ \t]*```")
_PROMPTED = re.compile(r"(?m)^[ \t]*(?:>>>|\.\.\.) (.*)")
_INLINE = re.compile(r"`([^`\n]*[ (][^`\n]*)`")
_PRIVATE = re.compile(r"(^|\.)_")

Files = dict[str, str]


def public_answers(stage: Stage) -> dict[str, Files]:
    """Return the Python files of the reference, and then of each other right answer."""
    reference = {name: read_text(stage.reference / name) for name in answer_names(stage)}
    others = {f"right/{name}": files for name, files in right_answers(stage).items()}
    return {
        title: {name: text for name, text in files.items() if name.endswith(".py")}
        for title, files in {REFERENCE: reference, **others}.items()
    }


class Material:
    """Reads answers in the light of one course. Nothing is parsed until it is needed."""

    def __init__(self, course: Course) -> None:
        self._course = course
        handouts = workspace.given(course.root) | workspace.stubs(course.root)
        self.handouts = {path: text for path, text in handouts.items() if path.endswith(".py")}
        self._taught: dict[str, Pieces] = {}

    def read(self, stage: Stage, files: Files) -> Answer:
        """Return an answer to a stage, without what the course has shown by then."""
        if stage.name not in self._taught:
            shown = set(self.lessons(stage))
            pieces = (read_answer({"": text}, self._fixed).everything for text in shown)
            self._taught[stage.name] = frozenset().union(*pieces, *map(phrases, shown))
        return read_answer(files, self._fixed, self._taught[stage.name])

    def lessons(self, stage: Stage) -> list[str]:
        """Return each text and piece of code that a student has been shown by this stage."""
        so_far = [each for each in self._course.assignments if each.position <= stage.position]
        texts = [text for each in so_far for text in self._shown_in(each)]
        if any(name.startswith("test_") for name in stage.exercises):
            # Students learn to write tests from the suites.
            suites = (path for each in so_far for path in public_files(each))
            texts += (read_text(path) for path in suites if path.match("test_*.py"))
        return texts

    def _shown_in(self, stage: Stage) -> Iterator[str]:
        folder = f"stages/{stage.name}/"
        yield from (text for path, text in self.handouts.items() if path.startswith(folder))
        page = "\n".join(read_text(each) for each in stage.pages if each.is_file())
        hints = (hint for task in stage.tasks for hint in (*task.hints, *task.test_hints.values()))
        for prose in (page, *hints):
            yield prose  # Students paste it into their comments and messages.
            for language, block in _BLOCK.findall(prose):
                typed = "\n".join(_PROMPTED.findall(block))
                yield typed if language == "pycon" else textwrap.dedent(block)
            yield from _INLINE.findall(prose)

    @cached_property
    def _fixed(self) -> set[str]:
        """The public names of the course, which a copier cannot change."""
        names = defined_names(filter(None, map(parse, self.handouts.values())))
        return {name for name in names if not _PRIVATE.search(name)}
