"""Small functions about songs. A song is a tuple: its title, then its length in seconds."""

from collections.abc import Callable

Song = tuple[str, int]


def plays_of(plays: dict[str, int], title: str) -> int:
    """Return the number that `plays` holds for this title, or 0 if it holds none.

    The dictionary is not changed.

    >>> plays_of({"Rain": 3, "Sun": 1}, "Rain")
    3
    >>> plays_of({"Rain": 3, "Sun": 1}, "Fog")
    0
    """
    return plays.get(title, 0)


def count_plays(history: list[str]) -> dict[str, int]:
    """Return a new dictionary that says how many times each title is in `history`.

    >>> count_plays(["Rain", "Sun", "Rain"])
    {'Rain': 2, 'Sun': 1}
    """
    plays: dict[str, int] = {}
    for title in history:
        plays[title] = plays_of(plays, title) + 1
    return plays


def minutes_and_seconds(seconds: int) -> tuple[int, int]:
    """Return a tuple: the whole minutes, then the seconds that are left.

    >>> minutes_and_seconds(185)
    (3, 5)
    """
    return seconds // 60, seconds % 60


def total_seconds(songs: list[Song]) -> int:
    """Return the length of all the songs together.

    >>> total_seconds([("Rain", 185), ("Fog", 95)])
    280
    """
    total = 0
    for _title, seconds in songs:
        total += seconds
    return total


def short_titles(songs: list[Song], limit: int) -> list[str]:
    """Return a list of the titles of the songs that last `limit` seconds or less, in order.

    >>> short_titles([("Rain", 185), ("Sun", 240), ("Fog", 95)], 200)
    ['Rain', 'Fog']
    """
    return [title for title, seconds in songs if seconds <= limit]


def minutes_by_title(songs: list[Song]) -> dict[str, int]:
    """Return a dictionary from each song's title to its whole minutes.

    >>> minutes_by_title([("Rain", 185), ("Fog", 95)])
    {'Rain': 3, 'Fog': 1}
    """
    return {title: seconds // 60 for title, seconds in songs}


def choose(songs: list[Song], is_wanted: Callable[[Song], bool]) -> list[Song]:
    """Call `is_wanted` with each song. Return a new list of those for which it gave True.

    >>> def is_long(song):
    ...     return song[1] > 200
    >>> choose([("Rain", 185), ("Sun", 240)], is_long)
    [('Sun', 240)]
    """
    return [song for song in songs if is_wanted(song)]


def shortest_first(songs: list[Song]) -> list[Song]:
    """Return a new list of the songs, from the shortest to the longest.

    Songs of the same length stay in the order that they had. `songs` is not changed.

    >>> shortest_first([("Rain", 185), ("Sun", 240), ("Wind", 95)])
    [('Wind', 95), ('Rain', 185), ('Sun', 240)]
    """
    return sorted(songs, key=_length)


def _length(song: Song) -> int:
    _title, seconds = song
    return seconds
