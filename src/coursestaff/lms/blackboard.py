"""Blackboard: its flat download with a receipt for each attempt, and its Grade Center file."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from coursestaff.ledger.grades import Student
from coursestaff.lms.columns import choose_column, maximum_in_heading
from coursestaff.lms.protocol import Cells, Gradebook, Item, Label, Lms, Person, RowMatch
from coursestaff.lms.times import read_time
from coursestaff.sheets.spreadsheets import Spreadsheet, inert

# `head` is the title and the username, which may both hold `_`. `word` is "attempt", translated.
_ITEM = re.compile(
    r"(?P<attempt>(?P<head>[^_]*_.+?)_(?P<word>[^_0-9]+)_"
    r"(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})-(?P<clock>[0-9]{2}-[0-9]{2}-[0-9]{2}))(?P<tail>.*)"
)
_RECEIPT = ".txt"
_MAX_RECEIPT_MB = 1
_HEADING_LINES = 3  # Below these, a receipt may hold the student's own words.
# Totals say "up to", and a column that shows letters or percentages does not say "Score".
_COLUMN = re.compile(
    r"(?P<title>.*?) ?\[total pts: (?P<points>[0-9][0-9.,]*)(?: score)?\] ?\| ?(?P<id>[0-9]+)"
)
_NO_GRADE = ("needs grading", "needs marking", "in progress")


@dataclass(frozen=True)
class _Receipt:
    """What a receipt says. `files` gives the student's own name for each file in the download."""

    name: str = ""
    title: str = ""
    files: dict[str, str] = field(default_factory=dict)


class Blackboard(Lms):
    """See `Lms` for what each member means."""

    name = "blackboard"
    gradebook = "a Blackboard Grade Center download (Last Name, First Name, Username, ...)"

    def labels(self, items: Mapping[str, Item], ids: Collection[str]) -> dict[str, Label]:
        found = _named_by_blackboard(items)
        receipts = {
            each["attempt"]: _read_receipt(items[item].text(_MAX_RECEIPT_MB), each["head"])
            for item, each in found.items()
            if each["tail"] == _RECEIPT
        }
        titles = _titles(found.values(), receipts, ids)
        names = {found[f"{key}{_RECEIPT}"]["head"]: r.name for key, r in receipts.items() if r.name}
        labels = {}
        for item, each in found.items():
            title = titles[each["head"]]
            username = each["head"][len(title) + 1 :]
            originals = receipts.get(each["attempt"], _Receipt()).files
            labels[item] = Label(
                self.name,
                names.get(each["head"], username),
                username,
                originals.get(item) or each["tail"].removeprefix("_") or item,
                handed_in_at=read_time(f"{each['date']} {each['clock']}"),
                assignment=title,
                is_receipt=each["tail"] == _RECEIPT,
                download_name=each["attempt"],
            )
        return labels

    def is_gradebook(self, headings: set[str]) -> bool:
        has_points = any("[total pts" in heading for heading in headings)
        return "username" in headings and (has_points or "last access" in headings)

    def read_gradebook(self, table: Spreadsheet, wanted: str | None) -> Gradebook:
        if_none = (
            "such as `Stage 1 [Total Pts: 100 Score] |1234`. Set the column's primary display to "
            "Score, download it again, and keep its heading as it is."
        )
        column = choose_column(table, _COLUMN, wanted, if_none)
        maximum = maximum_in_heading(table, column)
        people = []
        for row in table.rows:
            if username := row["username"]:
                name = f"{row['first name']} {row['last name']}".strip() or username
                grade = "" if row[column.string].casefold() in _NO_GRADE else row[column.string]
                logins = (username.partition("@")[0], row["student id"])
                cells: Cells = [inert(row["last name"]), inert(row["first name"]), username, ""]
                people.append(Person(username, name, logins, grade, maximum, cells))
        header: Cells = ["Last Name", "First Name", "Username", table.headings[column.string]]
        return Gradebook(self, [header], len(header) - 1, people)

    def rows_of(self, student: Student, sheet: Gradebook) -> RowMatch:
        found = _ITEM.fullmatch(student.download_name)
        if found and student.name == student.lms_id:  # With no receipt, the username was a guess.
            usernames = (each for each in _endings(found["head"]) if each.endswith(student.lms_id))
            return RowMatch(next(filter(None, map(sheet.with_id, usernames)), []))
        return RowMatch(sheet.with_id(student.lms_id))


def _named_by_blackboard(items: Mapping[str, Item]) -> dict[str, re.Match[str]]:
    """Leave out a name such as `my_screen_shot_<time>_1.png`, in another system's download."""
    found = {item: each for item in items if (each := _ITEM.fullmatch(item))}
    kinds = {item: (each["head"].partition("_")[0], each["word"]) for item, each in found.items()}
    alike = Counter(kinds[item] for item in found if found[item]["tail"].startswith("_"))
    return {
        item: each
        for item, each in found.items()
        if each["word"].lower() == "attempt"
        or f"{each['attempt']}{_RECEIPT}" in items
        or alike[kinds[item]] * 2 > len(items)
    }


def _read_receipt(text: str, head: str) -> _Receipt:
    """Go by the values alone, as the words in front of them are translated."""
    values = [re.split("[:：]", line, maxsplit=1)[-1].strip() for line in text.splitlines()]
    values = list(filter(None, values))
    files = {
        renamed: re.split(r"[/\\]", original)[-1]
        for original, renamed in pairwise(values)
        if renamed.startswith(head)
    }
    top = values[:_HEADING_LINES]
    for name, _, username in (value.removesuffix(")").rpartition("(") for value in top):
        if name and head.lower().endswith(f"_{username.lower()}"):
            return _Receipt(name.strip(), head[: -len(username) - 1], files)
    return _Receipt("", next((title for title in top if head.startswith(f"{title}_")), ""), files)


def _endings(head: str) -> list[str]:
    """Return all that could be the username in a head, the longest first."""
    return [head[n + 1 :] for n, mark in enumerate(head) if mark == "_"]


def _titles(
    found: Iterable[re.Match[str]], receipts: Mapping[str, _Receipt], ids: Collection[str]
) -> dict[str, str]:
    """Return the title at the start of each head: a receipt's, or else what all heads share."""
    heads = {each["attempt"]: each["head"] for each in found}
    stated = {heads[key]: receipt.title for key, receipt in receipts.items() if receipt.title}
    known = sorted(set(stated.values()), key=len, reverse=True)
    # A single head cannot show where its title ends, but those that were graded earlier can.
    earlier = [each["head"] for each in map(_ITEM.fullmatch, ids) if each]
    usernames = {each.lower() for each in ids}
    columns = zip(*(head.split("_")[:-1] for head in (*heads.values(), *earlier)), strict=False)
    shared = max(1, len([*takewhile(lambda parts: len({*parts}) == 1, columns)]))

    def guess(head: str) -> str:
        if title := next((each for each in known if head.startswith(f"{each}_")), ""):
            return title
        parts = head.split("_")
        # Usernames may share a start too, such as `s_`, which only a gradebook can tell.
        cuts = (n for n in range(1, shared) if "_".join(parts[n:]).lower() in usernames)
        return "_".join(parts[: next(cuts, shared)])

    return {head: stated.get(head) or guess(head) for head in heads.values()}
