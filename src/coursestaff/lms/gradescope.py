"""Gradescope: its export, with a folder for each submission and one file that says whose it is."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache

from ruamel.yaml.error import YAMLError
from ruamel.yaml.main import YAML

from coursekit.model.errors import CourseError
from coursekit.model.records import structure
from coursestaff.lms.protocol import Item, Label, Lms
from coursestaff.lms.times import exact_time

MAX_METADATA_MB, MAX_SUBMISSIONS = 100, 5_000
_METADATA, _FOLDER = "submission_metadata.yml", re.compile(r"submission_[0-9]+")
# Nearly all of the file is test results, which would take minutes to parse. These lines are not.
_NEEDED = re.compile(
    r"(?m)^(?:submission_[0-9]+:.*|  ['\"]?:(?:submitters|created_at)\b.*(?:\n  [- ].*)*)"
)
_KEY = re.compile(r"(?m)^([ -]+['\"]?):")  # Ruby writes a colon in front of each key.


@dataclass(frozen=True)
class _Submitter:
    name: str
    email: str = ""
    sid: str = ""


@dataclass(frozen=True)
class _Entry:
    submitters: tuple[_Submitter, ...]
    created_at: str


class Gradescope(Lms):
    """See `Lms` for what each member means. It has no gradebook, and takes no feedback."""

    name = "gradescope"

    def labels(self, items: Mapping[str, Item], ids: Collection[str]) -> dict[str, Label]:
        folders = set(filter(_FOLDER.fullmatch, items))
        if _METADATA not in items or not folders:
            return {}
        text = "\n".join(_NEEDED.findall(items[_METADATA].text(MAX_METADATA_MB)))
        if not text or len(folders) > MAX_SUBMISSIONS or text.count("\n") > 20 * MAX_SUBMISSIONS:
            raise CourseError(
                f"{_METADATA} is unreadable, or over the limit of {MAX_METADATA_MB} MB or "
                f"{MAX_SUBMISSIONS:,} submissions. Export again, or one section at a time."
            )
        labels = {
            folder: self._label(folder, entry)
            for folder, entry in _entries(text).items()
            if folder in folders and entry.submitters
        }
        return labels | {_METADATA: Label(self.name, "", "", _METADATA, is_receipt=True)}

    def _label(self, folder: str, entry: _Entry) -> Label:
        first, *others = entry.submitters
        return Label(
            self.name,
            first.name,
            first.sid or first.email,
            folder,
            handed_in_at=exact_time(entry.created_at, f"{_METADATA}, {folder}")[0],
            download_name=folder,
            logins=tuple(filter(None, (first.email, first.sid))),
            partners=tuple(each.email or each.sid or each.name for each in others),
        )


@lru_cache(maxsize=1)  # A download is looked at several times.
def _entries(text: str) -> dict[str, _Entry]:
    try:  # This loader makes only text, lists and tables, so an id keeps the zeros in front of it.
        return structure(YAML(typ="base").load(_KEY.sub(r"\1", text)), dict[str, _Entry])
    except (YAMLError, ValueError, RecursionError) as error:
        raise CourseError(f"{_METADATA} is damaged. Export the submissions again.") from error
