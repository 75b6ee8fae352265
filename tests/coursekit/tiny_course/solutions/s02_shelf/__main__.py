"""Your Shelf at work: `course demo 2`."""

from stages.s01_book.book import Book
from stages.s01_book.genres import Genre

from .shelf import Shelf


def main() -> None:
    shelf = Shelf()
    shelf.add(Book(input("Title? "), Genre.NOVEL))
    print(f"Try {shelf.suggest().show()}.")


if __name__ == "__main__":
    main()
