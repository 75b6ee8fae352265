"""The people of a class, and how to find one from what somebody typed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from coursestaff.ledger.facts import ListedStudent
from coursestaff.ledger.names import Directory
from coursestaff.ledger.remarks import Remark
from coursestaff.sheets.spreadsheets import quoted


class Source(IntEnum):
    """What named a member. A new member's key comes from the first of these that did."""

    DOWNLOAD = 1
    FOLDER = 2
    GRADEBOOK = 3
    ROSTER = 4
    ADDED = 5


@dataclass(eq=False)
class Member:
    """A person, or a group that an LMS made one submission for.

    Attributes:
        identifiers: The logins, email addresses and ids that are theirs in every assignment.
        accounts: Their id in each set of ids, such as Canvas's, or one Moodle assignment's.
        keys: Each key that they could have, with what suggests it.
        group_in: For a group, its assignment.
    """

    names: list[str] = field(default_factory=list)
    identifiers: list[str] = field(default_factory=list)
    accounts: dict[str, str] = field(default_factory=dict)
    keys: dict[str, Source] = field(default_factory=dict)
    group_in: str | None = None
    key: str = ""
    slug: str = ""

    @property
    def aliases(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.keys, *self.names, *self.identifiers)))

    @property
    def source(self) -> Source:
        """The first of the sources that named them."""
        return min(self.keys.values())

    @property
    def is_listed(self) -> bool:
        """Whether an LMS or a roster knows them, and not just the name of a folder."""
        return not {*self.keys.values()} <= {Source.FOLDER, Source.ADDED}

    def learn(self, key: str, source: Source, name: str, identifiers: Iterable[str] = ()) -> None:
        self.keys[key] = min(source, self.keys.get(key, source))
        self.names = list(dict.fromkeys((*self.names, name)))
        self.identifiers = list(dict.fromkeys(filter(None, (*self.identifiers, *identifiers))))


class Finder:
    """Finds members from what someone typed."""

    def __init__(self, members: Iterable[Member], ids: Mapping[Member, str] | None = None) -> None:
        """`ids` hold in just the assignment that is being searched."""
        self._members, own = list(members), ids or {}
        self._by_key = {member.key: member for member in self._members if member.key}
        self._directory = Directory(
            ((*m.keys, *(f"'{key}" for key in m.keys), *m.identifiers, own.get(m, "")), m.names)
            for m in self._members
        )

    def find(self, typed: str) -> list[Member]:
        """Return everyone that a key, an identifier or a name could mean."""
        if typed in self._by_key:
            return [self._by_key[typed]]
        return [self._members[n] for n in self._directory.find(typed)]

    def identified(self, identifiers: Iterable[str]) -> list[Member]:
        found = {n for each in identifiers if each for n in self._directory.identified(each)}
        return [self._members[n] for n in sorted(found)]

    def named(self, name: str) -> list[Member]:
        return [self._members[n] for n in sorted(self._directory.named(name))]

    def match(self, name: str, identifiers: Iterable[str]) -> list[Member]:
        """Return everyone that a row could mean. If its cells disagree, that is all of them."""
        named, identified = self.find(name) if name else [], self.identified(identifiers)
        agreed = [member for member in named if member in identified]
        # Of two with one name, the first has it as their key, and `find` gives only that one.
        namesakes = [member for member in identified if member in self.named(name)]
        return agreed or namesakes or [*named, *identified]


def either(members: Iterable[Member]) -> str:
    """List the members that something could mean."""
    return " or ".join(quoted(member.key or next(iter(member.keys))) for member in members)


@dataclass
class Places:
    """Where the members are in one assignment's facts.

    Attributes:
        senders: The member behind each sender's key.
        rows: Each one's row in the gradebook.
        ids: Each one's id in the LMS, which may hold for just this assignment.
        doubtful: Whom a folder could belong to, by its name, where that could not be settled.
    """

    senders: dict[str, Member] = field(default_factory=dict)
    rows: dict[Member, ListedStudent] = field(default_factory=dict)
    roster: list[tuple[ListedStudent, Member]] = field(default_factory=list)
    ids: dict[Member, str] = field(default_factory=dict)
    doubtful: dict[str, list[Member]] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
