"""Whether a student's test is their own, and judges the program by what it does."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from coursekit.testing.written.copies import copies
from coursekit.testing.written.source import Source, name_of, working_nodes

# These read code or the runner. The second set has honest uses too, so it only raises a doubt.
_INSIDE = {"getsource", "getsourcelines", "getsourcefile", "getclosurevars", "currentframe"}
_INSIDE |= {"__code__", "__closure__", "__globals__", "_getframe", "f_back", "tb_frame"}
_INSIDE |= {"gettrace", "settrace", "setprofile", "extract_stack", "PYTEST_CURRENT_TEST"}
_INSIDE |= {"dis", "gc", "linecache"}
_ABOUT = {"vars", "dir", "hasattr", "__dict__", "__doc__", "__name__", "__qualname__", "__module__"}
_ABOUT |= {"__file__", "__spec__", "__loader__", "__defaults__", "__traceback__", "modules"}
_ABOUT |= {"open", "read_text", "read_bytes", "exec", "eval", "__import__", "environ"}
_ABOUT |= {"inspect", "importlib", "traceback"}
_MODULES = {"dis", "gc", "linecache", "inspect", "importlib", "traceback"}


@dataclass(frozen=True)
class Objection:
    """What is amiss with a test, as the end of a sentence that begins "It".

    A test with a certain objection earns nothing, and the student is told why. Any other earns
    its points, and a person should look at it.
    """

    text: str
    is_certain: bool


class Vetting:
    """The objections to the tests in one file."""

    def __init__(self, path: Path, suites: Iterable[Path], program: Iterable[str] = ()) -> None:
        """`suites` hold the tests that the student was given. `program` is as for Source."""
        self._suites = list(suites)
        self._source = Source(path, program)
        self._copies = copies(self._source, self._suites)
        self._known: dict[object, Objection | None] = {}

    def objection(self, test: Callable[..., object]) -> Objection | None:
        """Return the strongest objection to a test function, if there is any."""
        if test not in self._known:
            found = self._objections(test)
            self._known[test] = max(found, key=lambda each: each.is_certain, default=None)
        return self._known[test]

    def _objections(self, test: Callable[..., object]) -> Iterator[Objection]:
        code = getattr(inspect.unwrap(test), "__code__", None)
        file = Path(code.co_filename if code else "")
        if file.parent in self._suites:
            yield _copied(f"{file.parent.name}/{file.name}")
        node = self._source.function_at(file, code.co_firstlineno) if code else None
        if node is None:
            yield Objection("is not written out in its file.", is_certain=False)
            return
        if like := self._copies.get(node):
            doubt = Objection(f"is much like a test in tests/{like.original}.", is_certain=False)
            yield _copied(like.original) if like.is_certain else doubt
        for part in self._source.reached(node):
            for each in working_nodes(part):
                yield from self._objections_to(each)

    def _objections_to(self, node: ast.AST) -> Iterator[Objection]:
        origin = self._origin(node).split(".")
        if origin[0] == "tests" and "helpers" not in origin:
            yield _copied("/".join(origin[1:3]))
        match node:
            case ast.Constant(str(name)) | ast.Attribute(attr=name):
                words = {name} - _MODULES
            case ast.Name(name) if name not in ("__file__", "__name__"):
                words = ({name} - _MODULES) | {*origin}
            case _:
                return
        for word in sorted(words & _INSIDE):
            yield Objection(
                f"uses `{word}` to look at code, and not at what the code does. Call the "
                "program, and check the result.",
                is_certain=True,
            )
        for word in sorted(words & _ABOUT):
            yield Objection(f"uses `{word}`, and may not test behaviour.", is_certain=False)

    def _origin(self, node: ast.AST) -> str:
        """Return the dotted path that a variable was imported from, or ""."""
        name, origins = name_of(node), self._source.origins
        if not isinstance(node, ast.Name):
            return ""
        if name.startswith("test_") and name not in origins and not self._source.defines(name):
            return next((o for o in origins if o.startswith("tests.") and o.endswith("*")), "")
        return origins.get(name, "")


def _copied(original: str) -> Objection:
    return Objection(
        f"repeats a test that the course gave you, in tests/{original}. You are welcome to learn "
        "from those, but only your own tests earn points. Take the copies out, and choose "
        "examples of your own.",
        is_certain=True,
    )
