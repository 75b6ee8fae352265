"""A student's data files: which of them go with the code, and where each belongs."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from coursekit.handin.modules import Found, nearest_first
from coursekit.model.restrictions import COURSE_FOLDERS, is_data


def could_be_data(found: Found) -> bool:
    """Whether a file is in a place for data, as far as its path alone can tell."""
    if not is_data(found.entry.parts[-1]):
        return False
    if found.in_stage:
        return not (COURSE_FOLDERS - {"stages"}) & {*found.folders[: -len(found.in_stage)][-1:]}
    return not {"docs", "site", "tests"} & {*found.folders}


def data_files(
    code: Mapping[str, Found], others: Iterable[Found], given: Collection[str]
) -> Iterator[tuple[str, Found]]:
    """Yield paths for all that is in a stage's folder or a package, and for what the code names."""
    text = "\n".join(found.text for found in code.values()).lower()
    stages = {path.partition("/")[0] for path in code}
    homes: dict[tuple[str, ...], set[str]] = {}
    for path, found in code.items():
        homes.setdefault(found.folders, set()).add(path.rpartition("/")[0])
    for found in nearest_first(others, code.values()):
        named = next((name for name in found.names if name.lower() in text), None)
        if found.in_stage:
            if found.in_stage[0] not in stages:
                continue
            paths = ["/".join((*found.in_stage, found.names[0]))]
        else:
            above = (found.folders[:n] for n in range(len(found.folders), -1, -1))
            beside = next((folders for folders in above if folders in homes), None)
            if beside is None:
                continue
            below = (*found.folders[len(beside) :], named or found.names[0])
            paths = ["/".join((h, *below)) for h in sorted(homes[beside]) if named or "/" in h]
        yield from ((path, found) for path in paths if path.lower() not in given)
