"""Goes through one submission, and the archives inside it, within limits."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from coursekit.handin.formats import DAMAGE, MEGABYTE, Refused, SubmittedFile, archive_entries
from coursekit.handin.notes import FileNote, Note
from coursekit.model.errors import CourseError
from coursekit.model.files import shorten
from coursekit.model.restrictions import MAX_DEPTH, Restriction

MAX_ARCHIVE_MB = 200
MAX_ENTRIES = 30_000
MAX_CONTENT_MB = 50
MAX_NESTING = 3


def require_room(error: BaseException) -> None:
    """Stop if an error is a full disk, which must not pass for damage to a student's file."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise CourseError(
            "The temporary folder has no room to open an archive. Make room there, or set TMPDIR "
            "to another folder, and run the same command again."
        ) from error


class Unpacker:
    """Refuses a submission at the first limit that it passes.

    Attributes:
        unread: A warning about each file that could not be read.
    """

    def __init__(self) -> None:
        self.unread: list[Note] = []
        self._count = 0
        self._bytes = 0

    def files(self, entries: Iterable[SubmittedFile]) -> Iterator[SubmittedFile]:
        """Yield every file. Each can be read only until the next is asked for."""
        for entry in entries:
            self._count += 1
            self._bytes += entry.size if entry.nesting or not entry.is_archive else 0
            if entry.problem:
                raise Refused(f"{entry.path} {entry.problem}.")
            if self._count > MAX_ENTRIES:
                raise Refused(f"It is over the limit of {MAX_ENTRIES:,} files.")
            if self._bytes > MAX_CONTENT_MB * MEGABYTE:
                raise Refused(f"Its contents are over the limit of {MAX_CONTENT_MB} MB.")
            if len(entry.parts) > MAX_DEPTH:
                path = shorten("/".join(entry.parts[:3]), 100) + "/..."
                note = Note(FileNote.LEFT_OUT, path=path, detail=Restriction.DEPTH.value)
                if note not in self.unread[-5:]:
                    self.unread.append(note)
            elif entry.is_archive:
                yield from self._inside(entry)
            elif entry.parts[-1]:
                yield entry

    @contextmanager
    def reading(self, entry: SubmittedFile) -> Iterator[None]:
        """Note damage to this one file, and go on with the others."""
        try:
            yield
        except DAMAGE as error:
            require_room(error)
            self.unread.append(Note(FileNote.UNREADABLE, path=entry.path, detail=str(error)))

    def _inside(self, outer: SubmittedFile) -> Iterator[SubmittedFile]:
        if outer.nesting == MAX_NESTING:
            raise Refused(f"It is over the limit of {MAX_NESTING} zips inside one another.")
        if outer.size > MAX_ARCHIVE_MB * MEGABYTE:
            raise Refused(f"{outer.path} is over the limit of {MAX_ARCHIVE_MB} MB for an archive.")
        with self.reading(outer), ExitStack() as stack:
            inner = archive_entries(
                outer, stack, most_files=MAX_ENTRIES, most_tar_mb=MAX_ARCHIVE_MB
            )
            yield from self.files(
                replace(entry, parts=(*outer.parts, *entry.parts), nesting=outer.nesting + 1)
                for entry in inner
            )
