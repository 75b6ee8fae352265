"""Functions that need names from other modules. The imports go under this line."""

import math

from .albums import ALBUMS, DISC_SECONDS
from .playlist import total_seconds


def discs_needed(seconds: int) -> int:
    """Return how many discs this much music needs. A disc that is partly full counts as one.

    One disc holds DISC_SECONDS, which is in albums.py.

    >>> discs_needed(4800)
    1
    >>> discs_needed(4801)
    2
    """
    return math.ceil(seconds / DISC_SECONDS)


def album_seconds(name: str) -> int:
    """Return the length of the album of this name in ALBUMS, which is in albums.py.

    >>> album_seconds("Weather")
    520
    """
    return total_seconds(ALBUMS[name])
