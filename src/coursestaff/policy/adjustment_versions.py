"""Tells a new version of a sheet of adjustments from another sheet, so no row counts twice."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from coursekit.handin.filenames import data_names
from coursekit.model.errors import CourseError
from coursestaff.ledger.remarks import Remark
from coursestaff.policy.adjustment_sheets import AdjustmentRow, students_in
from coursestaff.sheets.spreadsheets import quoted

Rows = Sequence[AdjustmentRow]
Subject = Callable[[AdjustmentRow], object]
"""Returns what is the same for two rows that adjust the same grade of the same person."""


@dataclass(frozen=True)
class Merging:
    """How files join the rows that a folder has. `known` names each that has ever had a row."""

    subject: Subject
    known: Collection[str] = ()

    def merged(
        self, kept: Rows, given: Mapping[str, Rows]
    ) -> tuple[list[AdjustmentRow], list[Remark]]:
        """Return the rows that hold once these files, by name, are given.

        A file takes the place of an earlier version of itself, and is added to any other. One that
        has never had a row takes the place of them all.
        """
        before: dict[str, list[AdjustmentRow]] = {}
        for row in kept:
            before.setdefault(row.file, []).append(row)
        others: dict[str, Rows] = {name: before[name] for name in before if name not in given}
        if any(not rows and name not in (*before, *self.known) for name, rows in given.items()):
            others = {}
        sheets = {**others, **given}
        outdated = dict(self._outdated(given, others, before))
        standing = {name: rows for name, rows in sheets.items() if name not in outdated}
        for name in (name for name in given if name in standing):
            settled = set(map(self.subject, before.get(name, ())))
            fresh = [row for row in given[name] if self.subject(row) not in settled]
            for other in (other for other in others if other in standing):
                self._require_apart(name, fresh, other, others[other])
        remarks: list[Remark] = [
            f"{name} is not used, as {later} is a later version of it. To go back, give "
            f"--adjust none --adjust {quoted(name)}."
            for name, later in outdated.items()
            if name in given
        ]
        codes = {row: row.code for row in kept}
        rows = (row for name in sorted(standing) for row in standing[name])
        return [replace(row, code=codes.get(row, "")) for row in rows], remarks

    def _outdated(
        self, given: Mapping[str, Rows], others: Mapping[str, Rows], held: Collection[str]
    ) -> Iterator[tuple[str, str]]:
        """Yield each file that has a later version, with that version. No two `held` are one."""
        sheets, new = {**others, **given}, [name for name in given if name not in held]
        versions = [(a, b) for a in others for b in new if self._are_versions(a, b, sheets)]
        # Files in one command are meant to count together, unless one is plainly a copy.
        copies = (pair for pair in combinations(sorted(given), 2) if _is_a_copy(*pair))
        versions += [(a, b) for a, b in copies if self._are_versions(a, b, sheets)]
        for one, other in versions:
            yield (other, one) if sheets[one][0].saved > sheets[other][0].saved else (one, other)

    def _are_versions(self, old: str, new: str, sheets: Mapping[str, Rows]) -> bool:
        """Whether two are one file under two names. The first release did not keep the name."""
        before, now = (set(map(self.subject, sheets[name])) for name in (old, new))
        if not before & now:
            return False
        shares_a_row = not set(sheets[old]).isdisjoint(sheets[new])
        is_an_edit = shares_a_row and (before <= now or now <= before)
        return not old or is_an_edit or _is_a_copy(old, new)

    def _require_apart(self, name: str, rows: Rows, old: str, old_rows: Rows) -> None:
        """Stop where a row of one file may be a row of another, edited."""
        before = set(map(self.subject, old_rows))
        if both := [row for row in rows if self.subject(row) in before]:
            raise CourseError(
                f"{name} and {old} both adjust {', '.join(students_in(both)[:5])}, so one change "
                f"might count twice. No grade was changed. If {name} replaces the earlier files, "
                "give --adjust none too. If both count, give both in one command, or make them "
                "one file."
            )


def _is_a_copy(one: str, other: str) -> bool:
    """Whether two names are like `adjust.csv` and `adjust (1).csv`, as a browser saves them."""
    stems = {data_names(name)[1].rpartition(".")[0] for name in (one, other)}
    return len(stems) == 1 and "(" in one + other
