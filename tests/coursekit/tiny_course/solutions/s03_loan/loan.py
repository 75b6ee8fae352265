"""A book that is out. This stage is built on stage 1, and not on stage 2."""

from stages.s01_book.book import Book

_WEEK = 7


class Loan:
    """A book, and how long it has been kept."""

    def __init__(self, book: Book, kept: int) -> None:
        """Record a loan. Raise TypeError if `kept` is not a whole number of days."""
        if not isinstance(kept, int):
            raise TypeError(f"kept must be a whole number, not {kept!r}")
        self._allowed = book.days
        self._kept = kept

    @classmethod
    def for_weeks(cls, book: Book, weeks: int) -> "Loan":
        """Record a loan of whole weeks."""
        return cls(book, weeks * _WEEK)

    @property
    def kept(self) -> int:
        """The days for which the book has been kept."""
        return self._kept

    @property
    def is_late(self) -> bool:
        """Whether the book has been kept for more than its days."""
        return self._days_over() > 0

    def _days_over(self) -> int:
        """Count the days since the book was due."""
        return self._kept - self._allowed
