"""What there is to say about a submission: a kind and its data, put in words only when shown."""

from dataclasses import dataclass
from enum import Enum

from coursekit.model.files import printable


class NoteKind(Enum):
    """A family of kinds. A kind's name is stored, and its value is the wording."""


@dataclass(frozen=True)
class Note:
    """One note, flag or warning. Its kind's wording shows which of the fields it fills.

    Attributes:
        path: A file, as the student handed it in.
        names: Exercise files, stages or other things of which there may be several.
    """

    kind: NoteKind
    names: tuple[str, ...] = ()
    path: str = ""
    stage: str = ""
    count: int = 0
    detail: str = ""

    def __str__(self) -> str:
        return self.worded(self.kind.value)

    def worded(self, wording: str) -> str:
        """Fill in a wording, such as one that speaks to the student."""
        return printable(wording.format_map(vars(self) | {"names": ", ".join(self.names)}))


class FileNote(NoteKind):
    """What became of the files."""

    REFUSED = "Not graded. {detail}"
    UNREADABLE = "{path} is damaged, locked or unreadable ({detail})."
    LEFT_OUT = "{path} is left out. {detail}"
    OWN_MODULES = "Own modules: {names}."
    DATA_FILES = "Data files: {names}."
    RENAMED = "Took {path} as {names}."
    MISNAMED = "{path} was not graded. Name the file {names}."
    CHOSEN = "Graded {path}, and not {names}."
    CHOSEN_AS_LATEST = "Graded {path}, as the latest attempt, and not {names}."
    COPY_NOT_GRADED = (
        "Graded {path}, and not {names}, which looks like a conflict copy and differs. "
        "If the copy has the newer work, put that in the graded file and hand it in again."
    )

    # Flags, which only staff see.
    HAND_IN_AGAIN = "Nothing could be graded. Ask for it to be handed in again."
    PARTLY_READ = "{detail} The rest was graded."
    STOOD_IN = "No {names} was handed in, so {path} stood in."
    DEFINED_ELSEWHERE = "{path} defines {detail}, but only {names} is graded for that."
    AMBIGUOUS = "Two files could be {detail}. Took {path}, and not {names}."
    FROM_SOLUTIONS = "{names} came from a folder called solutions."
