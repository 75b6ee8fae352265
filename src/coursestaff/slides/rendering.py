"""A slide's Markdown as HTML."""

import mimetypes
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from coursekit.model.errors import CourseError
from coursekit.practice.drawing import as_svg
from coursekit.practice.objects import picture_of
from coursekit.practice.running import run
from coursestaff.slides.decks import Line

_MARKDOWN = MarkdownIt("js-default")  # It has tables, and shows `<Card>` as text.


def markdown_html(lines: Sequence[Line], folder: Path) -> str:
    """Render some lines of a deck. `folder` is where its images are looked for."""
    tokens = _MARKDOWN.parse("\n".join(line.text for line in lines))
    for token in tokens:
        place = lines[token.map[0] if token.map else 0].place
        if token.type == "fence":
            token.type, token.content = "html_block", _fence(token, place)
        for child in token.children or ():
            if child.markup in ("_", "__"):  # In this course, __init__ is not bold type.
                child.type, child.content = "text", child.markup
            elif child.type == "image":
                child.attrs["src"] = _embedded(folder / unquote(str(child.attrs["src"])), place)
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def coloured(code: str, language: str = "python", *, numbered: bool = False) -> str:
    """Return a block of code. Raises ClassNotFound for a language that Pygments lacks."""
    formatter = HtmlFormatter(cssclass="block", linenos="inline" if numbered else False)
    return str(highlight(code, get_lexer_by_name(language), formatter))


def _fence(token: Token, place: str) -> str:
    language, *names = token.info.split() or ["text"]
    if language == "mermaid":
        return f'<div class="block diagram">{escape(token.content)}</div>'
    if language == "objects":
        return f'<div class="block">{_objects(token.content, names, place)}</div>'
    try:
        return coloured(token.content, language)
    except ClassNotFound as error:
        raise CourseError(f"{place}: {language!r} is no language. Try python or text.") from error


def _objects(program: str, names: list[str], place: str) -> str:
    outcome = run(program)
    if outcome.error:
        raise CourseError(f"{place}: fix this program. {outcome.error_name}: {outcome.error}")
    if not names or set(names) - outcome.names.keys():
        raise CourseError(f"{place}: after `objects`, list only names that this program sets.")
    return as_svg(picture_of({name: outcome.names[name] for name in names}))


def _embedded(image: Path, place: str) -> str:
    if not image.is_file():
        raise CourseError(f"{place}: there is no image {image}. Save it beside the deck.")
    return f"data:{mimetypes.guess_type(image)[0]};base64,{b64encode(image.read_bytes()).decode()}"
