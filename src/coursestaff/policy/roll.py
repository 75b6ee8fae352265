"""Who is who: one member of the class for each person, however the downloads and sheets name them.

The roll is worked out from all the facts each time, the surest first: gradebooks, the senders in an
LMS's download, rosters, and last the names of folders. It never chooses between two people.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from coursestaff.ledger.facts import Delivery, Ledger, ListedStudent
from coursestaff.ledger.grades import Student
from coursestaff.ledger.names import Naming, key_for
from coursestaff.ledger.remarks import NameList
from coursestaff.lms.systems import system_named
from coursestaff.policy import folder_names
from coursestaff.policy.members import Finder, Member, Places, Source, either
from coursestaff.sheets.spreadsheets import quoted

_Who = tuple[str, tuple[str, ...]]
"""The name and the identifiers on a roster's row."""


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
        self._ledgers = ledgers
        self.members: list[Member] = []
        self.places: dict[str, Places] = defaultdict(Places)
        for name, ledger in ledgers.items():
            self._add_gradebook(name, ledger.gradebook)
        for name, ledger in ledgers.items():
            for lms in sorted({each.sender.lms for each in ledger.deliveries} - {""}):
                own = [each for each in _by_key(ledger.deliveries) if each.sender.lms == lms]
                self._add_download(name, lms, own)
        self._add_rosters(rosters)
        sent = (each for ledger in ledgers.values() for each in _by_key(ledger.deliveries))
        self._enrol(list(dict.fromkeys((name, (name,)) for each in sent for name in each.partners)))
        for added in (False, True):
            for name, ledger in ledgers.items():
                self._add_folders(name, ledger.deliveries, added=added)
        self._give_keys([key for ledger in ledgers.values() for key in ledger.keys])

    def mistaken(self) -> set[Member]:
        """Return those known only from work that was added under a wrong name, and withdrawn."""
        standing = {
            self.places[name].senders[each.sender.key]
            for name, ledger in self._ledgers.items()
            for each in ledger.deliveries
            if each.work not in ledger.withdrawn
        }
        return {m for m in self.members if m.source is Source.ADDED and m not in standing}

    def of(self, assignment: str) -> list[Member]:
        """Return every person, and one assignment's groups."""
        return [member for member in self.members if member.group_in in (None, assignment)]

    def finder(self, assignment: str) -> Finder:
        return Finder(self.of(assignment), self.places[assignment].ids)

    @property
    def lasting_keys(self) -> list[str]:
        """The keys to keep. One from an email's folder gives way if a list names its student."""
        return [m.key for m in self.members if m.source is not Source.ADDED]

    @property
    def _people(self) -> list[Member]:
        return [member for member in self.members if member.group_in is None]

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

    def _add_download(self, assignment: str, lms_name: str, deliveries: Sequence[Delivery]) -> None:
        places, lms = self.places[assignment], system_named(lms_name)
        id_set = _id_set(lms_name, assignment, "download")
        accounts = [_Account(_id(d.sender), d.sender.name, d.logins) for d in deliveries]
        found = self._in_the_gradebook(assignment, id_set, [d.sender for d in deliveries])
        # The LMS's own rules have already found that the rest are in no row of its gradebook.
        listed = {member for member, row in places.rows.items() if row.lms == lms_name}
        found |= self._place(id_set, [a for a in accounts if a.id not in found], never=listed)
        is_known_by_id = lms and lms.ids_last and lms.shares_ids
        for delivery, account in zip(deliveries, accounts, strict=True):
            member, sender = found[account.id], delivery.sender
            lasting = (*account.logins, sender.lms_id if is_known_by_id else "")
            member.learn(sender.key, Source.DOWNLOAD, sender.name, lasting)
            places.senders[sender.key] = member
            places.ids.setdefault(member, sender.lms_id)

    def _in_the_gradebook(
        self, assignment: str, id_set: str, senders: Sequence[Student]
    ) -> dict[str, Member]:
        """Return, by id, the senders who have a row. One who has several is a group."""
        claimed = defaultdict(list)
        for member, row in self.places[assignment].rows.items():
            claimed[row.submission].append(member)
        found: dict[str, Member] = {}
        for sender in senders:
            if claimed[sender.key] and _id(sender) not in found:
                member, *others = claimed[sender.key]
                if others:
                    member = self._new()
                    member.group_in = assignment
                found[_id(sender)] = member
                member.accounts.setdefault(id_set, _id(sender))
        return found

    def _place(
        self, id_set: str, accounts: Sequence[_Account], never: Collection[Member] = ()
    ) -> dict[str, Member]:
        """Give each id its member: the one who has it, has a login of it, or alone has its name."""
        people = [member for member in self._people if member not in never]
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
        rows = dict.fromkeys((r.name, r.identifiers) for each in rosters.values() for r in each)
        found = self._enrol([(name, ids) for name, ids in rows if ids])
        found |= self._enrol([(name, ids) for name, ids in rows if not ids])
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

    def _enrol(self, rows: Sequence[_Who]) -> dict[_Who, list[Member]]:
        """Return everyone that each row could mean. A row that fits nobody makes a new member."""
        finder = Finder(self._people)
        fits = {row: finder.match(*row) for row in rows}
        # Two rows with one name, and two ids of one kind, are two students.
        claims: dict[tuple[Member, str], set[str]] = defaultdict(set)
        for (_, identifiers), members in fits.items():
            for member in members:
                claims[member, _kind(identifiers)].update(identifiers[:1])
        taken = {(m, _kind(ids)) for _, ids in rows for m in finder.identified(ids)}
        made: dict[str, Member] = defaultdict(self._new)
        for (name, identifiers), members in fits.items():
            kind, is_by_name = _kind(identifiers), not finder.identified(identifiers)
            if is_by_name and all((member, kind) in taken for member in members):
                members[:] = [made[(*identifiers, name)[0].casefold()]]
            elif is_by_name and len(claims[members[0], kind]) > 1:
                members.append(members[0])
            if len(members) == 1:
                members[0].learn(name, Source.ROSTER, name, identifiers)
        return fits

    def _add_folders(self, assignment: str, deliveries: Sequence[Delivery], *, added: bool) -> None:
        places, plain = self.places[assignment], [d for d in deliveries if not d.sender.lms]
        downloads: dict[str, set[str]] = defaultdict(set)
        for delivery in _by_key(d for d in plain if d.added == added):
            if delivery.sender.key not in places.senders:
                downloads[delivery.sender.key].add(delivery.download)
        if not downloads:
            return
        finder, logins = self.finder(assignment), folder_names.logins_in(downloads)
        fits = folder_names.candidates(downloads, {d.sender.key for d in plain}, finder)
        places.senders.update(folder_names.owners(fits, downloads, finder))
        have_sent, doubts = set(places.senders.values()), []
        for folder, members in fits.items():
            login = ""
            if folder not in places.senders:
                places.senders[folder], login = self._new(), logins.get(folder, "")
                # A correction may be anyone's. In a download, each student has one folder.
                if unsure := [member for member in members if added or member not in have_sent]:
                    places.doubtful[folder] = unsure
                    doubts.append(f"{quoted(folder)} (is it {either(unsure)}?)")
            source = Source.ADDED if added else Source.FOLDER
            places.senders[folder].learn(folder, source, folder, [login])
        if doubts:
            after = ". Each fills no row of a gradebook. Name its folder after the student's login."
            places.remarks.append(NameList("It is not clear whose these are:", doubts, after))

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


def _kind(identifiers: Sequence[str]) -> str:
    """Say what a row's first identifier looks like."""
    if not identifiers:
        return ""
    if "@" in identifiers[0]:
        return "address"
    return "number" if identifiers[0].isdecimal() else "login"


def _id(sender: Student) -> str:
    return sender.lms_id or sender.key


def _id_set(name: str, assignment: str, found_in: str) -> str:
    """Name the set of ids in which one id is one person."""
    lms = system_named(name)
    where = "" if lms and lms.shares_ids else found_in
    return f"{name} {where} {'' if lms and lms.ids_last else assignment}"
