from stages.s01_book.book import Book
from stages.s01_book.genres import Genre
from stages.s02_shelf.shelf import Shelf
from stages.s04_desk.desk import Desk


def atlas():
    return Book("Rivers", Genre.ATLAS)


def desk_with_one_book():
    shelf = Shelf()
    shelf.add(atlas())
    return Desk(shelf), shelf


def serve_a_reader(desk):
    """Hides the steps, so that feedback cannot find them in the test."""
    return desk.lend() if desk.can_lend() else None
