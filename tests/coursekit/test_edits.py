import pytest

from coursekit.syntax.edits import edits

SHOP = """
RATES = {"small": 1}

class Shop:
    limit = 3

    def __init__(self):
        self._items = []

    def add(self, item):
        self._items.append(item.upper())

    @property
    def size(self):
        return len(self._items)

    @size.setter
    def size(self, value):
        del self._items[value:]

def run(lines):
    shop = Shop()
    for line in lines:
        shop.add(line)
    return shop.size * RATES["small"]
"""


def changed(*swaps, **files):
    text = SHOP
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    after = {"shop.py": text} | {f"{name}.py": code for name, code in files.items()}
    return [f"{e.how} {e.kind} {e.name}" for e in edits({"shop.py": SHOP}, after)]


@pytest.mark.parametrize(
    "swaps",
    [
        [("def run(lines):", 'def run(lines: list[str]) -> int:\n    """Go."""  # why')],
        [("_items = []", "_items: list[str] = [\n]"), ('"small"', "'small'")],
        [("RATES = ", "import os\nRATES: dict = "), ("limit = 3", '"Doc."\n    limit: int = 3')],
        [("line", "row"), ("shop", "store")],
        [("Shop", "Store"), ("add", "put"), ("_items", "_goods"), ("RATES", "PRICES")],
        [("add", "run")],
        [("def run", "if __name__ == '__main__':\n    print(1)\ndef test_it(): 1 / 0\ndef run")],
    ],
)
def test_wording_and_names_are_no_edit(swaps):
    assert changed(*swaps) == []


def test_a_move_to_another_file_is_no_edit_and_tests_do_not_count():
    moved = SHOP[: SHOP.index("def run")]
    assert changed((moved, "from .parts import *\n"), parts=moved, test_shop="def f(:") == []


@pytest.mark.parametrize(
    ("swaps", "expected"),
    [
        ([("upper", "lower")], ["edited function Shop.add"]),
        ([("value:]", ":value]")], ["edited function Shop.size"]),
        ([("(lines)", "(lines=())")], ["edited function run"]),
        ([("    return shop", "        return shop")], ["edited function run"]),
        ([(": 1}", ': 1, "big": 2}')], ["edited table RATES"]),
        ([("class Shop", 'RATES["big"] = 2\nclass Shop')], ["added table shop.py"]),
        ([("limit = 3", "limit = 4")], ["edited class Shop"]),
        ([("Shop", "Store"), ("upper", "lower")], ["edited function Store.add"]),
        (
            [("    def add", "    def clear(self): 1 / 0\n    def add")],
            ["added function Shop.clear"],
        ),
        ([(SHOP[SHOP.index("def run") :], "")], ["removed function run"]),
    ],
)
def test_an_edit_is_found_where_it_is(swaps, expected):
    assert changed(*swaps) == expected


def test_calling_a_new_class_in_place_of_one_that_stays_is_an_edit():
    found = changed(("= Shop()", "= Big()"), big="class Big(Shop):\n    def add(self, item): 1 / 0")
    assert found == ["added class Big", "added function Big.add", "edited function run"]


def test_a_file_that_cannot_be_parsed_is_named_and_not_taken_for_removed():
    with pytest.raises(SyntaxError) as caught:
        changed(("def run", "df run"))
    assert caught.value.filename == "shop.py"
