"""Changes many files of a folder, all or none.

The new files and copies of the old ones are written first, and then a journal. While the journal
exists the change is unfinished, and `undo` takes it back: at once, or in the run after a kill.
"""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from coursekit.model.files import contents_of, make_folder, prune, write
from coursekit.model.manifest import fingerprint
from coursekit.model.records import CoursePath, read_record, versioned

UNFINISHED = ".course/unfinished"
_JOURNAL = f"{UNFINISHED}/journal.json"


@dataclass(frozen=True)
class _Step:
    """Whether there was a file before, and the fingerprint of the new one, if there is one."""

    had: bool
    new: str


@dataclass(frozen=True)
class _Journal:
    steps: dict[CoursePath, _Step]


def apply(folder: Path, changes: Mapping[str, bytes | None]) -> None:
    """Give each path its content, in order. None removes the file."""
    work, steps = folder / UNFINISHED, {}
    try:
        write(work / ".gitignore", "*\n")
        for path, new in changes.items():
            if (old := contents_of(folder / path)) == new:
                continue
            steps[path] = _Step(had=old is not None, new=_identify(new))
            for side, content in (("old", old), ("new", new)):
                if content is not None:
                    write(work / side / path, content)
        write(folder / _JOURNAL, versioned(_Journal(steps)))
        for path in steps:
            if changes[path] is None:
                (folder / path).unlink()
                prune((folder / path).parent, folder)
            else:
                make_folder((folder / path).parent)
                (work / "new" / path).replace(folder / path)
        (folder / _JOURNAL).unlink()
    finally:
        undo(folder)


def undo(folder: Path) -> None:
    """Take back an unfinished change, if there is one. This too may be interrupted."""
    work = folder / UNFINISHED
    if not work.is_dir():
        return
    remedy = f"Delete {work}, put the folder back as it was with Git, and release again."
    journal = read_record(folder / _JOURNAL, _Journal, remedy) or _Journal({})
    for path, step in reversed(journal.steps.items()):
        file, old = folder / path, work / "old" / path
        if _identify(contents_of(file)) == step.new:  # An edit made since then stays.
            if not step.had:
                file.unlink()
            elif old.exists():
                make_folder(file.parent)
                old.replace(file)
        prune(file.parent, folder)
    (folder / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(work)
    prune(work.parent, folder)


def _identify(content: bytes | None) -> str:
    return "" if content is None else fingerprint(content)
