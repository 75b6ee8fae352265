"""design.json, in which a graded folder keeps the shares, the marks and the percentage."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from coursekit.model.files import write
from coursekit.model.records import STORED, Must, Text, read_record, versioned
from coursestaff.marking.marks import MarksFile, given_marks

FILE, _VERSION = "design.json", 2
_Percent = Annotated[float, Must("from 0 to 100", lambda percent: 0 <= percent <= 100)]


@dataclass
class MarkBook:
    """What is known about the marking of a class.

    Attributes:
        class_id: Empty until the first pages are written, and then never changed.
        percents: The last --design for each stage, so that another assignment starts without.
        shares: The grader of each student, by the student's id.
        files: Each file that has a grader's latest mark for some code.
        shared: The ids of the students whom every grader marks.
    """

    class_id: Text
    percents: dict[Text, _Percent]
    graders: list[Text]
    shares: dict[Text, Text]
    files: list[MarksFile]
    shared: list[Text] = field(default_factory=list)

    @classmethod
    def load(cls, folder: Path) -> "MarkBook":
        remedy = "Move it away, and give --marks and --design again."
        return read_record(folder / FILE, cls, remedy, _VERSION) or cls("", {}, [], {}, [])

    def save(self, folder: Path) -> None:
        """A changed file makes the grades stale, so one that would say the same is left alone."""
        if self != self.load(folder):
            write(folder / FILE, versioned(self, _VERSION))

    def keep(self, files: Iterable[MarksFile]) -> None:
        """Add these files, and drop any in which every mark has been replaced."""
        latest = {}
        for given in given_marks([*files, *self.files]):
            mark, file = given.mark, given.file
            grader = file.content.class_id, given.grader.casefold()
            latest[grader, mark.student, mark.stage, mark.code] = file
        needed = {file.recency: file for file in latest.values()}
        self.files = [needed[recency] for recency in sorted(needed)]


_CLASS = override(rename="class")
STORED.register_structure_hook(MarkBook, make_dict_structure_fn(MarkBook, STORED, class_id=_CLASS))
STORED.register_unstructure_hook(
    MarkBook, make_dict_unstructure_fn(MarkBook, STORED, class_id=_CLASS)
)
