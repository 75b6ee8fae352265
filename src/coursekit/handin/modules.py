"""A student's own modules and data files: which go with the answers, and where each belongs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

from coursekit.handin.formats import Refused, SubmittedFile
from coursekit.handin.latest import latest
from coursekit.model import workspace
from coursekit.model.restrictions import COURSE_FOLDERS, MAX_MODULES, Restriction, is_data
from coursekit.model.settings import STAGE_NAME

# Not `ast`: a file with a syntax error still has imports, and parsing is for the sandbox.
_IMPORT = re.compile(r"(?m)(?:^|[;:])[ \t]*(?:from|import)\b(?:\([^()]*\)|\\\n|.)*")


@dataclass(frozen=True)
class Found:
    """A file of a submission. `names` are from `module_names` or `data_names`."""

    entry: SubmittedFile
    names: tuple[str, ...]
    text: str

    @property
    def folders(self) -> tuple[str, ...]:
        return self.entry.parts[:-1]

    @property
    def in_stage(self) -> tuple[str, ...]:
        """The folders from a stage's own folder downwards, or none if it is in no stage's."""
        starts = [n for n, part in enumerate(self.folders) if STAGE_NAME.fullmatch(part)]
        return self.folders[starts[-1] :] if starts else ()


def imported(texts: Iterable[str], provided: Collection[str]) -> set[str]:
    """Return the words of all import statements, except where they name a `provided` file."""
    dotted = {path.removesuffix(".py").replace("/", ".") for path in provided}
    statements = " ".join(statement for text in texts for statement in _IMPORT.findall(text))
    names = (name.removeprefix("stages.").strip(".") for name in re.findall(r"[\w.]+", statements))
    return {word for name in names if name.lower() not in dotted for word in name.split(".")}


def _module_words(texts: Iterable[str], provided: Collection[str]) -> set[str]:
    """Return the words that can only be modules, in lower case. The loader ignores their case."""
    statements = (statement for text in texts for statement in _IMPORT.findall(text))
    heads = (re.sub(r"(?s)(\bfrom\b.*?)\bimport\b.*", r"\1", each) for each in statements)
    return {word.lower() for word in imported(heads, provided)}


def _nearest_first(files: Iterable[Found], answers: Collection[Found]) -> list[Found]:
    """Order files so that, of two for one place, the first is from the attempt that is graded."""
    copies: dict[object, dict[SubmittedFile, Found]] = {}
    for found in files:
        # In a stage's folder, only the exact name is what `course check` ran.
        name = found.names[0 if found.in_stage else -1]
        copies.setdefault((found.folders, name), {})[found.entry] = found
    newest = {entry for group in copies.values() for entry in latest(list(group))}
    folders = {answer.folders for answer in answers}

    def distance(found: Found) -> tuple[object, ...]:
        shared = max(_in_common(found.folders, each) for each in folders)
        place = (-shared, found.entry.nesting, len(found.folders))
        return (*place, found.entry not in newest, found.names[0] != found.names[-1])

    return sorted((found for group in copies.values() for found in group.values()), key=distance)


def own_modules(
    answers: Mapping[str, Found],
    others: Iterable[Found],
    exercises: Collection[str],
    given: Collection[str],
) -> dict[str, Found]:
    """Return, by path, the modules that the answers import, and those that these import in turn."""
    provided = {*exercises, *given}
    given_names = {path.rpartition("/")[2] for path in given}
    waiting = [
        found
        for found in others
        if (name := f"{found.names[-1].lower()}.py") not in workspace.NOT_WORK
        and (found.in_stage or name == "__init__.py" or name not in given_names)
    ]
    waiting = _nearest_first(waiting, answers.values())
    taken: dict[str, Found] = {}
    words: set[str] = set()
    any_case: set[str] = set()
    new = list(answers.values())
    while new:
        words |= imported((found.text for found in new), provided)
        any_case |= _module_words((found.text for found in new), provided)
        new = []
        names = {name for found in waiting for name in (*found.folders, *found.names)}
        # A file that is spelled just as it is imported goes before one in another case.
        unmet = any_case - {name.lower() for name in names & words}
        wanted = words | {name for name in names if name.lower() in unmet}
        for found in waiting:
            for path in _places(found, wanted, answers):
                if path.lower() not in provided and path not in taken:
                    taken[path] = found
                    new.append(found)
            if len({each.entry.parts for each in taken.values()}) > MAX_MODULES:
                raise Refused(Restriction.MODULES.value)
    return taken


def _places(found: Found, words: set[str], answers: Mapping[str, Found]) -> list[str]:
    """Return where a file goes, if `words` ask for it. One outside the stages goes in each."""
    if found.in_stage:
        if "tests" in found.folders[: -len(found.in_stage)]:
            return []
        stages, packages = {found.in_stage[0]}, {found.in_stage[1:]}
    else:
        stages = {path.partition("/")[0] for path in answers}
        shared = {_in_common(found.folders, answer.folders) for answer in answers.values()}
        packages = {found.folders[count:] for count in shared}
    return [
        "/".join((stage, *package, f"{name}.py"))
        for package in sorted(packages)
        if words.issuperset(package) and (name := _name_in(package, found, words))
        for stage in sorted(stages)
    ]


def _name_in(package: tuple[str, ...], found: Found, words: set[str]) -> str | None:
    """Return the name that a file is wanted by."""
    if found.names[0] == "__init__" and package:
        return found.names[0]
    if found.names[0].startswith("test_") and found.folders[-2:-1] == ("stages",):
        return found.names[-1]  # An extra test file, which nothing imports.
    return next((name for name in found.names if name in words), None)


def _in_common(first: tuple[str, ...], second: tuple[str, ...]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))))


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
    for found in _nearest_first(others, code.values()):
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
