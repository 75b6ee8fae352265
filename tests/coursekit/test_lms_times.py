"""What each LMS says of when work came, of deadlines, and of who handed it in."""

import json
from contextlib import ExitStack

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.model.zips import zipped
from coursestaff.intake.submissions import find_submissions
from coursestaff.ledger.facts import ReportedTime
from coursestaff.lms import gradescope, handin_times
from coursestaff.lms.protocol import Item
from coursestaff.lms.systems import labels, read_sheet
from coursestaff.lms.times import exact_time

DUE, EARLY, LATE = (f"2026-11-0{day}T23:59:00+00:00" for day in (2, 1, 5))
REPORT = """Student Name,Student ID,Course ID,Assignment Name,Due Date,Submitted Date
Student One,1001,7,Stage 1,"Nov 2, 2026","Nov 3, 2026 at 1:05:09 AM PST"
Student Two,1002,7,Stage 2,"Nov 9, 2026","Nov 10, 2026 at 11:00:00 PM PST"
"""
METADATA = """---
submission_11:
  :submitters:
  - :name: Student One
    :sid: 00123
    :email: one@example.invalid
  - :name: Student Two
    :email: two@example.invalid
  :created_at: 2026-11-02 12:00:00.000000000 -08:00
  :results:
    output: |+
      submission_12:
        :submitters: []

...
submission_12:
  :submitters:
  - :name: 'No'
    :sid:
    :email: three@example.invalid
  :created_at: 2026-11-03 01:00:00.000000000 Z
  :history:
  - :created_at: 2026-11-01 01:00:00.000000000 Z
"""


@pytest.fixture
def read(tmp_path):
    def read(*contents, column=None):
        paths = [tmp_path / f"times{n}" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            write(path, content if isinstance(content, str | bytes) else json.dumps(content))
        return handin_times.read_times(paths, column)

    return read


@pytest.fixture
def people(tmp_path):
    def people(text):
        write(tmp_path / "export.csv", text)
        return read_sheet(tmp_path / "export.csv", None).people

    return people


@pytest.fixture
def export(tmp_path):
    def export(metadata=METADATA):
        files = {f"submission_{n}/book.py": b"" for n in (11, 12)}
        files["submission_metadata.yml"] = metadata.encode()
        write(tmp_path / "e.zip", zipped((f"export/{name}", data) for name, data in files.items()))
        with ExitStack() as stack:
            return find_submissions(tmp_path / "e.zip", ["book.py"], (), stack)

    return export


def submission(user, time=LATE, files=(5,), **more):
    attached = [{"id": each} for each in files]
    row = {"user_id": user, "assignment_id": 9, "cached_due_date": DUE, "attachments": attached}
    return {**row, "submitted_at": time and time.replace("+00:00", "Z"), **more}


@pytest.mark.parametrize(
    ("text", "offset", "zone"),
    [
        ("2026-11-25 21:05", "", ""),
        ("25/11/2026 21:05", "", ""),
        ("11/25/2026 9:05 PM", "", ""),
        ("Nov 25, 2026 at 9:05:00\u202fPM PST", "", "PST"),
        ("2026-11-25T21:05:00Z", "+00:00", ""),
        ("2026-11-25 21:05 UTC", "+00:00", ""),
        ("2026-11-25 21:05 GMT+2", "+02:00", ""),
        ("2026-11-25 21:05 -0800 PST", "-08:00", ""),
    ],
)
def test_a_time_keeps_its_offset_or_its_zones_abbreviation(text, offset, zone):
    assert exact_time(text, "") == (f"2026-11-25T21:05:00{offset}", zone)


@pytest.mark.parametrize(
    "time",
    ["2/11/2026 9:05", "9:05 2.11.2026", "25/11/26 9:05", "2026-11-02", "Nov 2 9:05", "46328"],
)
def test_a_time_that_could_mean_two_things_is_refused_with_its_line(read, time):
    with pytest.raises(CourseError, match=f'line 3: "{time}"'):
        read(f"login,time\none,2026-11-02 9:05\ntwo,{time}\n")


def test_a_plain_sheet_names_students_in_any_way(read):
    sheet = "Name;Email;Date;Time\nStudent One;;2026-11-02;9:05\n;two@x;2026-11-03;9:05\nNone;;;\n"
    assert read(sheet) == [
        ReportedTime(("Student One",), "2026-11-02T09:05:00"),
        ReportedTime(("", "two@x"), "2026-11-03T09:05:00"),
    ]
    assert read("id,time\n1001.0,2026-11-02 9:05\n")[0].who == ("", "1001")
    with pytest.raises(CourseError, match="Keep one of those columns"):
        read("id,time,submitted\n1,2026-11-02 9:05,2026-11-03 9:05\n")


def test_the_late_report_is_read_for_one_assignment(read):
    first = ReportedTime(("Student One", "1001"), "2026-11-03T01:05:09", "PST", late=True)
    assert read(REPORT, column="stage 1 (9)") == [first]
    assert read(REPORT.partition("Student Two")[0]) == [first]
    for column in (None, "Stage 3 (9)"):
        with pytest.raises(CourseError, match='"Stage 1", "Stage 2"'):
            read(REPORT, column=column)


def test_canvass_json_gives_every_attempt_from_every_page(read):
    history = [submission(1, EARLY, (3, 4)), submission(1, DUE, (3, 4)), submission(1, late=True)]
    first = json.dumps([submission(1, late=True, submission_history=history)])
    second = [submission(2, None, (), seconds_late=99), submission(3, None, (), excused=True)]
    assert read(f"while(1);{first}", json.dumps(second).encode("utf-16"), []) == [
        ReportedTime(("", "1"), EARLY, attachments=(3, 4), due=DUE),
        ReportedTime(("", "1"), LATE, attachments=(5,), due=DUE, late=True),
        ReportedTime(("", "3"), "", due=DUE, excused=True),
    ]


def test_a_teachers_word_on_lateness_stands(read):
    statuses = ("none", "extended", "late", None)
    found = read([submission(1, late_policy_status=s, seconds_late=60) for s in statuses[1:]])
    one_minute = "2026-11-03T00:00:00+00:00"
    assert [(r.time, r.waived) for r in found] == [(LATE, True), (one_minute, False), (LATE, False)]
    assert read([submission(1, late_policy_status=statuses[0])])[0].waived


def test_json_about_something_else_is_refused(read, monkeypatch):
    both = [submission(1), submission(2, assignment_id=10)]
    assert [each.who for each in read(both, column="Stage 1 (10)")] == [("", "2")]
    for listed, column in ((both, None), (both[:1], "Stage 1 (10)")):
        with pytest.raises(CourseError, match="about Canvas's assignment 9"):
            read(listed, column=column)
    for content in ({"status": "unauthenticated"}, [{"id": 1}], json.dumps(both)[:-9]):
        with pytest.raises(CourseError, match="not Canvas's list of submissions"):
            read(content)
    monkeypatch.setattr(handin_times, "MAX_JSON_MB", 0)
    with pytest.raises(CourseError, match="over the limit"):
        read(both)


def test_moodle_gives_the_later_deadline_and_marks_drafts(people):
    head = "Identifier,Status,Due date,Grade,Maximum grade,Last modified (grade)\n"
    second, sixth = "Monday, 2 November 2026, 11:59 PM", "Friday, 6 November 2026, 11:59 PM"
    rows = [
        (f"Submitted for grading - Extension granted until: {sixth} - Graded -", second),
        (f"No submission - Extension granted until: {second}", sixth),
        ("Draft (not submitted)", ""),
    ]
    text = head + "".join(f'Participant {n},"{a}","{b}",,10,-\n' for n, (a, b) in enumerate(rows))
    late = ("2026-11-06T23:59:00", False)
    assert [(each.due, each.draft) for each in people(text)] == [late, late, ("", True)]
    with pytest.raises(CourseError, match=r"line 2: the deadline .* cannot be read"):
        people(text.replace(sixth, "6/11/26, 23:59"))


def test_canvas_gives_serials_and_the_downloads_spelling(people):
    [label] = labels({"onestudent_LATE_1001_99310_book.py": Item(False)}).values()
    text = 'Student,ID,A (9)\nPoints Possible,,10\n"O\'Né, Student",1001,N/A\nTwo,1002,\n'
    found = [(each.download_name, each.unavailable) for each in people(text)]
    assert (label.serial, found) == (99310, [("onéstudent", True), ("two", False)])


def test_gradescopes_export_says_whose_each_folder_is(export):
    one, three = export()
    assert (one.student.key, three.student.key) == (
        "Student One (00123)",
        "No (three@example.invalid)",
    )
    assert one.student.handed_in_at == "2026-11-02T12:00:00-08:00"
    assert three.student.handed_in_at == "2026-11-03T01:00:00+00:00"
    assert one.labels[0].logins == ("one@example.invalid", "00123")
    assert one.labels[0].partners == ("two@example.invalid",)


def test_gradescopes_metadata_is_refused_if_damaged_or_too_large(export, monkeypatch):
    with pytest.raises(CourseError, match="is damaged"):
        export(METADATA.replace("'No'", "'No"))
    monkeypatch.setattr(gradescope, "MAX_METADATA_MB", 1)
    with pytest.raises(CourseError, match="over the limit of 1 MB"):
        export(METADATA + "#" * 1_000_000)
