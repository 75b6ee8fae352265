"""An answer as sets of small pieces, which are all that is compared."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from coursestaff.likeness.tokens import TokenRun, defined_names, parse, runs

MAX_CHARACTERS = 100_000
"""For one stage of one student. The longest reference has less than a quarter of this."""
_PIECE_TOKENS = 6
_PIECE_WORDS = 3
_COMMENT = re.compile(r"(?:^|\s)#(.*)")
_WORD = re.compile(r"\w+")
_TOO_LONG = f"The stage has over {MAX_CHARACTERS:,} characters of code."
_UNREADABLE = "It is not valid Python, or is nested too deeply."

Pieces = frozenset[int]
Lines = Mapping[str, Mapping[int, Set[int]]]
"""The pieces on each line of each file."""


@dataclass(frozen=True, eq=False)
class Answer:
    """One stage of one submission, or a public answer.

    Attributes:
        outline: Equal for answers with the same tokens, counting those that the course teaches.
        lines: Its pieces of code, each a few tokens in a row.
        strings: The pieces of its error messages, each a few words in a row.
        comments: The same, for its comments.
        unread: The files that could not be read, each with the reason.
    """

    outline: int
    lines: Lines
    strings: Pieces
    comments: Pieces
    unread: Mapping[str, str]

    @cached_property
    def files(self) -> dict[str, Pieces]:
        return {name: frozenset().union(*lines.values()) for name, lines in self.lines.items()}

    @cached_property
    def code(self) -> Pieces:
        return frozenset().union(*self.files.values())

    @cached_property
    def everything(self) -> Pieces:
        return self.code | self.strings | self.comments

    def lines_in(self, other: "Answer") -> dict[str, list[int]]:
        """Return the lines that the other has too. One shared piece at its edge is not enough."""
        has = other.code.intersection
        return {
            name: sorted(n for n, pieces in lines.items() if 3 * len(has(pieces)) >= len(pieces))
            for name, lines in self.lines.items()
        }


def read_answer(
    files: Mapping[str, str], fixed: Set[str], taught: Set[int] = frozenset()
) -> Answer:
    """Cut files into pieces, and leave out those that are `taught`."""
    trees, unread, room = {}, {}, MAX_CHARACTERS
    for name in sorted(files, key=lambda name: len(files[name])):
        if (room := room - len(files[name])) < 0:
            unread[name] = _TOO_LONG
        elif tree := parse(files[name]):
            trees[name] = tree
        else:
            unread[name] = _UNREADABLE
    own = defined_names(trees.values())
    outline, lines, strings, comments = list[int](), {}, set[int](), set[int]()
    for name, tree in sorted(trees.items()):
        try:
            found = [run for run in runs(tree, own, fixed) if run.tokens]
        except RecursionError:
            unread[name] = _UNREADABLE
            continue
        outline += map(_outline, found)
        lines[name] = _by_line(found, taught)
        strings.update(piece for run in found for text in run.texts for piece in phrases(text))
        comments.update(piece for text in _comments(files[name], found) for piece in phrases(text))
    wording = frozenset(strings - taught), frozenset(comments - taught - strings)
    return Answer(hash(tuple(sorted(outline))), lines, *wording, unread)


def _outline(run: TokenRun) -> int:
    """Number a run. Even the course's names for functions are left out: a test can be renamed."""
    kinds = ("own" if token.startswith(("def ", "self.")) else token for token in run.tokens)
    return hash(tuple(map(_number, kinds)))


def _by_line(found: Sequence[TokenRun], taught: Set[int]) -> dict[int, set[int]]:
    lines = defaultdict(set)
    for run in found:
        numbers = tuple(map(_number, run.tokens))
        for start in range(max(1, len(numbers) - _PIECE_TOKENS + 1)):
            if (piece := hash(numbers[start : start + _PIECE_TOKENS])) not in taught:
                for line in run.lines[start : start + _PIECE_TOKENS]:
                    lines[line].add(piece)
    return dict(lines)


def _comments(text: str, found: Sequence[TokenRun]) -> list[str]:
    """Return those among the code. Above or below it, a class may all have one pledge or header."""
    numbers = [line for run in found for line in run.lines]
    among = text.split("\n")[min(numbers) - 1 : max(numbers)] if numbers else []
    return _COMMENT.findall("\n".join(among))


def phrases(text: str) -> Iterator[int]:
    """Yield a piece for each few words in a row."""
    words = tuple(_number(f"'{word}") for word in _WORD.findall(text.casefold()))
    return (hash(words[n : n + _PIECE_WORDS]) for n in range(len(words) - _PIECE_WORDS + 1))


def _number(token: str) -> int:
    """Unlike that of a string, the hash of a tuple of numbers is the same in every process."""
    return crc32(token.encode("utf-8", "replace"))
