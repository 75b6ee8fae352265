from stages.s01_book.book import Book
from stages.s01_book.genres import Genre
from stages.s02_shelf.shelf import Shelf


def shelf_of(titles, **options):
    shelf = Shelf(**options)
    for title in titles:
        shelf.add(Book(title, Genre.NOVEL))
    return shelf
