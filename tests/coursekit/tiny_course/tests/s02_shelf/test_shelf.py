import pytest

from .helpers import shelf_of


@pytest.mark.task(1)
@pytest.mark.parametrize(("titles", "empty"), [("", True), ("A", False)])
def test_a_shelf_counts_its_books(titles, empty):
    shelf = shelf_of(titles)
    assert len(shelf) == len(titles), f"len() was {len(shelf)}. It should be {len(titles)}."
    assert shelf.is_empty is empty, f"is_empty was {shelf.is_empty!r}. It should be {empty}."


@pytest.mark.task(2)
def test_books_come_off_in_order():
    titles = [book.title for book in shelf_of("ABC").take_many(2)]
    assert titles == ["A", "B"], f"The titles were {titles}. They should be A and B."


@pytest.mark.task(2)
def test_each_taking_is_reported():
    heard = []
    book = shelf_of("A", on_take=heard.append).take()
    assert heard == [book], f"on_take was called {len(heard)} times. It should be once."


@pytest.mark.task(3)
def test_a_suggestion_stays_on_the_shelf():
    shelf = shelf_of("A")
    assert shelf.suggest().title == "A", "suggest() should return the only book."
    assert len(shelf) == 1, f"After suggest(), len() was {len(shelf)}. It should be 1."
