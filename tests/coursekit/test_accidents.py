"""Beginners' accidents get a plain explanation, and cost no more than they must."""

import re

import pytest

SHOW = 'return f"{self._rank.value}-{self._suit.value}"'
ACCIDENTS = {
    "syntax": ("def show(self) -> str:", "def show(self) -> str", "missing colon"),
    "indentation": ("        self._suit = suit", "          self._suit = suit", "four spaces"),
    "input at import": ("class Card:", "input('Name? ')\nclass Card:", "__main__"),
    "loop at import": ("class Card:", "while True: pass\nclass Card:", "did not end"),
    "exit": (SHOW, "import sys; sys.exit()", "called exit()"),
    "property calls itself": ("return self._rank\n", "return self.rank\n", "self._rank"),
    "no self": ("def show(self)", "def show()", "begin with `self`"),
    "no return": (SHOW, SHOW.removeprefix("return "), "without `return`"),
    "no property": ("    @property\n    def value", "    def value", "`@property` missing"),
    "print": (SHOW, f"print({SHOW.removeprefix('return ')})", "Your code printed"),
    "class renamed": ("class Card:", "class card:", "It has `card`"),
    "method misspelt": ("def show(", "def shwo(", "It has `shwo`"),
    "init misspelt": ("def __init__(", "def __int__(", "`__init__`"),
    "stub's raise left": (
        "self._suit = suit",
        'raise NotImplementedError("Card.__init__")',
        "Delete that line",
    ),
    "trial at import": ("self._suit))", "self._suit))\n\nCard('ace', 2)", "try things out"),
    "skip": (SHOW, "import pytest; pytest.skip()", "earns nothing"),
}


@pytest.mark.parametrize(("old", "new", "explanation"), ACCIDENTS.values(), ids=ACCIDENTS)
def test_an_accident_is_explained_by_both_commands(space, old, new, explanation):
    space.solve(1).edit("card.py", old, new)
    for done in (space.course("check", 1), space.pytest("tests/s01_card")):
        assert done.returncode == 1
        assert explanation in done.said
        assert "site-packages" not in done.said


# The stage, the file, the slip, what must be said, and what must not.
SLIPS = {
    "no classmethod": (
        7,
        "money.py",
        "    @classmethod\n",
        "",
        "needs `@classmethod`",
        "object first",
    ),
    "raise NotImplemented": (
        7,
        "money.py",
        "        return self._cents == other._cents",
        "        raise NotImplemented",
        "Write `return NotImplemented`",
        "NotImplementedError",
    ),
    "method in a method": (
        3,
        "hand.py",
        "    def show(self)",
        "    def other(self):\n      def show(self)",
        "Indent it exactly",
        "misspelt",
    ),
    "no import": (
        8,
        "shoe.py",
        "random.Random() if",
        "secrets.SystemRandom() if",
        "`import secrets`",
        "write `self.",
    ),
    "optional callback": (
        8,
        "shoe.py",
        "if self._on_shuffle is not None:",
        "if True:",
        "`self._on_shuffle` is None here",
        "hide",
    ),
    "optional argument": (
        8,
        "shoe.py",
        "random.Random() if rng is None else rng",
        "rng",
        "`self._rng` is None here",
        "`return`",
    ),
    "listener given nothing": (
        9,
        "publisher.py",
        "listener(event)",
        "listener()",
        "TypeError",
        "a class here",
    ),
    "listener called": (
        9,
        "counter.py",
        "Shuffled, self._reset)",
        "Shuffled, self._reset())",
        "leave them off",
        "a class here",
    ),
    "wrong object": (
        10,
        "felt.py",
        "card = self._source.next_card()",
        "card = self._dealer.deal_to(hand)",
        "wrong kind of object",
        "misspelt",
    ),
    "earlier method not called": (
        10,
        "felt.py",
        "hand.add_card(card)",
        "card.show > 0",
        "call it: `show()`",
        "@property",
    ),
    "inner function with self": (
        11,
        "casino_moves.py",
        "def pays(dealer",
        "def pays(self, dealer",
        "Take `self` out",
        "a class here",
    ),
}
# The stage, the file, the slip, and the function that the student must be sent to.
PLACES = {
    "not a question": (11, "casino_moves.py", "stake * 3", "stake * 2", "apply"),
    "a check that is right": (7, "money.py", "cls(dollars *", "cls(1.0 * dollars *", "dollars"),
    "a callee that is right": (
        10,
        "felt.py",
        "hand, self._dealer.hand,",
        "hand, self._dealer,",
        "_settle_hand",
    ),
    "named by the test": (8, "shoe.py", "in range(count)", "in range(count + 1)", "deal"),
    "not a getter": (
        9,
        "counter.py",
        "publisher.subscribe(CardDealt, self._count)",
        "pass",
        "watch",
    ),
    "the last step": (10, "felt.py", "seat.bankroll.deposit(hand.returned)", "pass", "settle"),
}


@pytest.fixture(scope="module")
def finished(copy_of):
    return copy_of(11, 11).solve(*range(1, 12))


@pytest.fixture
def slip(finished, monkeypatch):
    """Make one edit to a finished stage, and return the workspace and the checker's report."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    originals = {}

    def check(stage, file, old, new):
        originals[finished.file(file)] = finished.file(file).read_bytes()
        finished.edit(file, old, new)
        return finished, finished.course("check", stage).said

    yield check
    for path, content in originals.items():
        path.write_bytes(content)


@pytest.mark.parametrize("case", SLIPS.values(), ids=SLIPS)
def test_advice_names_the_true_cause_and_no_other(slip, case):
    *edit, wanted, unwanted = case
    _, said = slip(*edit)
    assert wanted in said
    assert unwanted not in said


@pytest.mark.parametrize("case", PLACES.values(), ids=PLACES)
def test_the_next_step_is_in_the_function_at_fault(slip, case):
    *edit, function = case
    space, said = slip(*edit)
    file, line = re.search(r"Next: edit (\S+):(\d+)", said).groups()
    above = (space.root / file).read_text("utf-8").split("\n")[: int(line)]
    assert re.findall(r"def (\w+)", "\n".join(above))[-1] == function, said


def test_a_renamed_file_is_pointed_out(space):
    space.solve(1).file("card.py").rename(space.root / "stages/s01_card/cards.py")
    assert "There is cards.py" in space.course("check", 1).said


def test_a_file_called_random_is_pointed_out_and_does_no_harm(space):
    for folder in (space.root, space.root / "stages/s02_deck"):
        (folder / "random.py").write_text("print('mine')", encoding="utf-8")
    done = space.solve(1, 2).course("check", 2)
    assert done.returncode == 0
    assert "stages/s02_deck/random.py has the name of Python's own" in done.said


def test_an_endless_loop_is_named_by_line_even_if_it_catches_everything(space):
    loop = "while True:\n            try: int('x')\n            except: pass"
    space.solve(1).edit("card.py", SHOW, loop)
    line = space.file("card.py").read_text("utf-8").split("\n").index("        while True:") + 1
    said = space.pytest("tests/s01_card").said
    assert "did not end" in said
    assert f"edit stages/s01_card/card.py:{line}" in said
    assert "✓ 1" in said


@pytest.mark.parametrize("fork", ["", "1"], ids=["fork", "no fork"])
@pytest.mark.parametrize(
    ("code", "explanation"),
    [
        ("os._exit(0)", "ended the whole program"),
        ("import threading; hog = b'x' * 600_000_000; threading.Event().wait()", "MB of memory"),
        ("import itertools; sum(itertools.repeat(0))", "too long"),
    ],
    ids=["exit", "memory", "loop in C"],
)
def test_a_disaster_costs_only_the_test_that_it_hits(space, code, explanation, fork):
    once = "if 'number_card_is_worth_its_number[Rank.TWO' in os.environ['PYTEST_CURRENT_TEST']"
    space.solve(1).edit("card.py", "from stages", "import os\nfrom stages")
    space.edit("card.py", "return self._value", f"{once}: {code}\n        return self._value")
    [stage] = space.scores(1, env={"COURSE_NO_FORK": fork})
    [failed] = [test for test in stage["tests"] if test["status"] != "passed"]
    assert explanation in failed["message"]
    assert 80 < stage["score"] < 100


def test_leaving_during_import_earns_nothing(space):
    space.solve(1).append("card.py", "import os; os._exit(0)")
    done = space.course("check", 1)
    assert done.returncode == 1
    assert " 0 / 100" in done.said


def test_floods_and_pauses_cost_nothing(space):
    space.solve(1).append("card.py", "for n in range(200_000): print(n)")
    space.edit("card.py", SHOW, f"import time; time.sleep(99); print('x' * 10**6)\n        {SHOW}")
    done = space.pytest("tests/s01_card")
    assert done.returncode == 0
    assert len(done.said) < 5000


def test_the_explanation_outlasts_a_flood_on_a_small_screen(space):
    space.solve(1).edit("card.py", SHOW, "while True: print('hi')")
    assert "did not end" in "".join(space.course("check", 1).said.splitlines()[-22:])


def test_a_loop_that_fills_the_memory_is_named_by_line(space):
    space.edit("pyproject.toml", "test_seconds = 1", "test_seconds = 9")
    space.edit("pyproject.toml", "memory_mb = 512", "memory_mb = 256")
    space.solve(1).edit("card.py", SHOW, "a = []\n        while True: a.append([0] * 10**4)")
    for done in (space.course("check", 1), space.pytest("tests/s01_card")):
        assert "taking memory" in done.said
        assert "while True: a.append" in done.said


def test_a_forgotten_breakpoint_costs_nothing(space):
    space.solve(1).edit("card.py", SHOW, f"breakpoint()\n        {SHOW}")
    assert space.scores(1)[0]["score"] == 100


def test_a_misspelt_constructor_is_found_from_the_attribute_that_it_never_set(space):
    space.solve(1, 2).edit("deck.py", "def __init__(", "def __int__(")
    assert "has `__int__` but no `__init__`" in space.course("check", 2).said


def test_what_a_student_prints_cannot_steer_the_terminal(space):
    space.solve(1).edit("card.py", SHOW, r"print('\x1b[2J[bold]' * 9999); raise ValueError('\x07')")
    said = space.course("check", 1).said
    assert r"\x1b[2J[bold]" in said
    assert "\x1b" not in said
    assert "\x07" not in said
    assert "the rest was cut" in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_scores_the_same(space, encoding):
    card = space.solve(1).file("card.py")
    text = "# écrit à la main\n" + card.read_text("utf-8")
    card.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert space.scores(1)[0]["score"] == 100


@pytest.mark.parametrize(
    "path", ["stages/s01_card/mine.py", "stages/s01_card/mine/__init__.py", "mine.py"]
)
def test_a_helper_module_may_be_imported_as_a_neighbour(space, path):
    space.solve(1).edit("card.py", "return 10", "return TEN")
    space.edit("card.py", "from stages", "from mine import TEN\nfrom stages")
    (space.root / path).parent.mkdir(exist_ok=True)
    (space.root / path).write_text("TEN = 10", encoding="utf-8")
    assert space.scores(1)[0]["score"] == 100
