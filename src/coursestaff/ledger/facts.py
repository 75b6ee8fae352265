"""ledger.json: all that a graded folder was ever given. No grade is stored here."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from coursekit.handin.notes import Note
from coursekit.model.files import contents_of, write
from coursekit.model.pythons import Version
from coursekit.model.records import STORED, CoursePath, Must, read_record
from coursestaff.ledger.grades import Student
from coursestaff.ledger.options import Options

LEDGER, LEDGER_VERSION = "ledger.json", 1
EXPORT = "given/gradebook-export"
_ContentId = Annotated[str, Must("a digest", str.isalnum)]


@dataclass(frozen=True)
class Delivery:
    """One sender's work, as one download or email brought it.

    Attributes:
        sender: Whose it is and when it came, as far as the download says.
        content: The name of the folder in attempts/ that holds its files.
        download: Tells which senders came together, and so are different people.
        serial, logins, partners: As in `Label`.
        added: Whether staff added it by hand, as a correction to what the download has.
        alone: Whether it came as an archive by itself, whose name need not be the student's.
        inherited: Whether it is from results that tools without a ledger wrote.
        first_saved, last_saved: The earliest and latest time on its files, in seconds, each with
            the time on the download itself.
        python: The version that the student worked on, if their zip says.
        received: When it was first given to `course grade`. No grade depends on this.
    """

    sender: Student
    content: _ContentId
    files: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    flags: tuple[Note, ...] = ()
    download: str = ""
    serial: int = 0
    logins: tuple[str, ...] = ()
    partners: tuple[str, ...] = ()
    added: bool = False
    alone: bool = False
    inherited: bool = False
    first_saved: tuple[float, float] = (0, 0)
    last_saved: tuple[float, float] = (0, 0)
    python: Version | None = None
    received: str = ""

    @property
    def work(self) -> tuple[str, str]:
        """The same for the same files from the same sender."""
        return self.sender.key, self.content

    def handed_in(self, time: str, *, late: bool) -> "Delivery":
        """Return it with a time that its download did not give."""
        return replace(self, sender=replace(self.sender, handed_in_at=time, late=late))


@dataclass(frozen=True)
class ListedStudent:
    """One student on a roster or in a gradebook.

    Attributes:
        identifiers: Ids, logins and email addresses.
        team: Those with the same team are partners.
        assignment: The one assignment of a term that the row holds for, if not for all.
        lms: If the list is a gradebook, its LMS. The first identifier is then the LMS's own.
        submission: The key of the sender that the LMS has for this row. A group has several rows.
        handed_in_at, late, due, draft, unsent, download_name: As in a gradebook's `Person`.
    """

    name: str
    identifiers: tuple[str, ...] = ()
    partners: tuple[str, ...] = ()
    team: str = ""
    extension: str = ""
    assignment: str = ""
    lms: str = ""
    submission: str = ""
    handed_in_at: str = ""
    late: bool = False
    due: str = ""
    draft: bool = False
    unsent: bool = False
    excused: bool = False
    download_name: str = ""


@dataclass(frozen=True)
class ReportedTime:
    """When an attempt was handed in, as something other than its download says.

    Attributes:
        who: The student's name, and then their ids, logins and email addresses. The name is empty
            if there is none.
        time: In ISO 8601, with an offset if one is known. Empty if nothing was handed in.
        zone: An abbreviation such as PST that stood beside a time without an offset.
        attachments: The `Label.serial` of each file of the attempt, if the report has them.
        due: The student's own deadline, in ISO 8601.
        late: Whether the report says that it was late. The time is then of a late attempt.
        waived: Whether a teacher has said in the LMS that it does not count as late.
    """

    who: tuple[str, ...]
    time: str
    zone: str = ""
    attachments: tuple[int, ...] = ()
    due: str = ""
    late: bool = False
    waived: bool = False
    excused: bool = False


@dataclass
class Ledger:
    """The facts of one assignment.

    Attributes:
        withdrawn: The `Delivery.work` of each attempt that does not count.
        export: The copy, in this folder, of the gradebook that was last given.
        gradebook: That gradebook's students.
        times, earlier_times: What `--times` last gave, and all that it gave before.
        worksheet_times: Every time of handing in that any gradebook has shown.
        adjustment_files: The name of every file that has held adjustments.
        confirmed_column: A column that is right, though its title names other stages.
        keys: The `student` keys that were given out, which never change.
        uploaded: The points that any upload has held, by key.
    """

    options: Options = field(default_factory=Options)
    deliveries: list[Delivery] = field(default_factory=list)
    withdrawn: list[tuple[str, str]] = field(default_factory=list)
    roster: list[ListedStudent] = field(default_factory=list)
    export: CoursePath | None = None
    gradebook: list[ListedStudent] = field(default_factory=list)
    times: list[ReportedTime] = field(default_factory=list)
    earlier_times: list[ReportedTime] = field(default_factory=list)
    worksheet_times: list[ReportedTime] = field(default_factory=list)
    adjustment_files: list[str] = field(default_factory=list)
    confirmed_column: str = ""
    keys: list[str] = field(default_factory=list)
    uploaded: dict[str, list[float]] = field(default_factory=dict)

    def receive(self, new: list[Delivery]) -> None:
        """Add deliveries. One that is here already stays one, whatever the order."""
        kept: dict[object, Delivery] = {}
        for each in (*self.deliveries, *new):
            same = (each.sender, each.content, each.serial, each.download)
            first = kept.get(same, each)
            kept[same] = replace(
                each,
                added=first.added or each.added,
                first_saved=min(first.first_saved, each.first_saved),
                last_saved=max(first.last_saved, each.last_saved),
                python=max(filter(None, (first.python, each.python)), default=None),
                received=first.received,
            )
        self.deliveries = list(kept.values())

    def save(self, out: Path) -> None:
        text = json.dumps({"version": LEDGER_VERSION, **STORED.unstructure(self)}).encode()
        if contents_of(out / LEDGER) != text:
            write(out / LEDGER, text)


def read_ledger(out: Path) -> Ledger | None:
    """Return a folder's facts, if it has a ledger."""
    remedy = "Restore it from a backup, or give your downloads and sheets to a new --out folder."
    return read_record(out / LEDGER, Ledger, remedy, LEDGER_VERSION)
