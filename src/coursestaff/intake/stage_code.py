"""Which of a submission's files are one stage's work, for a person or a comparison to read."""

from collections.abc import Mapping

from coursekit.handin.modules import imported
from coursekit.model.course import Stage


def code_of(stage: Stage, everything: Mapping[str, str]) -> dict[str, str]:
    """Return the stage's files, by paths such as `s03_hand/hand.py`.

    A module that came in no stage's folder was copied into each. It is left out where it is unused.
    """
    code = {path: text for path, text in everything.items() if path.startswith(f"{stage.name}/")}
    elsewhere = {(_name(path), text) for path, text in everything.items() if path not in code}
    unused = {
        path
        for path, text in code.items()
        if _name(path) not in stage.exercises and (_name(path), text) in elsewhere
    }
    while unused:
        used = (text for path, text in code.items() if path not in unused)
        words = {word.lower() for word in imported(used, ())}
        reached = {path for path in unused if _top_module(path) in words}
        if not reached:
            break
        unused -= reached
    return {path: text for path, text in code.items() if path not in unused}


def _name(path: str) -> str:
    return path.partition("/")[2]


def _top_module(path: str) -> str:
    return path.split("/")[1].removesuffix(".py").lower()
