"""A row of books."""

import random
from collections.abc import Callable

from stages.s01_book.book import Book


class Shelf:
    """Books in the order in which they were added."""

    def __init__(
        self, rng: random.Random | None = None, on_take: Callable[[Book], None] | None = None
    ) -> None:
        """Start empty. `on_take` is called with each book that is taken."""
        self._books: list[Book] = []
        self._rng = random.Random() if rng is None else rng
        self._on_take = on_take

    def __len__(self) -> int:
        """Return the number of books."""
        return len(self._books)

    @property
    def is_empty(self) -> bool:
        """Whether there are no books."""
        return len(self) == 0

    def add(self, book: Book) -> None:
        """Put a book at the end."""
        self._books.append(book)

    def take(self) -> Book:
        """Remove the first book, and return it."""
        book = self._books.pop(0)
        if self._on_take is not None:
            self._on_take(book)
        return book

    def take_many(self, count: int) -> list[Book]:
        """Remove the first `count` books, and return them."""
        return [self.take() for _ in range(count)]

    def suggest(self) -> Book:
        """Return a book at random, and leave it on the shelf."""
        return self._rng.choice(self._books)
