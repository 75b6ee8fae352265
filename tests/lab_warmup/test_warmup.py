"""The warm-up lab. Each test gives `check` a function, its arguments and the right result."""

import pytest

from stages.lab_warmup import discs as discs_module
from stages.lab_warmup.discs import album_seconds, discs_needed
from stages.lab_warmup.labels import clock, song_label, track_label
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

from .helpers import check, check_imports

RAIN, SUN, FOG, WIND = ("Rain", 185), ("Sun", 240), ("Fog", 95), ("Wind", 95)


def is_long(song):
    return song[1] > 100


def starts_with_f(song):
    return song[0].startswith("F")


@pytest.mark.task(1)
@pytest.mark.parametrize(("title", "plays"), [("Rain", 3), ("Sun", 1), ("Fog", 0)])
def test_a_title_has_its_number_of_plays_or_else_zero(title, plays):
    check(plays_of, [{"Rain": 3, "Sun": 1}, title], plays)


@pytest.mark.task(1)
def test_each_title_in_the_history_is_counted():
    check(count_plays, [["Rain"]], {"Rain": 1})
    check(count_plays, [["Rain", "Sun"]], {"Rain": 1, "Sun": 1})
    check(count_plays, [["Rain", "Sun", "Rain", "Rain"]], {"Rain": 3, "Sun": 1})
    check(count_plays, [[]], {})


@pytest.mark.task(2)
@pytest.mark.parametrize(("seconds", "pair"), [(185, (3, 5)), (59, (0, 59)), (120, (2, 0))])
def test_a_length_is_split_into_minutes_and_seconds(seconds, pair):
    check(minutes_and_seconds, [seconds], pair)


@pytest.mark.task(2)
@pytest.mark.parametrize(("songs", "total"), [([RAIN], 185), ([RAIN, FOG], 280), ([], 0)])
def test_the_lengths_of_the_songs_are_added(songs, total):
    check(total_seconds, [songs], total)


@pytest.mark.task(3)
@pytest.mark.parametrize(
    ("limit", "titles"), [(100, ["Fog"]), (200, ["Rain", "Fog"]), (95, ["Fog"]), (94, [])]
)
def test_short_titles_are_those_up_to_the_limit(limit, titles):
    check(short_titles, [[RAIN, SUN, FOG], limit], titles)


@pytest.mark.task(3)
def test_each_title_is_given_its_whole_minutes():
    check(minutes_by_title, [[SUN]], {"Sun": 4})
    check(minutes_by_title, [[RAIN, FOG]], {"Rain": 3, "Fog": 1})


@pytest.mark.task(4)
@pytest.mark.parametrize(("seconds", "discs"), [(4800, 1), (4801, 2), (60, 1), (0, 0)])
def test_a_disc_that_is_partly_full_counts_as_one(seconds, discs):
    check(discs_needed, [seconds], discs)


@pytest.mark.task(4)
@pytest.mark.parametrize(("name", "seconds"), [("Weather", 520), ("Journeys", 827)])
def test_an_album_is_as_long_as_its_songs(name, seconds):
    check(album_seconds, [name], seconds)


@pytest.mark.task(4)
def test_your_own_modules_must_be_imported_by_their_full_names():
    album_seconds("Weather")
    check_imports(discs_module)


@pytest.mark.task(5)
def test_the_function_that_is_given_chooses_the_songs():
    check(choose, [[RAIN, FOG, SUN], is_long], [RAIN, SUN])
    check(choose, [[RAIN, FOG, SUN], starts_with_f], [FOG])


@pytest.mark.task(5)
@pytest.mark.parametrize(
    ("songs", "in_order"),
    [([SUN, WIND, RAIN], [WIND, RAIN, SUN]), ([RAIN, WIND, FOG], [WIND, FOG, RAIN])],
)
def test_songs_are_sorted_by_length_alone(songs, in_order):
    check(shortest_first, [songs], in_order)


@pytest.mark.task(6)
def test_a_label_has_the_title_and_then_the_length():
    check(song_label, [RAIN], "Rain (3:05)")
    check(song_label, [SUN], "Sun (4:00)")
    check(clock, [95], "1:35")


@pytest.mark.task(6)
@pytest.mark.parametrize(("number", "label"), [(2, "2. Fog (1:35)"), (1, "1. Rain (3:05)")])
def test_tracks_are_counted_from_one(number, label):
    check(track_label, [[RAIN, FOG], number], label)
