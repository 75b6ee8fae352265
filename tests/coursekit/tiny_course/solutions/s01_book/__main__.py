"""Your Book at work: `course demo 1`."""

from .book import Book
from .genres import Genre


def main() -> None:
    book = Book("Rivers", Genre.ATLAS)
    print(f"{book.show()} goes out for {book.days} days.")


if __name__ == "__main__":
    main()
