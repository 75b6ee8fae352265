"""The names in a Canvas download: `<name>[_LATE]_<user id>_<attachment id>_<file>`.

A group's name can end in numbers and a file's can begin with them, so one name may be read in
several ways. The gradebook and the rest of the download then decide.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

ANONYMOUS = "anonymous"
_IDS = re.compile(
    r"(?<![^_])(?=(?P<id>[1-9][0-9]*|anon_[0-9A-Za-z]+)_"
    r"(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))$)"
)
_LATE = re.compile(r"(?:^|_)(?:LATE|late)$")
_LONGEST = 400
_FULL_ID = 3  # Groups and files are mostly numbered with fewer digits than this, and ids are not.


@dataclass(frozen=True)
class Reading:
    """One way to read a name. A text entry or a link has no attachment."""

    name: str
    late: bool
    id: str
    attachment: str
    file: str


def readings(item: str) -> list[Reading]:
    """Return each way to read a name, from left to right."""
    found: list[Reading] = []
    for each in _IDS.finditer(item) if len(item) <= _LONGEST else ():
        before = item[: each.start()].removesuffix("_")
        name = _LATE.sub("", before)
        # Canvas keeps only lower-case letters, digits and `_` in a name.
        if "." in name or (found and (name != name.lower() or re.search(r"[ ()-]", name))):
            break
        is_anonymous = each["id"].startswith("anon_")
        if name or is_anonymous:
            file = each["file"] or each["entry"]
            late, attachment = name != before, each["attachment"] or ""
            found.append(Reading(name or ANONYMOUS, late, each["id"], attachment, file))
            if is_anonymous or late:
                return found[-1:]
    return found


def likeliest(items: Iterable[str], ids: Collection[str]) -> dict[str, Reading]:
    """Read each name that could be Canvas's. `ids` are the user ids that are known to exist."""
    options = {item: found for item in items if (found := readings(item))}
    names: dict[str, set[str]] = defaultdict(set)
    users: dict[str, set[str]] = defaultdict(set)
    files: dict[str, set[str]] = defaultdict(set)
    for item, found in options.items():
        for each in found:
            names[each.id].add(each.name)
            users[each.name].add(each.id)
            files[each.attachment or item].add(item)
    clear = [found[0] for found in options.values() if len(found) == 1]
    id_sizes = {len(each.id) for each in clear}
    attachment_sizes = {len(each.attachment) for each in clear if each.attachment}
    # Two students may have one name. Where most would, they are groups such as `team_101`.
    namesakes = sum(len(users[found[0].name]) > 1 for found in options.values())
    are_groups = namesakes * 2 > len(options)

    def doubts(each: Reading) -> tuple[int, ...]:
        numbers = filter(None, (each.id, each.attachment))
        return (
            each.id not in ids,
            len(names[each.id]) > 1 or len(files[each.attachment]) > 1,
            _oddness(each.id, id_sizes) + _oddness(each.attachment, attachment_sizes),
            -min(_FULL_ID, *map(len, numbers)),
            are_groups and len(users[each.name]) > 1,
        )

    return {item: min(found, key=doubts) for item, found in options.items()}


def _oddness(number: str, sizes: set[int]) -> int:
    """Return by how many digits a number is unlike the others. One more or less is common."""
    if not number or not sizes:
        return 0
    return max(0, min(sizes) - len(number) - 1, len(number) - max(sizes) - 1)
