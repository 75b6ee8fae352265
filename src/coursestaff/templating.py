"""The Jinja environment for every page that grading writes."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from coursekit.model.files import printable

_SHARED = Path(__file__).parent / "handback" / "templates"
_CODE = re.compile(r"```(?:\w*\n)?(.+?)\n?```|``([^`\n]+)``|`([^`\n]+)`", re.DOTALL)


def environment(templates: Path) -> Environment:
    """Return an environment for a folder of templates, which can also use the shared ones.

    Every value is escaped and made printable. The `code` filter shows `words in backticks` as
    code. A page that extends page.html runs only the files that it names, in order, with
    `{% set scripts = ["first.js", "second.js"] %}`. They are copied in as they are, so data goes
    in the page: `<script type="application/json" id="data">{{ data | tojson }}</script>`.
    """
    loader = FileSystemLoader([templates, _SHARED])
    pages = Environment(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    @cache
    def script(name: str) -> Markup:
        return Markup(loader.get_source(pages, name)[0])

    pages.filters.update(code=_with_code, script=script, script_hash=_hash)
    return pages


def without_backticks(text: str) -> str:
    """Return a message as plain text, for a place that cannot show code as code."""
    return _CODE.sub(r"\1\2\3", text)


def _with_code(text: str) -> Markup:
    return Markup(_CODE.sub(r"<code>\1\2\3</code>", str(escape(printable(text)))))


def _hash(script: str) -> Markup:
    return Markup(f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'")
