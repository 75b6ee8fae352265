"""Text for the back of an album. Run this file to try it."""

# TODO Task 6: this file has two mistakes. Read each traceback, and fix the line that is wrong.


def clock(seconds: int) -> str:
    """Return a length as a clock shows it.

    >>> clock(185)
    '3:05'
    """
    return f"{seconds // 60}:{seconds % 60:02}"


def song_label(song: tuple[str, int]) -> str:
    """Return a song's title and its length.

    >>> song_label(("Rain", 185))
    'Rain (3:05)'
    """
    seconds, title = song
    return f"{title} ({clock(seconds)})"


def track_label(songs: list[tuple[str, int]], number: int) -> str:
    """Return the label of one track of an album. The first song is track 1.

    >>> track_label([("Rain", 185), ("Fog", 95)], 2)
    '2. Fog (1:35)'
    """
    song = songs[number]
    return f"{number}. {song_label(song)}"


if __name__ == "__main__":
    print(song_label(("Rain", 185)))
    print(track_label([("Rain", 185), ("Fog", 95)], 2))
