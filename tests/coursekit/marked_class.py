"""A class of the tiny course with criteria, written as results, so that no test need grade it."""

import json
import re
from dataclasses import replace

from coursekit.model.criteria import Finding, Review
from coursekit.model.files import write
from coursestaff.ledger.grades import Grade, StageGrade, Student
from coursestaff.marking.work import digest

CRITERIA = """
[[criterion]]
name = "private-state"
good = "Only a `Book` can change its own state."
poor = "A public attribute."
worth = 3
section = "idea"
check = "open-state"

[[criterion]]
name = "constructor"
good = "The constructor is short."
poor = "It does the work of other methods."
section = "idea"
"""
BOOK = "s01_book/book.py"


def add_criteria(root):
    path = root / "tests" / "s01_book" / "stage.toml"
    write(path, path.read_text("utf-8") + CRITERIA)


def finding(name, line=3):
    return Finding("private-state", f"stages/{BOOK}", line, f"`Book.{name}` is public.", "")


def write_class(out, books, findings=None, score=100, aliases=None):
    """`books` has each student's book.py, or their files, or None. Return the grades.

    A list holds several attempts, of which the last counts.
    """
    grades = []
    for number, (name, text) in enumerate(books.items()):
        student = Student(name, f"s{number}", name)
        review = Review(tuple((findings or {}).get(name, ())))
        result = StageGrade("s01_book", score, 100, (score,), review=review)
        if text is None:
            grades.append(Grade(student, (StageGrade("s01_book", 0, 100),), absent=True))
        else:
            attempts = text if isinstance(text, list) else [text]
            attempts = [each if isinstance(each, dict) else {BOOK: each} for each in attempts]
            ids = tuple(map(digest, attempts))
            for content, files in zip(ids, attempts, strict=True):
                for path, code in files.items():
                    write(out / "attempts" / content / path, code)
                    write(out / "sources" / student.slug / path, code)
            grades.append(Grade(student, (result,), files=tuple(attempts[-1]), attempts=ids))
        grades[-1] = replace(grades[-1], aliases=(aliases or {}).get(name, ()))
    results = {"version": 1, "stages": [{"stage": "s01_book"}], "students": grades}
    write(out / "results.json", json.dumps(results, default=vars))
    write(out / ".course-grading.json", '{"version": 1}')
    return grades


def page_data(out, grader):
    text = (out / "marking" / f"mark-{grader}.html").read_text("utf-8")
    return json.loads(re.search(r'id="data">(.*?)</script>', text, re.S)[1])
