"""Functions that need names from other modules. The imports go under this line."""


def discs_needed(seconds: int) -> int:
    """Return how many discs this much music needs. A disc that is partly full counts as one.

    One disc holds DISC_SECONDS, which is in albums.py.

    >>> discs_needed(4800)
    1
    >>> discs_needed(4801)
    2
    """
    # TODO Task 4: using other modules
    raise NotImplementedError("discs_needed")


def album_seconds(name: str) -> int:
    """Return the length of the album of this name in ALBUMS, which is in albums.py.

    >>> album_seconds("Weather")
    520
    """
    # TODO Task 4: using other modules
    raise NotImplementedError("album_seconds")
