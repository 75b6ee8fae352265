"""Someone who wants to hear about new books."""

from dataclasses import dataclass

from stages.s01_book.book import Book

from .desk import Desk


@dataclass
class Member:
    """`Member(name)`. After `watch(desk)`, `heard` counts the books that the desk announces."""

    name: str
    _heard: int = 0

    @property
    def heard(self) -> int:
        return self._heard

    def watch(self, desk: Desk) -> None:
        desk.subscribe(self._count)

    def _count(self, book: Book) -> None:
        self._heard += 1
