"""Where books go out and come back."""

from collections.abc import Callable

from stages.s01_book.book import Book
from stages.s02_shelf.shelf import Shelf
from stages.s03_loan.loan import Loan

from .fees import FEE

Listener = Callable[[Book], None]


def late_fee(loan: Loan) -> int:
    """Return FEE for a late loan, and 0 for any other."""
    return FEE if loan.is_late else 0


class Desk:
    """Lends the books of one shelf."""

    def __init__(self, shelf: Shelf) -> None:
        """Start with no takings and no listeners."""
        self._shelf = shelf
        self._takings = 0
        self._listeners: list[Listener] = []

    @property
    def takings(self) -> int:
        """The fees so far."""
        return self._takings

    def can_lend(self) -> bool:
        """Whether the shelf has a book."""
        return not self._shelf.is_empty

    def lend(self) -> Book:
        """Take the first book from the shelf."""
        return self._shelf.take()

    def take_back(self, book: Book, kept: int) -> None:
        """Charge any fee, and put the book on the shelf."""
        self._charge(Loan(book, kept))
        self._shelf.add(book)

    def _charge(self, loan: Loan) -> None:
        self._takings += late_fee(loan)

    def subscribe(self, listener: Listener) -> None:
        """Call `listener` with each book that is announced."""
        self._listeners.append(listener)

    def announce(self, book: Book) -> None:
        """Tell every listener about a new book."""

        def tell(listener: Listener) -> None:
            listener(book)

        for each in self._listeners:
            tell(each)
