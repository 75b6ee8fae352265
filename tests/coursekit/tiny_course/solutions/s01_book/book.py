"""One library book."""

from .genres import Genre


class Book:
    """A title and a genre that never change."""

    def __init__(self, title: str, genre: Genre) -> None:
        """Make a book. Raise TypeError if `genre` is not a Genre."""
        if not isinstance(genre, Genre):
            raise TypeError(f"genre must be a Genre, not {genre!r}")
        self._title = title
        self._genre = genre

    @property
    def title(self) -> str:
        """The title. Read-only."""
        return self._title

    @property
    def genre(self) -> Genre:
        """The genre. Read-only."""
        return self._genre

    @property
    def days(self) -> int:
        """How long the book may be kept: a week for an atlas, and three for any other."""
        return self._calc_days()

    def _calc_days(self) -> int:
        """Work out the days from the genre."""
        if self._genre is Genre.ATLAS:
            return 7
        return 21

    def show(self) -> str:
        """Return the title, and then the genre in parentheses."""
        return f"{self._title} ({self._genre.value})"

    def __eq__(self, other: object) -> bool:
        """Whether `other` is a Book of the same title and genre."""
        if not isinstance(other, Book):
            return NotImplemented
        return self._title == other._title and self._genre is other._genre

    def __hash__(self) -> int:
        """Return the same number for equal books."""
        return hash((self._title, self._genre))
