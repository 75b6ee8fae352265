def clock(seconds):
    minutes, rest = divmod(seconds, 60)
    return str(minutes) + ":" + str(rest).zfill(2)


def song_label(song):
    return song[0] + " (" + clock(song[1]) + ")"


def track_label(songs, number):
    numbered = dict(enumerate(songs, 1))
    return f"{number}. {song_label(numbered[number])}"
