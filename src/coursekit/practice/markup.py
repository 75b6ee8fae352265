"""A variant as HTML, for a page, a paper, a slide or an LMS."""

import re
from html import escape

from coursekit.feedback.report import for_terminal
from coursekit.practice.drawing import as_svg
from coursekit.practice.variant import Choice, Part, Variant

_CODE = re.compile(r"`([^`]+)`")


def words_html(words: str) -> str:
    """Show what is in backticks as code. Nothing else in the words is markup."""
    return _CODE.sub(r"<code>\1</code>", escape(words, quote=False))


def code_html(text: str, style: str = "code") -> str:
    return f'<pre class="{style}"><code>{escape(text, quote=False)}</code></pre>'


def question_html(variant: Variant) -> str:
    """Return all that comes before the choices."""
    return "".join(map(_part_html, variant.parts))


def choice_html(choice: Choice, *, svg: bool = True) -> str:
    """Without `svg`, a picture is drawn in ASCII, which any font can line up."""
    if choice.picture:
        return as_svg(choice.picture) if svg else code_html(for_terminal(choice.text, "ascii"))
    return code_html(choice.text)


def numbered(code: str) -> str:
    """Put its number before each line."""
    return "\n".join(f"{n:2}  {line}".rstrip() for n, line in enumerate(code.split("\n"), 1))


def _part_html(part: Part) -> str:
    if part.style == "words":
        return "".join(f"<p>{words_html(each)}</p>" for each in part.text.strip().split("\n\n"))
    return code_html(numbered(part.text) if part.style == "numbered" else part.text, part.style)
