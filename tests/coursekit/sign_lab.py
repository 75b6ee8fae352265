"""A design problem for the tiny course: signs of four shapes, which must learn to shout."""

from coursekit.model.files import write

ONE_CLASS = """
class Painter:
    def plain(self, word):
        return word

    def boxed(self, word):
        return "[" + word + "]"

    def starred(self, word):
        return "*" + word + "*"

    def quoted(self, word):
        return "'" + word + "'"


def paint(shape, word):
    return getattr(Painter(), shape)(word)
"""
ONE_CLASS_AFTER = (
    ONE_CLASS.replace("+ word +", "+ self.loud(word) +")
    .replace("return word", "return self.loud(word)")
    .replace(":\n", ':\n    def loud(self, w):\n        return w.upper() if "!" in w else w\n\n', 1)
)
GOOD = '''"""Signs."""

_EDGES = {"plain": ("", ""), "boxed": "[]", "starred": "**", "quoted": "\'\'"}


class _Frame:
    def around(self, shape, word):
        return word.join(_EDGES[shape])


def paint(shape, word):
    """Return the sign."""
    return _Frame().around(shape, word)
'''
GOOD_AFTER = GOOD.replace("_Frame().around(shape, word)", "_Frame().around(shape, _loud(word))")
GOOD_AFTER += '\n\ndef _loud(word):\n    return word.upper() if "!" in word else word\n'
_SETTINGS = """
title = "Signs"
follows = 1
exercises = ["signs.py"]
design_files = ["signs.py"]
task = [
    { title = "Signs", points = 50, writes = ["paint"] },
    { title = "The change request", points = 50, part = 2 },
]
criterion = [{ name = "clear", good = "It is clear.", poor = "It is not.", section = "idea" }]
"""
_TEST = """
import pytest
from stages.lab_signs.signs import paint

@pytest.mark.task({})
def test_{}():
    assert paint("boxed", "{}") == "[{}]"
"""


def add_lab(root):
    files = {
        "solutions/lab_signs/__init__.py": "",
        "solutions/lab_signs/signs.py": GOOD_AFTER,
        "docs/stages/lab_signs.md": "# Lab: Signs\n\n## Idea\n\n### Task 1: Signs\n",
        "docs/stages/lab_signs_change.md": "# The change\n\n### Task 2: The change request\n",
    }
    suite = {
        "__init__.py": "",
        "stage.toml": _SETTINGS,
        "test_signs.py": _TEST.format(1, "a_box_has_edges", "hi", "hi"),
        "test_change.py": _TEST.format(2, "a_sign_can_shout", "hi!", "HI!"),
        "instructor/start/signs.py": '"""Signs."""\n# TODO Task 1: paint\n',
        "instructor/designs/good_before/signs.py": GOOD,
        "instructor/designs/one_class_before/signs.py": ONE_CLASS,
        "instructor/designs/one_class_after/signs.py": ONE_CLASS_AFTER,
    }
    for path, text in (files | {f"tests/lab_signs/{p}": t for p, t in suite.items()}).items():
        write(root / path, text)
