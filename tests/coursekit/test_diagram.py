"""`course diagram` reads a student's classes, with or without annotations, and runs nothing."""

import re
from xml.etree import ElementTree

import pytest

from coursekit.diagram.model import diagram_of, read_diagram
from coursekit.diagram.sources import Surroundings, gather
from coursekit.model.files import write

UNANNOTATED = """
from stages.s01_book.book import Book as Volume

class Label:
    def text(self):
        return "new"

class Lamp:
    def switch_on(self): ...

class Room:
    def __init__(self, lamp, anything):
        self._labels, self.count = [], 0
        self._lamp = lamp
        self.anything = anything
        self.books = {}
        self.next_door = Room(lamp, None)

    def tidy(self, title):
        label = Label()
        self._labels.append(label)
        self._lamp.switch_on()
        self.anything.append(1)
        self.books[len(title)] = Volume(title)

class Study(Room):
    def tidy(self, title):
        self.count = 1
        raise Untidy(Label())

class Untidy(ValueError):
    def __init__(self, why):
        self.why = why
"""


def arrows(space, stage):
    course = space.load()
    found = read_diagram(course, course.stage(stage)).arrows
    return {f"{a.start} {a.relation} {'many ' * a.many}{a.end}" for a in found}


def test_relations_are_worked_out_in_code_with_no_annotations(space):
    write(space.file("shelf.py"), UNANNOTATED)
    assert arrows(space, "2") == {
        "Room owns many Label",
        "Room owns many Book",
        "Room holds Lamp",
        "Room owns Room",
        "Study inherits Room",
        "Study uses Untidy",
        "Untidy inherits ValueError",
        "Untidy holds Label",
    }
    said = space.course("diagram").said
    for row in ("- _labels: list[Label]", "+ books: dict[int, Book]", "+ text(): str"):
        assert f"| {row} " in said
    assert "many Book (stage 1), in books" in said
    assert said.count("+ count: int") == 1, "A child only changes its parent's field."


def test_a_stub_s_annotations_stand_in_for_those_that_were_removed(space):
    assert re.search(r"def add\(self, \w+: Book", space.read("shelf.py"))
    code = "class Shelf:\n def __init__(self): self._all = []\n def add(self, x): self._all += [x]"
    write(space.file("shelf.py"), code)
    assert arrows(space, "2") == {"Shelf holds many Book"}


def test_a_field_is_owned_only_if_its_object_is_made_for_it(space):
    code = """
class Mode: ...
class Day(Mode): ...
class Night(Mode): ...
class Clock:
    def __init__(self): self.mode = Day()
    def dusk(self): self.mode = Night()
class Guest:
    def __init__(self, mode: Mode):
        self.mode = mode
        self.wakers: list[tuple[type[Clock], Callable[[Clock], None]]] = []
        print(Day())
"""
    write(space.file("shelf.py"), code)
    kept = {each for each in arrows(space, "2") if " owns " in each or " holds " in each}
    assert kept == {"Clock owns Mode", "Guest holds Mode"}


PARTS = """
class Part:
    @classmethod
    def new(cls): return cls()
class Shop:
    def sell(self) -> Part: ...
def make(): return [Part() for _ in range(3)]
SPARES = [Part()]
"""
GIVEN = "def __init__(self, x: list[Part]): self.p = "
LIST, DICT = (f"def __init__(self): self.p = {empty}\n " for empty in ("[]", "{}"))
WAYS = {
    "owns many": [
        "def __init__(self): self.p = self._new()\n def _new(self): return [Part()]",
        "def __init__(self): self.p = list(self._new())\n def _new(self): yield Part()",
        "def __init__(self): self.p = Box._new()\n @staticmethod\n def _new(): return make()",
        "def __init__(self, n): self.p = make() * n",
        "def __init__(self): self.p = {n: Part.new() for n in range(3)}",
        LIST + "def go(self): self._add(Part())\n def _add(self, x): self.p.append(x)",
        "def go(self, rng): self.p = rng.sample(make(), 3)",
        DICT + "def go(self, key): self.p.setdefault(key, Part())",
        "p: list[Part] = field(default_factory=make, init=False)",
    ],
    "holds many": [
        *(GIVEN + copy for copy in ("list(x)", "tuple(x)", "sorted(x)", "x[:]", "[*x]", "x or []")),
        *(GIVEN + copy for copy in ("x.copy()", "[y for y in x]", "dict(zip('ab', x))")),
        "def __init__(self, x: Mapping[str, Part]): self.p = dict(x)",
        "def __init__(self, x: list[tuple[str, Part]]): self.p = dict(x)",
        DICT + "def go(self, x: Part): self.p.setdefault(1, []).append(x)",
        DICT + "def go(self, x: Part): self.p[1].append(x)",
        LIST + "def go(self, shop: Shop): self.p.append(shop.sell())",
        "p: list[Part] = field(default_factory=list)",
    ],
    "holds": ["def __init__(self, x: Part): self.p = (x, 1)"],
    "uses": ["def __init__(self, shop: Shop, x: Part): self.p = shop.sell"],
    "keeps many": [GIVEN + "x or make()", "def go(self): self.p: list[Part] = SPARES[:]"],
    "keeps": [
        "def __init__(self, x=None): self.p = x or Part()",
        "def __init__(self, x: Part = Part()): self.p = x",
        "def __init__(self, x): self.p = x\n @classmethod\n def new(cls): return cls(Part())",
        "def __init__(self, x): self.p = x\nclass Kid(Box):\n def __init__(self): "
        "super().__init__(Part())",
        "def go(self): self.p: Part = unknown()",
        "p: Part = field(default_factory=Part)",
    ],
}


def test_a_field_is_owned_or_held_only_where_every_way_into_it_shows_that(space):
    course = space.load()
    stage = course.stage("2")
    around = Surroundings(course, stage)
    for relation, bodies in WAYS.items():
        for body in bodies:
            code = {"stages/s02_shelf/shelf.py": f"{PARTS}@dataclass\nclass Box:\n {body}"}
            found = diagram_of(stage, gather(around, code)).arrows
            [arrow] = (each for each in found if (each.start, each.end) == ("Box", "Part"))
            assert f"{arrow.relation}{' many' * arrow.many}" == relation, body


def test_two_classes_that_fit_equally_well_give_no_arrow(space):
    twins = "".join(f"class {name}:\n def ring(self): ...\n" for name in "AB")
    write(space.file("shelf.py"), f"{twins}class C:\n def go(self, it): it.ring()")
    assert arrows(space, "2") == set()


def test_a_broken_file_is_named_and_the_rest_is_drawn_without_being_run(space):
    folder = space.file("shelf.py").parent
    write(folder / "shelf.py", "\nclass Shelf(:")
    write(folder / "deep.py", f"x = {'1 + ' * 900}1")
    long = f"def take(self, {', '.join(f'argument_{n}' for n in range(20))}): ..."
    code = f"open('ran', 'w')\nclass Café(Café):\n    {long}\n"
    write(folder / "helper.py", code.encode("utf-16"))
    assert space.course("diagram", 2, "--out", "d.html").said.strip() == "Open d.html in a browser."
    done = space.course("diagram", 2)
    assert done.returncode == 0
    assert "stages/s02_shelf/shelf.py:2 is left out" in done.said
    assert "deep.py is left out" in done.said
    assert "| Café " in done.said
    assert max(map(len, done.said.splitlines())) <= 80
    assert not space.file("ran").exists()


def test_the_page_keeps_text_as_text_and_replaces_only_its_own_kind(space):
    write(space.file("shelf.py"), f'{UNANNOTATED}    note: "</text><script>\\x1b[2J"')
    for _ in range(2):
        assert space.course("diagram", 2, "--out", "d.html").returncode == 0
    assert "\x1b" not in space.course("diagram", 2).said
    page = space.read("d.html")
    assert not re.search("<script|https?:", page)
    svg = ElementTree.fromstring(re.search(r'<svg id="whole".*?</svg>', page, re.S)[0])
    assert {title.text.split(",")[0] for title in svg.iter("title")} == arrows(space, "2")
    assert "</text><script>" in "".join(svg.itertext())

    before = space.read("shelf.py")
    refused = space.course("diagram", 2, "--out", space.file("shelf.py"))
    assert (refused.returncode, space.read("shelf.py")) == (2, before)
    assert "It was left as it is" in refused.said


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("".join(f"class C{n}: ...\n" for n in range(61)), "60 at most"),
        ("#" * 200_001, "over 200,000 characters"),
        (
            "".join(
                f"class C{n}:\n x: {'|'.join(f'C{m}' for m in range(15))}\n" for n in range(15)
            ),
            "200 at most",
        ),
    ],
    ids=["classes", "characters", "arrows"],
)
def test_too_much_to_draw_is_refused(space, code, words):
    write(space.file("shelf.py"), code)
    done = space.course("diagram", 2, "--out", "d.html")
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "odd",
    ["x: 'list['", f"x: '{'-' * 3000}1'", f"x: 0x{'f' * 5000}", "a = b = [a]"],
    ids=["no type", "deep type", "huge number", "circle"],
)
def test_odd_code_hides_nothing_else(space, odd):
    loops = "for () in enumerate(b): ...\n  for n, it in enumerate([Book()], 1): self.last = it"
    write(space.file("shelf.py"), f"class Shelf:\n {odd}\n def go(self):\n  {loops}")
    assert arrows(space, "2") == {"Shelf owns Book"}
    assert space.course("diagram", 2, "--out", "d.html").returncode == 0


def test_an_empty_file_says_that_there_is_nothing_to_draw(space):
    write(space.file("shelf.py"), "def main(): ...")
    assert "no class" in space.course("diagram", 2).said
    space.course("diagram", 2, "--out", "d.html")
    assert "Functions in shelf.py: main" in space.read("d.html")


@pytest.mark.parametrize("meaning", ["Book = int | str", "from typing import Book"])
def test_a_name_with_another_meaning_is_not_an_earlier_stages_class(space, meaning):
    write(space.file("shelf.py"), f"{meaning}\nclass Shelf:\n    books: list[Book]")
    assert arrows(space, "2") == set()


def test_a_dictionary_holds_only_its_values_and_test_files_are_left_out(space):
    write(space.file("shelf.py"), "class Tag: ...\nclass Shelf:\n    books: dict[Tag, Book]")
    write(space.file("shelf.py").with_name("test_mine.py"), "class Fake(Shelf): ...")
    assert arrows(space, "2") == {"Shelf keeps many Book", "Shelf uses Tag"}
