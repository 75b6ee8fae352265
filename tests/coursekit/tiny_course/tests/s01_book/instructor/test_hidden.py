import pytest

from stages.s01_book.book import Book
from stages.s01_book.genres import Genre


@pytest.mark.task(1)
def test_a_second_book_leaves_the_first_alone():
    first = Book("Rivers", Genre.ATLAS)
    Book("Odes", Genre.POETRY)
    assert first.title == "Rivers", f"title was {first.title!r}. It should still be 'Rivers'."


@pytest.mark.task(2)
def test_the_title_does_not_change_the_days():
    days = Book("atlas", Genre.NOVEL).days
    assert days == 21, f"For a novel called atlas, days was {days!r}. It should be 21."
