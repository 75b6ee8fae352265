import pytest

from coursekit.testing.checks import refused
from stages.s01_book.book import Book
from stages.s01_book.genres import Genre
from stages.s03_loan.loan import Loan


@pytest.mark.task(1)
def test_a_week_is_seven_days():
    kept = Loan.for_weeks(Book("Odes", Genre.POETRY), 2).kept
    assert kept == 14, f"For 2 weeks, kept was {kept!r}. It should be 14."


@pytest.mark.task(1)
def test_days_are_whole():
    book = Book("Odes", Genre.POETRY)
    with refused(TypeError, "Loan(book, 1.5)"):
        Loan(book, 1.5)


@pytest.mark.task(2)
@pytest.mark.parametrize(
    ("genre", "kept", "late"),
    [(Genre.ATLAS, 8, True), (Genre.NOVEL, 21, False), (Genre.NOVEL, 22, True)],
)
def test_a_loan_is_late_after_its_last_day(genre, kept, late):
    answer = Loan(Book("Rivers", genre), kept).is_late
    assert answer is late, f"On day {kept}, is_late was {answer!r}. It should be {late}."
