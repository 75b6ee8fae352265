"""The link between Python and the page that runs it. The course is the current folder."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

from coursekit.browser.buttons import for_page
from coursekit.feedback.commands import Prose
from coursekit.model.course import Course, current_course

Json = dict[str, Any]
_DEEPEST_CALL = 250
_tell: Callable[[str], None] = print  # How progress reaches the page, once `dispatch` has set it.


def dispatch(module: str, function: str, arguments: str, tell: Callable[[str], None]) -> str:
    """Make one call for the page. An exception comes back as its message."""
    global _tell
    _tell = tell
    try:
        called = getattr(import_module(module), function)
        return json.dumps({"value": called(*json.loads(arguments))})
    except BaseException as error:  # Even SystemExit must leave the interpreter standing.
        ours = type(error).__module__.partition(".")[0] in site_course().packages
        message = for_page(Prose(str(error))) if ours else f"{type(error).__name__}: {error}"
        return json.dumps({"error": message})


@contextmanager
def small_stack() -> Iterator[None]:
    """At Python's usual depth of 1,000, a `__str__` that calls itself would crash the worker."""
    depth = sys.getrecursionlimit()
    sys.setrecursionlimit(_DEEPEST_CALL)
    try:
        yield
    finally:
        sys.setrecursionlimit(depth)


def tell_page(progress: Json) -> None:
    """Send the page some news of the call that is running."""
    _tell(json.dumps(progress))


@cache
def site_course() -> Course:
    """Return the course that the site carries."""
    return current_course()
