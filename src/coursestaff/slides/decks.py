"""Finds the decks, and cuts one into slides. docs/instructor/lectures.md gives the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt

from coursekit.model.course import Course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text

FOLDER = "docs/instructor/slides"
_SNIPPET = re.compile(r'--8<-- "(.+):(.+)"')
_NOTE = re.compile(r"Notes?:(.*)")
_VOTE = re.compile(r"<!--\s*vote\b(.*)-->")


@dataclass(frozen=True)
class Line:
    """A line of Markdown, and the file and line number to name in an error."""

    place: str
    text: str


@dataclass
class Slide:
    """What is shown and what is said. The text of `vote` is a generator's id."""

    body: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    vote: Line | None = None


def find_decks(course: Course, typed: str | None) -> list[Path]:
    """Return every deck, a stage's decks, or the deck with this name."""
    decks = sorted((course.root / FOLDER).glob("[!.]*.md"))
    names, start = [deck.stem for deck in decks], typed or ""
    advice = f"The decks in {FOLDER}/ are: {', '.join(names) or 'none'}."
    if typed and typed not in names:
        try:
            start = course.stage(typed).name
        except CourseError as error:
            raise CourseError(f"{error} {advice}") from error
    if chosen := [deck for deck in decks if deck.stem.startswith(start)]:
        return chosen
    raise CourseError(f"There is no deck to show. Write {start or 'STAGE'}.md. {advice}")


def read_deck(course: Course, deck: Path) -> list[Slide]:
    """Return the slides, with their snippets brought in."""
    name, text = course.show_path(deck), read_text(deck)
    fenced, slides = set(_fenced_lines(name, text)), [Slide()]
    for at, written in enumerate(text.split("\n")):
        slide, line = slides[-1], Line(f"{name}:{at + 1}", written)
        part = slide.notes or slide.body
        mark = "" if at in fenced else written.strip()
        if mark == "---":
            slides.append(Slide())
        elif note := _NOTE.fullmatch(mark):
            slide.notes.append(Line(line.place, note[1]))
        elif mark.startswith("--8<--"):
            part += _snippet(course, line)
        elif vote := _VOTE.fullmatch(mark):
            if slide.vote:
                raise CourseError(f"{line.place}: a slide has one vote. Put `---` before this one.")
            slide.vote = Line(line.place, vote[1].strip())
        elif part or written.strip():
            part.append(line)
    if slides := [slide for slide in slides if slide != Slide()]:
        return slides
    raise CourseError(f"{name}:1: this deck is empty. Begin it with `# Title`.")


def _fenced_lines(name: str, text: str) -> Iterator[int]:
    for token in MarkdownIt().disable("html_block").parse(text + "\n"):
        if token.type == "fence" and token.map:
            first, end = token.map
            # An open fence runs to the end of the file, or takes in the start of the next one.
            is_closed = end - first == token.content.count("\n") + 2
            if not is_closed or re.search(rf"(?m)^{token.markup}\w", token.content):
                raise CourseError(f"{name}:{first + 1}: close this fence with {token.markup}.")
            yield from range(first, end)


def _snippet(course: Course, line: Line) -> list[Line]:
    if named := _SNIPPET.fullmatch(line.text.strip()):
        file, section = course.root / "docs/.generated" / named[1], re.escape(named[2])
        between = rf"(?s)\[start:{section}\] -->\n(.*)<!-- --8<-- \[end:{section}\]"
        if file.is_file() and (found := re.search(between, read_text(file))):
            return [Line(line.place, text) for text in found[1].split("\n")]
    raise CourseError(
        f"{line.place}: there is no such snippet. Name a file in docs/.generated/ and one of its "
        'sections, as in --8<-- "s03_hand.md:diagram-after".'
    )
