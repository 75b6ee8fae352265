"""Who is who: one member of the class for each person, however the downloads and sheets name them.

The roll is worked out from all the facts each time, the surest first: gradebooks, the senders in an
LMS's download, rosters, and last the names of folders. It never chooses between two people.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from coursestaff.ledger.facts import Delivery, Ledger, ListedStudent
from coursestaff.ledger.grades import Student
from coursestaff.ledger.names import Directory, Naming, key_for
from coursestaff.ledger.remarks import NameList, Remark
from coursestaff.lms.systems import system_named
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
        return [member for member in named if member in identified] or [*named, *identified]


def either(members: Iterable[Member]) -> str:
    """List the members that something could mean."""
    return " or ".join(quoted(member.key or next(iter(member.keys))) for member in members)


@dataclass
class Places:
    """Where the members are in one assignment's facts."""

    senders: dict[str, Member] = field(default_factory=dict)
    rows: dict[Member, ListedStudent] = field(default_factory=dict)
    roster: list[tuple[ListedStudent, Member]] = field(default_factory=list)
    ids: dict[Member, str] = field(default_factory=dict)
    unclear: set[Member] = field(default_factory=set)
    """Those who may have sent work that could not be given to them."""
    remarks: list[Remark] = field(default_factory=list)


@dataclass(frozen=True)
class _Account:
    id: str
    name: str
    logins: tuple[str, ...]


class Roll:
    """The class of one folder, or of a whole term. `places` has each assignment by its name."""

    def __init__(
        self, ledgers: Mapping[str, Ledger], rosters: Mapping[str, Sequence[ListedStudent]]
    ) -> None:
        self.members: list[Member] = []
        self.places: dict[str, Places] = defaultdict(Places)
        for name, ledger in ledgers.items():
            self._add_gradebook(name, ledger.gradebook)
        for name, ledger in ledgers.items():
            self._add_download(name, ledger)
        self._add_rosters(rosters)
        for added in (False, True):
            for name, ledger in ledgers.items():
                self._add_folders(name, ledger.deliveries, added=added)
        self._give_keys([key for ledger in ledgers.values() for key in ledger.keys])

    def of(self, assignment: str) -> list[Member]:
        """Return every person, and one assignment's groups."""
        return [member for member in self.members if member.group_in in (None, assignment)]

    def finder(self, assignment: str) -> Finder:
        return Finder(self.of(assignment), self.places[assignment].ids)

    @property
    def lasting_keys(self) -> list[str]:
        """The keys to keep. One from an email's folder gives way if a list names its student."""
        return [m.key for m in self.members if min(m.keys.values()) is not Source.ADDED]

    def _new(self) -> Member:
        self.members.append(Member())
        return self.members[-1]

    def _add_gradebook(self, assignment: str, rows: Sequence[ListedStudent]) -> None:
        if not rows:
            return
        accounts = [_Account(row.identifiers[0], row.name, row.identifiers[1:]) for row in rows]
        found = self._place(_id_set(rows[0].lms, assignment, "gradebook"), accounts)
        places, lms = self.places[assignment], system_named(rows[0].lms)
        for row, account in zip(rows, accounts, strict=True):
            member, key = found[account.id], key_for(row.download_name or row.name, account.id)
            lasting = row.identifiers if lms and lms.ids_last else account.logins
            member.learn(key, Source.GRADEBOOK, row.name, lasting)
            member.learn(key_for(row.name, account.id), Source.GRADEBOOK, row.name)
            places.rows[member], places.ids[member] = row, account.id

    def _add_download(self, assignment: str, ledger: Ledger) -> None:
        places, claimed = self.places[assignment], defaultdict(list)
        for member, row in places.rows.items():
            claimed[row.submission].append(member)
        by_lms: dict[str, list[Delivery]] = defaultdict(list)
        for delivery in _by_key(ledger.deliveries):
            by_lms[delivery.sender.lms].append(delivery)
        by_lms.pop("", None)
        for name, deliveries in by_lms.items():
            lms, id_set = system_named(name), _id_set(name, assignment, "download")
            accounts = [_Account(_id(d.sender), d.sender.name, d.logins) for d in deliveries]
            found: dict[str, Member] = {}
            for sender in (d.sender for d in deliveries if claimed[d.sender.key]):
                member, *others = claimed[sender.key]
                if others:
                    member = self._new()
                    member.group_in = assignment
                found[_id(sender)] = member
                member.accounts.setdefault(id_set, _id(sender))
            # The LMS's own rules have already found that the rest are in no row of its gradebook.
            listed = [member for member, row in places.rows.items() if row.lms == name]
            rest = [account for account in accounts if account.id not in found]
            found |= self._place(id_set, rest, never=listed)
            for delivery, account in zip(deliveries, accounts, strict=True):
                member, sender = found[account.id], delivery.sender
                is_known_by_id = lms and lms.ids_last and lms.shares_ids
                lasting = (*account.logins, sender.lms_id if is_known_by_id else "")
                member.learn(sender.key, Source.DOWNLOAD, sender.name, lasting)
                places.senders[sender.key] = member
                places.ids.setdefault(member, sender.lms_id)

    def _place(
        self, id_set: str, accounts: Sequence[_Account], never: Iterable[Member] = ()
    ) -> dict[str, Member]:
        """Give each id its member: the one who has it, has a login of it, or alone has its name."""
        barred = set(never)
        people = [m for m in self.members if m.group_in is None and m not in barred]
        found = {m.accounts[id_set]: m for m in people if id_set in m.accounts}
        lookups: tuple[Callable[[Finder, _Account], list[Member]], ...] = (
            lambda finder, account: finder.identified(account.logins),
            lambda finder, account: finder.named(account.name),
        )
        for lookup in lookups:
            if waiting := {a.id: a for a in accounts if a.id not in found}.values():
                finder = Finder(member for member in people if id_set not in member.accounts)
                fits = {account.id: lookup(finder, account) for account in waiting}
                wanted = Counter(member for members in fits.values() for member in members)
                for own_id, members in fits.items():
                    if len(members) == 1 and wanted[members[0]] == 1:
                        found[own_id], members[0].accounts[id_set] = members[0], own_id
        for account in accounts:
            if account.id not in found:
                found[account.id] = self._new()
                found[account.id].accounts[id_set] = account.id
        return found

    def _add_rosters(self, rosters: Mapping[str, Sequence[ListedStudent]]) -> None:
        rows = dict.fromkeys(
            (row.name, row.identifiers) for each in rosters.values() for row in each
        )
        found: dict[tuple[str, tuple[str, ...]], list[Member]] = {}
        for has_ids in (True, False):
            finder = Finder(member for member in self.members if member.group_in is None)
            fits = {row: finder.match(*row) for row in rows if bool(row[1]) == has_ids}
            first_ids: dict[Member, set[str]] = defaultdict(set)
            for (_, identifiers), members in fits.items():
                for member in members:
                    first_ids[member].update(identifiers[:1])
            made: dict[str, Member] = {}
            for (name, identifiers), members in fits.items():
                if not members:
                    known_as = (*identifiers, name)[0].casefold()
                    made[known_as] = made.get(known_as) or self._new()
                    members.append(made[known_as])
                elif len(first_ids[members[0]]) > 1 and not finder.identified(identifiers):
                    members *= 2  # Two students on the roster have this one member's name.
                if len(members) == 1:
                    members[0].learn(name, Source.ROSTER, name, identifiers)
            found |= fits
        for assignment, roster in rosters.items():
            places = self.places[assignment]
            for row in roster:
                member, *others = members = found[row.name, row.identifiers]
                if others:
                    places.remarks.append(
                        f"The roster's row for {quoted(row.name)} is not used, as its name and ids "
                        f"do not settle that it is {either(dict.fromkeys(members))}. Correct it, "
                        "or copy the student from grades.csv."
                    )
                else:
                    places.roster.append((row, member))

    def _add_folders(self, assignment: str, deliveries: Sequence[Delivery], *, added: bool) -> None:
        places, plain = self.places[assignment], [d for d in deliveries if not d.sender.lms]
        together: dict[str, set[str]] = defaultdict(set)
        for delivery in _by_key(d for d in plain if d.added == added):
            if delivery.sender.key not in places.senders:
                together[delivery.sender.key].add(delivery.download)
        if not together:
            return
        prefixes = Counter(
            start for key in {d.sender.key for d in plain} for start, _ in _splits(key)
        )
        finder, fits = self.finder(assignment), {}
        for key in together:
            logins = (login for start, login in _splits(key) if prefixes[start] > 1)
            by_login = filter(None, (finder.identified([login]) for login in logins))
            exact = [member for member in finder.identified([key]) if key in member.keys]
            fits[key] = exact or finder.find(key) or next(by_login, [])
        rivals: dict[Member, list[str]] = defaultdict(list)
        for key, members in fits.items():
            if len(members) == 1:
                rivals[members[0]].append(key)
        doubtful = []
        for member, keys in rivals.items():
            surest = [key for key in keys if key in member.keys]
            surest = surest or [key for key in keys if finder.identified([key])] or keys
            for key in keys:
                others = (other for other in keys if other != key)
                is_apart = any(together[key] & together[other] for other in others)
                if not is_apart or surest == [key]:
                    places.senders[key] = member
        shared = os.path.commonprefix(list(together)) if len(together) > 1 else ""  # noqa: RUF071
        for key, members in fits.items():
            if key not in places.senders:
                places.senders[key] = self._new()
                ends = [login for start, login in _splits(key) if shared.startswith(start)]
                places.senders[key].identifiers += [x for x in ends[-1:] if not x.isdecimal()]
                if unsure := [m for m in members if m not in places.senders.values()]:
                    places.unclear.update(unsure)
                    doubtful.append(f"{quoted(key)} (is it {either(unsure)}?)")
            places.senders[key].learn(key, Source.ADDED if added else Source.FOLDER, key)
        if doubtful:
            after = ". Each fills no row of a gradebook. Name its folder after the student's login."
            places.remarks.append(NameList("It is not clear whose these are:", doubtful, after))

    def _give_keys(self, given: Sequence[str]) -> None:
        """A key that was given out stays, so that scripts and adjustments go on working."""
        age = {key: position for position, key in reversed(list(enumerate(given)))}

        def rank(member: Member, key: str) -> tuple[int, int]:
            return age.get(key, len(given)), member.keys[key]

        best = {m: min(m.keys, key=lambda key: rank(m, key)) for m in self.members}
        naming = Naming()
        for member in sorted(self.members, key=lambda m: (*rank(m, best[m]), best[m])):
            unique = naming.unique(Student(best[member], "", ""))
            member.key, member.slug = unique.key, unique.slug


def _by_key(deliveries: Iterable[Delivery]) -> list[Delivery]:
    """The order in which work was given must not decide anything."""
    return sorted(deliveries, key=lambda delivery: delivery.sender.key)


def _id(sender: Student) -> str:
    return sender.lms_id or sender.key


def _id_set(name: str, assignment: str, found_in: str) -> str:
    """Name the set of ids in which one id is one person."""
    lms = system_named(name)
    where = "" if lms and lms.shares_ids else found_in
    return f"{name} {where} {'' if lms and lms.ids_last else assignment}"


def _splits(folder: str) -> list[tuple[str, str]]:
    """Return each way to read a name such as `hand-ann-lee` as an assignment and a login."""
    return [(folder[: cut.end()], folder[cut.end() :]) for cut in re.finditer("[-_](?=.)", folder)]
