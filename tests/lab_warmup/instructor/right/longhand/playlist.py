"""Indexes, plain loops and the standard library, in place of unpacking and comprehensions."""

from collections import Counter


def plays_of(plays, title):
    if title not in plays:
        return 0
    return plays[title]


def count_plays(history):
    return Counter(history)


def minutes_and_seconds(seconds):
    return divmod(seconds, 60)


def total_seconds(songs):
    return sum(song[1] for song in songs)


def short_titles(songs, limit):
    titles = []
    for song in songs:
        if song[1] > limit:
            continue
        titles.append(song[0])
    return titles


def minutes_by_title(songs):
    minutes = {}
    for song in songs:
        minutes[song[0]] = minutes_and_seconds(song[1])[0]
    return minutes


def choose(songs, is_wanted):
    return list(filter(is_wanted, songs))


def shortest_first(songs):
    copy = list(songs)
    copy.sort(key=lambda song: song[1])
    return copy
