from math import ceil

from stages.lab_warmup import albums


def discs_needed(seconds):
    return ceil(seconds / albums.DISC_SECONDS)


def album_seconds(name):
    return sum(seconds for _, seconds in albums.ALBUMS[name])
