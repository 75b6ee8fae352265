"""Whose a plain folder is, going by its name."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

from coursestaff.policy.members import Finder, Member


def candidates(
    folders: Collection[str], all_folders: Collection[str], finder: Finder
) -> dict[str, list[Member]]:
    """Return everyone that each folder could be named after.

    A start such as `hand-` is taken for the assignment's name if two of `all_folders` have it.
    """
    starts = Counter(start for folder in all_folders for start, _ in _splits(folder))
    found = {}
    for folder in folders:
        exact = [member for member in finder.identified([folder]) if folder in member.keys]
        logins = (login for start, login in _splits(folder) if starts[start] > 1)
        by_login = filter(None, (finder.identified([login]) for login in logins))
        found[folder] = exact or finder.find(folder) or next(by_login, [])
    return found


def owners(
    fits: Mapping[str, list[Member]], downloads: Mapping[str, set[str]], finder: Finder
) -> Iterator[tuple[str, Member]]:
    """Yield each folder that has one sure owner. `downloads` are those that each folder came in.

    Two folders that came together are two people's, so only the surer goes to the one they fit.
    """
    rivals: dict[Member, list[str]] = defaultdict(list)
    for folder, members in fits.items():
        if len(members) == 1:
            rivals[members[0]].append(folder)
    for member, folders in rivals.items():
        surest = [folder for folder in folders if folder in member.keys]
        surest = surest or [folder for folder in folders if finder.identified([folder])] or folders
        for folder in folders:
            others = (other for other in folders if other != folder)
            has_a_rival = any(downloads[folder] & downloads[other] for other in others)
            if not has_a_rival or surest == [folder]:
                yield folder, member


def logins_in(folders: Collection[str]) -> dict[str, str]:
    """Return what follows the start that all these folders share: `ann` for `hand-ann`."""
    shared = os.path.commonprefix(list(folders)) if len(folders) > 1 else ""  # noqa: RUF071
    ends = {f: login for f in folders for start, login in _splits(f) if shared.startswith(start)}
    return {folder: login for folder, login in ends.items() if not login.isdecimal()}


def _splits(folder: str) -> list[tuple[str, str]]:
    """Return each way to read a name such as `hand-ann-lee` as an assignment and a login."""
    return [(folder[: cut.end()], folder[cut.end() :]) for cut in re.finditer("[-_](?=.)", folder)]
