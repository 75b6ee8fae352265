"""Common mistakes in this stage. After a test fails, `course check` tries these probes."""

from coursekit.testing.causes import cause
from stages.s01_book.book import Book
from stages.s01_book.genres import Genre


@cause("a_book_shows_*", at="Book.show", line=r"\.name")
def the_genre_is_in_capitals():
    """The genre is shown by its name, which is in capitals."""
    return Book("Rivers", Genre.ATLAS).show() == "Rivers (ATLAS)"
