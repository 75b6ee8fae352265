"""Settings and stored files as typed records, and bytes as text."""

import random
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from typing import Annotated, Literal

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import decode
from coursekit.model.records import TYPED, Invalid, Must, Text, parse_record, structure, versioned


class Colour(StrEnum):
    RED = "red"


class Size(Enum):
    BIG = "big"


@dataclass(frozen=True)
class Part:
    name: Text
    count: Annotated[int, Must("1 or more", lambda count: count >= 1)] = 1


@dataclass(frozen=True)
class Thing:
    part: tuple[Part, ...] = ()
    words: list[str] = field(default_factory=list)
    table: dict[str, float] = field(default_factory=dict)
    maybe: int | None = None
    colour: Colour = Colour.RED
    size: Size = Size.BIG
    side: Literal["left", "right"] = "left"
    pair: tuple[str, int] = ("", 0)


def test_a_record_comes_back_as_it_was_stored():
    thing = Thing((Part("a", 2),), ["b"], {"c": 1, "d": 0.5}, 3, pair=("e", 1))
    back = parse_record(versioned(thing).encode(), Thing, "thing.json", "")
    assert back == thing
    assert back.colour is Colour.RED
    assert type(back.table["c"]) is int


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"word": []}, "there is no setting `word`. Did you mean `words`?"),
        ({"zzz": 1}, "there is no setting `zzz`. Use part, words, table,"),
        ({"part": [{"name": "a"}, {"nam": "b"}]}, "part 2: there is no setting `nam`. Did you"),
        ({"part": [{}]}, "part 1: `name` is missing."),
        ({"part": [{"name": 1}]}, "part 1: set `name` to text in quotes."),
        ({"part": [{"name": "\ud800"}]}, "part 1: set `name` to text."),
        ({"part": [{"name": "a", "count": 0}]}, "part 1: set `count` to 1 or more."),
        ({"part": [{"name": "a", "count": True}]}, "set `count` to a whole number."),
        ({"part": [{"name": "a", "count": "2"}]}, "set `count` to a whole number."),
        ({"part": {"name": "a"}}, "set `part` to a list."),
        ({"part": ["a"]}, "set each item of `part` to a table."),
        ({"words": "abc"}, "set `words` to a list."),
        ({"words": ["a", 2]}, "set each item of `words` to text in quotes."),
        ({"table": [["a", 1]]}, "set `table` to a table."),
        ({"table": {"a": "1"}}, "table: set `a` to a number."),
        ({"maybe": "1"}, "`maybe`"),
        ({"colour": "blue"}, "`colour`"),
        ({"side": "up"}, "`side`"),
        ([], "write it as a table."),
    ],
)
def test_a_mistake_is_named_by_its_key(data, said):
    with pytest.raises(Invalid) as caught:
        structure(data, Thing, TYPED)
    assert said in str(caught.value)


def test_a_stored_file_may_have_more_keys_and_no_later_version():
    assert parse_record(b'{"version": 1, "more": 2}', Thing, "a.json", "") == Thing()
    with pytest.raises(CourseError, match="newer course tools"):
        parse_record(b'{"version": 2, "words": 3}', Thing, "a.json", "")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("pyproject.toml", "skip =", "skips =", "no setting `skips`. Did you mean `skip`?"),
        ("tests/s01_book/stage.toml", "points =", "pionts =", "Did you mean `points`?"),
    ],
)
def test_a_misspelt_setting_stops_a_command(instructor, file, old, new, said):
    done = instructor.edit(file, old, new).course()
    assert done.returncode == 2
    assert said in done.stderr


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Name,Login\nИван Примеров,a1\nАнна Образцова,b2\n", "cp1251"),
        ("Name,Login\nJosé Núñez,a1\nMaría Peña,b2\n", "cp1252"),
        ("Name,Login\nIşık Örnek,a1\nGökçe Şahin,b2\n", "cp1254"),
        ("Name,Login\n山田 太郎,a1\n佐藤 花子,b2\n", "cp932"),
        ('# -*- coding: shift_jis -*-\nname = "表"\n', "shift_jis"),
        ('# coding: koi8-r\nname = "я"\n', "koi8-r"),
        ('# coding: latin-1\nname = "é"\n', "latin-1"),
        ("# café\n", "cp1252"),
        ("name,id\nAndré Silva,100\n", "cp1252"),
        ("name,id\nJosé Lopez,100\n", "cp1252"),
        ("name,id\nGuðrún Jónsdóttir,1\nKate O’Neil,2\n", "cp1252"),
        ("name,id\nИван Петров,100\n" + "John Smith,101\nMary Jones,102\n" * 15, "cp1251"),
        ("name,id\n王秀英,100\n" + "John Smith,101\nMary Jones,102\n" * 15, "gbk"),
        ("# coding: nonsense\nname = 'José'\n", "utf-8"),
        ("name,id\nBarış Aktaş,1\nAyşe Güneş,2\n", "cp1254"),
        ("", "utf-16"),
        ("", "utf-8"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_utf_8_is_never_taken_for_anything_else():
    pieces = ["x = 1\n", "♠", "é", "中", "\x1b[0m", "\x1b(B", "~{", "~}", "+AGE-", "\t", "# ", "\n"]
    pieces += ["'", "a+b-c", "😀", " ", "print(total)\n", "@@@@", "\x0c"]
    chance = random.Random(1)
    for _ in range(500):
        text = "class Card:\n    pass\n" + "".join(chance.choices(pieces, k=chance.randrange(12)))
        assert decode(text.encode()) == text
