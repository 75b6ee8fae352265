"""Your Loan at work: `course demo 3`."""

from stages.s01_book.book import Book
from stages.s01_book.genres import Genre

from .loan import Loan


def main() -> None:
    loan = Loan.for_weeks(Book("Rivers", Genre.ATLAS), 2)
    print(f"Late after {loan.kept} days? {loan.is_late}")


if __name__ == "__main__":
    main()
