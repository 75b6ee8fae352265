"""Finding a person from what someone typed, without ever choosing between two."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import count

from coursekit.handin.placing import WINDOWS_DEVICES
from coursekit.model.files import printable
from coursestaff.ledger.grades import Student


class Directory:
    """People, by position. Each is given as their identifiers, and their name or names."""

    def __init__(self, people: Iterable[tuple[Iterable[str], str | list[str]]]) -> None:
        self._by_identifier: dict[str, set[int]] = defaultdict(set)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_number: dict[str, set[int]] = defaultdict(set)
        for position, (identifiers, called) in enumerate(people):
            for identifier in filter(None, identifiers):
                self._by_identifier[_fold(identifier)].add(position)
                self._by_number[_as_number(identifier)].add(position)
            names = [called] if isinstance(called, str) else called
            for spelling in (each for name in names for each in spellings(name)):
                self._by_name[spelling].add(position)
        self._by_number.pop("", None)

    def find(self, typed: str) -> list[int]:
        """Return everyone that `typed` could mean. An identifier beats a name."""
        return sorted(self.identified(typed) or self.named(typed))

    def identified(self, typed: str) -> set[int]:
        """Return everyone who has this identifier, or one that a spreadsheet would turn into it."""
        exact = self._by_identifier.get(_fold(typed))
        return exact or self._by_number.get(_as_number(typed)) or set()

    def named(self, typed: str) -> set[int]:
        """Return everyone who has this name."""
        return {each for spelling in spellings(typed) for each in self._by_name.get(spelling, ())}


class Naming:
    """Gives each student a key and a file name that no other in the class has."""

    def __init__(self) -> None:
        self._keys: set[str] = set()
        self._slugs: set[str] = set()

    def unique(self, student: Student) -> Student:
        wanted = printable(student.key).replace("\n", " ")
        numbered = (wanted if n == 1 else f"{wanted} ({n})" for n in count(1))
        key = next(key for key in numbered if key not in self._keys)
        slug = re.sub(r"[^\w.-]+", "_", key).strip("._-")[:40]
        if not slug or slug.casefold() in self._slugs or WINDOWS_DEVICES.fullmatch(slug):
            slug = f"{hashlib.sha256(key.encode()).hexdigest()[:8]}_{slug}"
        self._keys.add(key)
        self._slugs.add(slug.casefold())
        return replace(student, key=key, slug=slug, name=printable(student.name))


@cache
def _as_number(identifier: str) -> str:
    """Return an id as a spreadsheet leaves it, which is `429` for `0429`. Otherwise nothing."""
    found = re.fullmatch(r"0*([0-9]+?)(?:[.,]00?)?", _fold(identifier)[:40])
    return found[1] if found else ""


@cache
def spellings(name: str) -> frozenset[str]:
    """Return a name's letters from each word round, so that `Doe, Jane` meets `jane_doe`."""
    words = _words(name)
    return frozenset("".join(words[n:] + words[:n]) for n in range(len(words)))


def letters(name: str) -> str:
    """Return a name without its spaces, punctuation or letter case."""
    return "".join(_words(name))


def _words(name: str) -> list[str]:
    # Not \w, which would drop the vowel signs of Indic scripts and so merge different names.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in _fold(name)[:200])
    return "".join(kept).split()


@cache
def _fold(text: str) -> str:
    """Turkish has four letters i, whose capitals are not those of English, so all are one here."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ı", "i").replace("i\u0307", "i")
    return " ".join(plain.split())


def key_for(name: str, lms_id: str) -> str:
    """Return the key of a student from an LMS, such as `doejane (1002)`."""
    return f"{name} ({lms_id})" if lms_id not in ("", name) else name
