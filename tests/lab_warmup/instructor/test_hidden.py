"""The warm-up's rules, on other songs."""

import pytest

from stages.lab_warmup.discs import album_seconds, discs_needed
from stages.lab_warmup.labels import track_label
from stages.lab_warmup.playlist import (
    choose,
    count_plays,
    minutes_and_seconds,
    minutes_by_title,
    plays_of,
    short_titles,
    shortest_first,
    total_seconds,
)

from ..helpers import check

TIDE, MOON, ECHO, DAWN = ("Tide", 61), ("Moon", 3725), ("Echo", 61), ("Dawn", 179)
SONGS = [TIDE, MOON, ECHO, DAWN]


def has_an_o(song):
    return "o" in song[0]


@pytest.mark.task(1)
def test_other_titles_are_counted_and_looked_up():
    check(count_plays, [["Tide", "Moon", "Moon", "Tide", "Moon"]], {"Tide": 2, "Moon": 3})
    check(plays_of, [{"Tide": 12}, "Tide"], 12)
    check(plays_of, [{}, "Tide"], 0)


@pytest.mark.task(2)
def test_other_lengths_are_split_and_added():
    check(minutes_and_seconds, [3725], (62, 5))
    check(total_seconds, [SONGS], 4026)


@pytest.mark.task(3)
def test_other_songs_give_their_titles_and_minutes():
    check(short_titles, [SONGS, 179], ["Tide", "Echo", "Dawn"])
    check(minutes_by_title, [SONGS], {"Tide": 1, "Moon": 62, "Echo": 1, "Dawn": 2})


@pytest.mark.task(4)
def test_more_music_needs_more_discs():
    check(discs_needed, [14400], 3)
    check(discs_needed, [14401], 4)
    check(album_seconds, ["Journeys"], 827)


@pytest.mark.task(5)
def test_other_songs_are_chosen_and_sorted():
    check(choose, [SONGS, has_an_o], [MOON, ECHO])
    check(shortest_first, [SONGS], [TIDE, ECHO, DAWN, MOON])


@pytest.mark.task(6)
def test_other_tracks_have_their_labels():
    check(track_label, [SONGS, 4], "4. Dawn (2:59)")
    check(track_label, [SONGS, 2], "2. Moon (62:05)")
