"""The kinds of book. This file is given."""

from enum import Enum


class Genre(Enum):
    """A kind of book."""

    NOVEL = "novel"
    POETRY = "poetry"
    ATLAS = "atlas"
