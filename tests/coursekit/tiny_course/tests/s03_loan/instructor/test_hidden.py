import pytest

from stages.s01_book.book import Book
from stages.s01_book.genres import Genre
from stages.s03_loan.loan import Loan


@pytest.mark.task(2)
def test_only_the_long_loan_is_late():
    answers = [Loan(Book("Odes", Genre.POETRY), kept).is_late for kept in (0, 99)]
    assert answers == [False, True], f"On days 0 and 99, is_late was {answers}."
