"""`course grade` on real downloads and sheets, with a stand-in for the suites alone."""

import csv
import os
import re
import zipfile
from datetime import datetime

from coursekit.handin.notes import Note
from coursekit.model.files import write
from coursestaff.autograde.autograder import Autograder, has_work
from coursestaff.grading import updating
from coursestaff.ledger.grades import Grade, StageGrade
from coursestaff.ledger.notes import GradeNote
from coursestaff.ledger.out_folder import read_folder

from .classroom import FLAGS, compile_templates_once
from .harness import Workspace

PEOPLE = {"ann": ("Ann", "Able", 101), "bob": ("Bob", "Baker", 102), "cy": ("Cy", "Cole", 103)}
SYSTEMS = ("canvas", "moodle", "blackboard", "brightspace", "folders")
DEADLINE = 10
"""The last day of November 2025 that is on time."""
POLICY = ("--due", f"2025-11-{DEADLINE} UTC", "--late-penalty", 10)
DAMAGED = None


def work(score):
    """Return an exercise file that earns this score."""
    return f"SCORE = {score}\n"


def noon(day):
    return datetime(2025, 11, day, 12)


class Staffroom:
    """Makes the files that an instructor has, and grades them. `said` is the last output.

    An attempt is a login, a score and a day. A file's `SCORE` is what it earns in its stage.
    A score such as `"0 # held"` holds the grade.
    """

    def __init__(self, course, folder, patch):
        self.space, self.folder = Workspace(course.root), folder
        self.out, self.said = folder / "out", ""
        compile_templates_once(patch)
        patch.setattr(Autograder, "grades", _by_their_own_word)
        patch.setattr(updating, "check_likeness", lambda _, graded: (list(graded.grades), []))

    def file(self, name, text, day=1):
        write(path := self.folder / name, text)
        os.utime(path, (noon(day).timestamp(),) * 2)
        return path

    def email(self, name, score, day, file="book.py"):
        """Return a folder that holds one student's folder."""
        return self.file(f"mail-{name}-{day}/{name}/{file}", work(score), day).parents[1]

    def download(self, lms, *attempts, file="book.py"):
        path = self.folder / f"download-{len(list(self.folder.glob('download-*')))}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for login, score, day in attempts:
                own, text = ("w.zip", "PK\3\4") if score is DAMAGED else (file, work(score))
                name = _name_in(lms, login, day, own)
                archive.writestr(zipfile.ZipInfo(name, noon(day).timetuple()[:6]), text)
        return path

    def gradebook(self, lms, *attempts, title="Homework"):
        """Return the whole class's export. Only Moodle's shows the attempts."""
        days = {login: day for login, _, day in attempts}
        rows = [_row_in(lms, login, days.get(login)) for login in PEOPLE]
        name = f"export-{len(list(self.folder.glob('export-*')))}.csv"
        return self.file(name, "\n".join([_HEADS[lms].format(title), *rows, ""]))

    def handed_in(self, lms, *attempts):
        """Return the arguments for a download and the gradebook of the same moment."""
        return self.download(lms, *attempts), "--gradebook", self.gradebook(lms, *attempts)

    def run(self, *arguments):
        """Return a command's exit status."""
        done = self.space.course(*arguments, *FLAGS)
        self.said = " ".join(done.said.split())
        return done.returncode

    def grade(self, *arguments, out=None):
        """Return each total, by the student's login."""
        assert self.run("grade", *arguments, "--out", out or self.out) == 0, self.said
        return self.totals(out)

    def refusal(self, *arguments, out=None):
        """Return why a command is refused, which must leave every result and fact as it was."""
        before = self._files(out or self.out)
        assert self.run("grade", *arguments, "--out", out or self.out) == 2, self.said
        assert self._files(out or self.out) == before
        return self.said

    def _files(self, out):
        files = read_folder(out).items()
        return {path: data for path, data in files if not path.startswith(("attempts/", "."))}

    def rows(self, name="grades.csv", out=None):
        with ((out or self.out) / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def totals(self, out=None):
        rows = self.rows(out=out)
        totals = {_login(row["student"]): float(row["total"]) for row in rows}
        assert len(totals) == len(rows), "somebody has two rows"
        return totals

    def upload(self, out=None):
        """Return the points in gradebook.csv, by the student's login."""
        rows = self.rows("gradebook.csv", out)
        [column] = (name for name in (rows[0] if rows else ["Grade"]) if _COLUMN.match(name))
        found = {_login(" ".join(row.values())): float(row[column]) for row in rows}
        return {login: points for login, points in found.items() if login in PEOPLE}

    def attempt(self, login, status, out=None):
        """Return the id of a student's one attempt with this status."""
        rows = (row for row in self.rows("attempts.csv", out) if _login(row["student"]) == login)
        [found] = (row["attempt"] for row in rows if row["status"] == status)
        return found


def _login(text):
    return next((login for login in PEOPLE if login in text.lower()), text)


def _by_their_own_word(_autograder, out, counted, deliveries):
    grades = []
    for each in deliveries:
        files, results = read_folder(out / "attempts" / each.content), []
        for stage in counted.stages:
            code = b"".join(data for path, data in files.items() if path.startswith(stage.name))
            scores = (float(re.search(rb"\d+", code)[0]),) if has_work(each, stage) else ()
            held = (Note(GradeNote.AS_WRITTEN, detail="A secret."),) if b"held" in code else ()
            results.append(StageGrade(stage.name, sum(scores), 100, scores, held=held))
        grades.append(Grade(each.sender, tuple(results), each.notes, each.flags, each.files))
    return grades


def _name_in(lms, login, day, file):
    first, last, number = PEOPLE[login]
    late = "LATE_" if day > DEADLINE else ""
    return {
        "canvas": f"{last}{first}".lower() + f"_{late}{number}_{day + 10}{number}_{file}",
        "moodle": f"{first} {last}_{number}_assignsubmission_file/{file}",
        "blackboard": f"HW_{login}_attempt_2025-11-{day:02}-12-00-00_{file}",
        "brightspace": f"{number}-9 - {first} {last} - Nov {day}, 2025 1200 PM - {file}",
        "folders": f"{login}/stages/{file}",
    }[lms]


_COLUMN = re.compile("Homework|Stage|Grade$")
_HEADS = {
    "canvas": "Student,ID,SIS Login ID,Section,{} (9)\nPoints Possible,,,,100",
    "moodle": "Identifier,Full name,Email address,Status,Grade,Maximum grade,"
    "Last modified (submission),Last modified (grade)",
    "blackboard": "Last Name,First Name,Username,{} [Total Pts: 100 Score] |9",
    "brightspace": "Username,Last Name,First Name,{} Points Grade <Numeric MaxPoints:100>,"
    "End-of-Line Indicator",
}
_HEADS["folders"] = _HEADS["blackboard"]


def _row_in(lms, login, day):
    first, last, number = PEOPLE[login]
    if lms == "moodle":
        time = f"{noon(day):%A, %d %B %Y}, 12:00 PM" if day else "-"
        status = "Submitted for grading" if day else "No submission"
        return f'Participant {number},{first} {last},{login}@example.test,{status},,100,"{time}",-'
    if lms == "canvas":
        return f'"{last}, {first}",{number},{login},A,'
    return f"#{login},{last},{first},,#" if lms == "brightspace" else f"{last},{first},{login},"
