import pytest

from coursekit.testing.checks import assert_read_only, refused
from stages.s01_book.book import Book
from stages.s01_book.genres import Genre


@pytest.mark.task(1)
def test_a_book_keeps_its_title_and_genre():
    book = Book("Rivers", Genre.ATLAS)
    assert book.title == "Rivers", f"title was {book.title!r}. It should be 'Rivers'."
    assert book.genre is Genre.ATLAS, f"genre was {book.genre!r}. It should be Genre.ATLAS."
    assert_read_only(book, "title", "Lakes")


@pytest.mark.task(1)
def test_a_genre_must_be_a_real_genre():
    with refused(TypeError, "Book('Rivers', 'atlas')"):
        Book("Rivers", "atlas")


@pytest.mark.task(2)
def test_an_atlas_goes_out_for_a_week():
    days = Book("Rivers", Genre.ATLAS).days
    assert days == 7, f"For an atlas, days was {days!r}. It should be 7."


@pytest.mark.task(2)
@pytest.mark.parametrize("genre", [Genre.NOVEL, Genre.POETRY])
def test_other_books_go_out_for_three_weeks(genre):
    days = Book("Rivers", genre).days
    assert days == 21, f"For {genre}, days was {days!r}. It should be 21."


@pytest.mark.task(3)
def test_a_book_shows_its_title_and_genre():
    shown = Book("Rivers", Genre.ATLAS).show()
    assert shown == "Rivers (atlas)", f"show() returned {shown!r}. It should be 'Rivers (atlas)'."


@pytest.mark.task(4)
def test_books_are_equal_when_title_and_genre_match():
    others = [Book("Rivers", Genre.ATLAS), Book("Rivers", Genre.NOVEL), "Rivers"]
    answers = [Book("Rivers", Genre.ATLAS) == other for other in others]
    assert answers == [True, False, False], f"== gave {answers}. Only the first should be True."


@pytest.mark.task(4)
def test_equal_books_count_once_in_a_set():
    size = len({Book("Rivers", Genre.ATLAS), Book("Rivers", Genre.ATLAS)})
    assert size == 1, f"A set of two equal books had size {size}. It should be 1."
