"""Reading a table however a spreadsheet saved it, and writing CSV that no spreadsheet will run."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import decode, printable, shorten
from coursestaff.sheets.workbooks import UNCALCULATED, sheets

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
MAX_COLUMNS = 2_000
_HEADER_WITHIN = 30
_ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


@dataclass(frozen=True)
class Row:
    """A row's cells, by the label of their column."""

    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str) -> float:
        """Return a cell as a number, or say which cell is not one."""
        found = number(self[column])
        if found is None:
            raise CourseError(
                f"{self.place}: {quoted(self[column])} is not a clear number. "
                "Write it like 5, -2 or 2.5, with no thousands separator."
            )
        return found


@dataclass(frozen=True)
class Spreadsheet:
    """A sheet. `headings` gives each column's own spelling by its label."""

    path: Path
    headings: dict[str, str]
    rows: list[Row]


def label(heading: str) -> str:
    """Spell a heading so that case, spacing and underscores do not matter."""
    plain = unicodedata.normalize("NFKC", heading).translate(_INVISIBLE)
    return " ".join(plain.casefold().replace("_", " ").split())


def quoted(text: str) -> str:
    """Show a user's text in a message."""
    return f'"{printable(shorten(" ".join(text.split()), 100))}"'


def read_table(path: Path, is_header: Callable[[set[str]], bool], expected: str) -> Spreadsheet:
    """Read the rows below the header, whatever the format, encoding, separator or lines above."""

    def begins(cells: list[str]) -> bool:
        return len(cells) <= MAX_COLUMNS and is_header(set(map(label, cells)))

    data = read_bytes(path, MAX_BYTES // 1_000_000)
    if data.startswith(_OLD_WORKBOOK):
        raise CourseError(
            f"{path} is an old workbook, or has a password. Save the sheet as .xlsx or CSV UTF-8."
        )
    if data.startswith(_ZIP):
        for rows in sheets(path, data, MAX_ROWS + _HEADER_WITHIN, MAX_COLUMNS):
            for start, cells in enumerate(rows[:_HEADER_WITHIN]):
                if begins(cells):
                    placed = enumerate(rows[start:], start + 1)
                    return _parse(path, ((f"{path}, row {n}", r[: len(cells)]) for n, r in placed))
    else:
        text = decode(data).rstrip("\x1a\0")
        csv.field_size_limit(MAX_BYTES)  # A worksheet can hold a whole online-text submission.
        for start, line in enumerate(islice(io.StringIO(text), _HEADER_WITHIN)):
            # A heading of one word fits every separator, so the one that splits most is meant.
            split = {
                s: next(csv.reader([line], delimiter=s, skipinitialspace=True), []) for s in ",;\t|"
            }
            if fitting := [separator for separator, cells in split.items() if begins(cells)]:
                separator = max(fitting, key=lambda each: len(split[each]))
                return _parse(path, _lines(path, text, start, separator))
    raise CourseError(f"{path} has no header row that is recognised. {expected}")


def read_bytes(path: Path, most_mb: int) -> bytes:
    """Read a file that a user named, if it is within a limit."""
    try:
        with path.open("rb") as file:
            data = file.read(most_mb * 1_000_000 + 1)
    except OSError as error:
        raise CourseError(f"Cannot read {path}: {error.strerror}. Check the name.") from error
    if len(data) > most_mb * 1_000_000:
        raise CourseError(f"{path} is over the limit of {most_mb} MB. Delete what is not needed.")
    return data


def _lines(path: Path, text: str, start: int, separator: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the header and then each row, with its place."""
    reader = csv.reader(
        islice(io.StringIO(text), start, None), delimiter=separator, skipinitialspace=True
    )
    header = next(reader)
    yield "", header
    line, raw = start + reader.line_num + 1, header
    for raw in reader:
        place, line = f"{path}, line {line}", start + reader.line_num + 1
        if len(header) == 1:  # A list of names, in which a comma is part of a name.
            raw = [f"{separator} ".join(filter(None, raw))]
        if any(map(_clean, raw[len(header) :])):
            raise CourseError(
                f"{place} has more cells than the header. Put quotes around any cell "
                f"that contains {separator!r}."
            )
        yield place, raw
    if raw is not header and raw and "\n" in raw[-1].strip() and text.count('"') % 2:
        raise CourseError(f"{place} opens a quotation mark that is never closed. Close it.")


def _parse(path: Path, lines: Iterator[tuple[str, list[str]]]) -> Spreadsheet:
    header = [_clean(cell) for cell in next(lines)[1]]
    labels = [label(cell) for cell in header]
    # Totals can repeat a heading. The first column keeps the plain label.
    labels = [f"{x} #{n}" if x and x in labels[:n] else x for n, x in enumerate(labels)]
    rows: list[Row] = []
    for place, raw in lines:
        cells = [_clean(cell) for cell in raw]
        if not any(cells) or cells == header:
            continue
        if UNCALCULATED in cells:
            raise CourseError(
                f"{place} has a formula with no saved value. Open it in a spreadsheet, and save it."
            )
        if len(rows) == MAX_ROWS:
            raise CourseError(f"{path} is over the limit of {MAX_ROWS:,} rows. Split the class.")
        rows.append(Row(place, dict(zip(labels, cells, strict=False))))
    return Spreadsheet(path, {x: cell for x, cell in zip(labels, header, strict=True) if x}, rows)


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", cell).translate(_INVISIBLE).replace("\xa0", " ").strip()
    kept_as_text = re.fullmatch(r"=\"([^\"]*)\"|'([-+]?[0-9][0-9.,]*)", text)
    return kept_as_text[1] or kept_as_text[2] or "" if kept_as_text else text


def number(cell: str) -> float | None:
    """Read a number in any locale. `1,234` could be either of two, so it is not one."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell)).strip()
    text = re.sub(r"^\((.*)\)$|^(.*[0-9])-$", r"-\1\2", text)
    text = re.sub(r"^([-+]) ", r"\1", text)
    if re.fullmatch(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}", text) or len(text) > 30:
        return None
    if found := re.fullmatch(r"[-+]?[0-9]{1,3}([,. '’])[0-9]{3}(?!\1)[.,][0-9]+", text):
        text = text.replace(found[1], "")
    if not re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][-+]?0?[0-9])?", text):
        return None
    return float(text.replace(",", "."))


def inert(text: str) -> str:
    """Keep text from being taken for a formula. A lone dash is Moodle's word for "never"."""
    text = printable(text)
    risky = text.lstrip().startswith(_FORMULA) or text.startswith(("\t", "\n"))
    return f"'{text}" if risky and text != "-" else text


def to_csv(rows: Iterable[Sequence[str | float]]) -> str:
    """Return CSV with all text in quotes, so that no `;` in it can open a cell of its own."""
    rows = iter(rows)
    text = io.StringIO()
    csv.writer(text).writerow(next(rows))
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()
