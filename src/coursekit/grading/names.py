"""Finding a person from what someone typed, without ever choosing between two."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable


class Directory:
    """People, by position, under their identifiers and their names."""

    def __init__(self, people: Iterable[tuple[Iterable[str], str]]) -> None:
        self._by_identifier: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        for position, (identifiers, name) in enumerate(people):
            for identifier in filter(None, identifiers):
                self._by_identifier[_fold(identifier)].add(position)
            for spelling in spellings(name):
                self._by_name[spelling].add(position)

    def find(self, typed: str) -> list[int]:
        """Return everyone that `typed` could mean. An identifier beats a name."""
        named = {each for spelling in spellings(typed) for each in self._by_name.get(spelling, ())}
        return sorted(self._by_identifier.get(_fold(typed)) or named)


def spellings(name: str) -> set[str]:
    """Return a name's letters from each word round, so that `Doe, Jane` meets `jane_doe`."""
    words = _words(name)
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def letters(name: str) -> str:
    """Return a name without its spaces, punctuation or letter case."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    # Not \w, which would drop the vowel signs of Indic scripts and so merge different names.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in _fold(name)[:200])
    return "".join(kept).split()


def _fold(text: str) -> str:
    return re.sub(r"\s+", " ", unicodedata.normalize("NFKC", text).casefold().strip())
