"""Every example on a page or in a docstring runs against the reference."""

import doctest
import re
import sys
import textwrap
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted(p for p in (ROOT / "docs").rglob("*.md") if ".generated" not in p.parts)
FENCE = re.compile(r"(?ms)^( *)```(python|pycon)\b[^\n]*\n(.*?)^\1```")
PAGES = [page for page in PAGES if FENCE.search(page.read_text(encoding="utf-8"))]
MODULES = [
    f"stages.{path.parent.name}.{path.stem}"
    for path in sorted((ROOT / "solutions").glob("*/[a-z]*.py"))
]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class AnyPython(doctest.OutputChecker):
    """Newer Pythons add a suggestion to the message of some errors."""

    def check_output(self, want, got, optionflags):
        plain = re.sub(r"[.?]? Did you (mean|forget)\b.*", "", got)
        check = super().check_output
        return check(want, got, optionflags) or check(want, plain, optionflags)


def failures_in(test):
    said = []
    runner = doctest.DocTestRunner(AnyPython(), verbose=False, optionflags=FLAGS)
    runner.run(test, out=said.append, clear_globs=False)
    return "".join(said)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_on_a_page_are_true(page, monkeypatch):
    text = page.read_text(encoding="utf-8")
    module = ModuleType("__main__")
    monkeypatch.setitem(sys.modules, "__main__", module)
    for block in FENCE.finditer(text):
        code, line = textwrap.dedent(block[3]), text.count("\n", 0, block.start()) + 1
        if block[2] == "python":
            exec(compile("\n" * line + code, str(page), "exec"), vars(module))
        else:
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            test.globs = vars(module)
            assert not (said := failures_in(test)), said


@pytest.mark.parametrize("name", [name for name in MODULES if ".test_" not in name])
def test_the_examples_in_docstrings_are_true(name):
    known = {}
    for other in MODULES:
        if other.split(".")[1] <= name.split(".")[1] and ".test_" not in other:
            known |= {k: v for k, v in vars(import_module(other)).items() if not k.startswith("_")}
    module = import_module(name)
    for test in doctest.DocTestFinder().find(module, globs=known | vars(module)):
        assert not (said := failures_in(test)), said
