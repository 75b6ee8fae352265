"""feedback-upload.zip: everyone's feedback, under the names by which their LMS hands it out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from coursekit.handin.notes import Note
from coursekit.model.files import replacing
from coursekit.model.zips import write_zip, zipped
from coursestaff.handback.pages import Pages
from coursestaff.ledger.grades import Grade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.remarks import Remark, name_lists
from coursestaff.lms.protocol import Lms, Reply
from coursestaff.lms.systems import systems
from coursestaff.sheets.spreadsheets import quoted

FEEDBACK_ZIP = "feedback-upload.zip"
_THROUGH_A_PARTNER = "Reached only if the LMS has them in a group with the one who handed in"
_DIFFERENT = "Their own page in feedback/ differs from their group's, so send it by hand"


def write_feedback_zip(out: Path, grades: Sequence[Grade], pages: Pages) -> list[Remark]:
    """Replace or remove the zip in `out`. Return lines about it, and about whom it misses."""
    path = out / FEEDBACK_ZIP
    path.unlink(missing_ok=True)
    used = Counter(grade.student.lms for grade in grades if grade.has_own_submission)
    lms = max(systems(), key=lambda lms: used[lms.name])
    system = lms.name.capitalize()
    if not used[lms.name]:
        return []
    if not lms.feedback_upload:
        return [f"{system} takes no zip of feedback. Attach the pages in feedback/ by hand."]
    replies, remarks = _replies(lms, grades)
    lines = [f"There is no {FEEDBACK_ZIP}, as it would be empty."]
    if replies:
        with replacing(path) as stream:
            write_zip(stream, ((r.path, _content(r, grade, pages)) for r, grade in replies))
        count = "1 submission" if len(replies) == 1 else f"{len(replies)} submissions"
        lines = [f"{FEEDBACK_ZIP} has feedback on {count}, for {system}. {lms.feedback_upload}"]
    return [*lines, *name_lists(remarks)]


def _replies(
    lms: Lms, grades: Sequence[Grade]
) -> tuple[list[tuple[Reply, Grade]], dict[str, list[str]]]:
    partners: dict[str, list[Grade]] = defaultdict(list)
    for grade in grades:
        if not grade.student.download_name:  # Whoever handed in is answered directly.
            partners[grade.partner].append(grade)
    replies: list[tuple[Reply, Grade]] = []
    remarks: dict[str, list[str]] = defaultdict(list)
    for grade in sorted(grades, key=lambda grade: grade.student.key):
        who = quoted(grade.student.key)
        if grade.absent and not grade.adjustments:  # They are listed already, and miss nothing.
            continue
        if grade.partner and not grade.pending and not grade.student.download_name:
            remarks[_THROUGH_A_PARTNER].append(who)
            continue
        reply = _reply(lms, grade)
        if not reply.path:
            remarks[f"Not reached by {FEEDBACK_ZIP}, as {reply.remark}"].append(who)
            continue
        if reply.remark:
            remarks[reply.remark].append(who)
        group = [grade, *partners[grade.partner or grade.student.key]]
        shared = _shared(group)
        replies.append((reply, shared))
        for member in (member for member in group if _own(member) != _own(shared)):
            remarks[_DIFFERENT].append(quoted(member.student.key))
    return replies, remarks


def _reply(lms: Lms, grade: Grade) -> Reply:
    if grade.absent:
        return Reply(remark="nothing was handed in under their name")
    if grade.pending:
        return Reply(remark="the grade is not final")
    if grade.student.lms != lms.name:
        return Reply(remark=f"they are not from the {lms.name.capitalize()} download")
    return lms.reply_to(grade.student)


def _own(grade: Grade) -> tuple[object, ...]:
    return Counter(grade.adjustments), grade.penalty


def _shared(group: Sequence[Grade]) -> Grade:
    """Leave out what applies to only some of a group, as the LMS may show one file to them all."""
    grade = group[0]
    if all(_own(each) == _own(grade) for each in group):
        return grade
    return replace(
        grade,
        adjustments=tuple(a for a in grade.adjustments if all(a in g.adjustments for g in group)),
        penalty=grade.penalty if all(g.penalty == grade.penalty for g in group) else None,
        notes=(
            Note(GradeNote.GROUP_PAGE),
            *(note for note in grade.notes if all(note in g.notes for g in group)),
        ),
    )


def _content(reply: Reply, grade: Grade, pages: Pages) -> bytes:
    if reply.form == "text":
        return pages.feedback_as_text(grade).encode("utf-8")
    page = pages.feedback(grade).encode("utf-8")
    return page if reply.form == "page" else zipped([("feedback.html", page)])
