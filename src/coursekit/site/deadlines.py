"""Puts a term's deadlines on the pages of a release or a site."""

import re
from collections.abc import Iterator, Mapping

from coursekit.model.deadlines import DEADLINES, Deadline, Deadlines
from coursekit.model.files import decode
from coursekit.model.records import versioned

_STAGE_TABLE = "docs/.generated/stages.md"


def with_deadlines(files: Mapping[str, bytes], term: Deadlines | None) -> dict[str, bytes]:
    """Return a course's files, with the deadlines on its pages and in their own file."""
    if term is None:
        return dict(files)
    texts = {DEADLINES: versioned(term)}
    for stage in {name for deadline in term.deadlines for name in deadline.stages}:
        if (path := f"docs/stages/{stage}.md") in files:
            own = (each for each in term.deadlines if stage in each.stages)
            notes = (f"> **Due {each.when}.** {_policy(each, term)}".strip() for each in own)
            page = decode(files[path])
            heading = re.search(r"(?m)^# .*", page)
            cut = heading.end() if heading else 0
            texts[path] = "\n\n".join([page[:cut], "\n>\n".join(notes), page[cut:].lstrip("\n")])
    if term.deadlines and _STAGE_TABLE in files:
        texts[_STAGE_TABLE] = "\n".join(_table(decode(files[_STAGE_TABLE]), term)) + "\n"
    return {**files, **{path: text.encode("utf-8") for path, text in texts.items()}}


def _table(table: str, term: Deadlines) -> Iterator[str]:
    head, rule, *rows = table.splitlines()
    yield from (f"{head} Due |", f"{rule}---|")
    for row in rows:
        own = (d.when for d in term.deadlines if any(f"/{name}.md)" in row for name in d.stages))
        yield f"{row} {'; '.join(own)} |"
    usual, *others = {_policy(deadline, term) for deadline in term.deadlines}
    yield ""
    yield "Each stage's page says what it costs to hand it in late." if others else usual


def _policy(deadline: Deadline, term: Deadlines) -> str:
    if not deadline.late_penalty:
        return ""
    words = (
        f"Late work loses {deadline.late_penalty:g}% of the maximum for each day or part of one."
    )
    if term.slip_days and not deadline.slip_days:
        return f"{words} Slip days cannot be used here."
    if term.slip_days:
        days = "1 slip day" if term.slip_days == 1 else f"{term.slip_days} slip days"
        words += f" You have {days} for the term: a slip day cancels one late day, automatically."
    if deadline.slip_days < term.slip_days:
        words += f" At most {deadline.slip_days} can be used here."
    return words
