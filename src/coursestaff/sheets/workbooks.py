"""The sheets of an Excel workbook, as the text that each cell shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from coursekit.model.errors import CourseError

MAX_UNPACKED_MB = 100
UNCALCULATED = "\0formula"
"""Stands for a formula whose value was not saved with it."""


def sheets(path: Path, data: bytes, most_rows: int, most_columns: int) -> Iterator[list[list[str]]]:
    """Yield each visible sheet, the open one first. One past a limit is cut just past it."""
    import openpyxl  # It is slow to load.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(entry.file_size for entry in archive.infolist())
        if size > MAX_UNPACKED_MB * 1_000_000:
            raise CourseError(f"{path} unpacks to over {MAX_UNPACKED_MB} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):  # About styles that it does not keep.
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=saved)
                for saved in (True, False)
            )
        for sheet in sorted(values.worksheets, key=lambda each: each is not values.active):
            if sheet.sheet_state == "visible":
                both = (_rows(each, most_rows) for each in (sheet, formulas[sheet.title]))
                yield [_row(shown, typed, most_columns) for shown, typed in zip(*both, strict=True)]
    except CourseError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise CourseError(
            f"{path} is not a readable .xlsx workbook. Save the sheet as CSV UTF-8 or as .xlsx."
        ) from error


def _rows(sheet: Any, most: int) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs state a size that is wrong.
    return islice(sheet.iter_rows(), most + 1)


def _row(values: Any, formulas: Any, most: int) -> list[str]:
    cells = [
        UNCALCULATED
        if value.value is None and value.data_type == "n" and formula.value
        else _text(value)
        for value, formula in zip(values[: most + 1], formulas, strict=False)
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime):
        is_day = value.time() == time() and "h" not in cell.number_format.lower()
        if is_day:
            return f"{value:%Y-%m-%d}"
        return f"{value:%Y-%m-%d %H:%M:%S}" if value.second else f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    shown = re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    if "%" in shown:
        return f"{value * 100:.12g}%"
    if value == int(value):  # An id may be shown with zeros in front.
        return str(int(value)).zfill(len(shown) if set(shown) == {"0"} else 0)
    return f"{value:.12g}%" if "%" in cell.number_format else f"{value:.12g}"
