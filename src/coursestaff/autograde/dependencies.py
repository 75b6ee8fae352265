"""A guess at which of a student's earlier stages hold helpers that a later one uses."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from coursekit.model.course import Stage
from coursekit.model.files import read_text

_DEFINED = re.compile(r"(?m)\b(?:def|class)[ \t]+(\w+)|(?:^ {0,4}|\bself\.)(\w+)[ \t]*[:=]")


def stages_needed(stage: Stage, earlier: Sequence[Stage], files: Mapping[str, str]) -> list[Stage]:
    """Return the stages that define a name which the reference lacks and this work needs.

    A wrong guess costs nothing: it only adds a combination to try.
    """
    needed = _used(_of(stage, files))
    found = []
    for each in reversed(earlier):
        own = _of(each, files)
        reference = {name: read_text(each.reference / name) for name in each.exercises}
        if needed & (_defined(own) - _defined(reference)):
            found.append(each)
            needed |= _used(own)
    return found


def _of(stage: Stage, files: Mapping[str, str]) -> dict[str, str]:
    code = ((path, text) for path, text in files.items() if path.endswith(".py"))
    return {path: text for path, text in code if path.startswith(f"{stage.name}/")}


def _defined(files: Mapping[str, str]) -> set[str]:
    names = {"".join(groups) for text in files.values() for groups in _DEFINED.findall(text)}
    return names | {PurePosixPath(path).stem for path in files}


def _used(files: Mapping[str, str]) -> set[str]:
    """Return the names that these files import or look up on something, and do not define."""
    text = "\n".join(files.values())
    imports = " ".join(re.findall(r"\bimport[ \t]+(\([^()]*\)|.*)", text))
    return {*re.findall(r"\.(\w+)", text), *re.findall(r"\w+", imports)} - _defined(files)
