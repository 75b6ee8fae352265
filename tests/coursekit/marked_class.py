"""A class of the tiny course with criteria, written as results, so that no test need grade it."""

import json
import re

from coursekit.model.criteria import Finding, Review
from coursekit.model.files import write
from coursestaff.ledger.grades import Grade, StageGrade, Student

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


def write_class(out, books, findings=None, score=100):
    """`books` has each student's book.py, or None. Return the grades."""
    grades = []
    for number, (name, text) in enumerate(books.items()):
        student = Student(name, f"s{number}", name)
        review = Review(tuple((findings or {}).get(name, ())))
        result = StageGrade("s01_book", score, 100, (score,), review=review)
        if text is None:
            grades.append(Grade(student, (StageGrade("s01_book", 0, 100),), absent=True))
        else:
            write(out / "sources" / student.slug / BOOK, text)
            grades.append(Grade(student, (result,), files=(BOOK,)))
    results = {"version": 1, "stages": [{"stage": "s01_book"}], "students": grades}
    write(out / "results.json", json.dumps(results, default=vars))
    write(out / ".course-grading.json", '{"version": 1}')
    return grades


def page_data(out, grader):
    text = (out / "marking" / f"mark-{grader}.html").read_text("utf-8")
    return json.loads(re.search(r'id="data">(.*?)</script>', text, re.S)[1])
