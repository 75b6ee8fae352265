"""Your functions at work on an album: `course demo warmup`."""

from stages.lab_warmup.albums import ALBUMS
from stages.lab_warmup.discs import album_seconds, discs_needed
from stages.lab_warmup.labels import track_label
from stages.lab_warmup.playlist import count_plays, minutes_and_seconds, short_titles, shortest_first


def main() -> None:
    """Print the back of an album, and some facts about it."""
    songs = ALBUMS["Journeys"]
    for number in range(1, len(songs) + 1):
        print(track_label(songs, number))
    length = album_seconds("Journeys")
    minutes, seconds = minutes_and_seconds(length)
    print(f"\nJourneys lasts {minutes} minutes and {seconds} seconds.")
    print("Discs for ten copies:", discs_needed(10 * length))
    print("Three minutes or less:", short_titles(songs, 180))
    print("The shortest:", shortest_first(songs)[0])
    print("Played today:", count_plays(["Home", "Bus", "Home"]))


if __name__ == "__main__":
    main()
