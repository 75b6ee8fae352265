import pytest

from stages.s03_loan.loan import Loan
from stages.s04_desk.desk import late_fee

from .helpers import atlas, desk_with_one_book, serve_a_reader


@pytest.mark.task(1)
def test_only_a_late_loan_costs_a_fee():
    fees = [late_fee(Loan(atlas(), kept)) for kept in (7, 8)]
    assert fees == [0, 50], f"On days 7 and 8, late_fee gave {fees}. It should give 0 and 50."


@pytest.mark.task(2)
def test_a_book_goes_out_once():
    desk, shelf = desk_with_one_book()
    serve_a_reader(desk)
    assert len(shelf) == 0, "After a reader was served, the shelf should be empty."
    assert serve_a_reader(desk) is None, "A second reader should get nothing."


@pytest.mark.task(2)
def test_a_late_book_comes_back_with_a_fee():
    desk, shelf = desk_with_one_book()
    book = desk.lend()
    desk.take_back(book, 8)
    assert len(shelf) == 1, "After lend() and take_back(), the shelf should hold the book."
    assert desk.takings == 50, f"takings was {desk.takings!r}. It should be 50."


@pytest.mark.task(3)
def test_a_listener_hears_of_a_new_book():
    desk, _ = desk_with_one_book()
    titles = []
    desk.subscribe(lambda book: titles.append(book.title))
    desk.announce(atlas())
    assert titles == ["Rivers"], f"The listener heard {titles}. It should hear of Rivers."
