"""Your Desk at work: `course demo 4`."""

from stages.s01_book.book import Book
from stages.s01_book.genres import Genre
from stages.s02_shelf.shelf import Shelf

from .desk import Desk


def main() -> None:
    desk = Desk(Shelf())
    desk.take_back(Book("Rivers", Genre.ATLAS), 30)
    print(f"The desk has taken {desk.takings} cents.")


if __name__ == "__main__":
    main()
