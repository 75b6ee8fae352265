"""Given: some invented music, for your code to import."""

DISC_SECONDS = 4800
"""How much music fits on one disc."""

ALBUMS = {
    "Weather": [("Rain", 185), ("Sun", 240), ("Fog", 95)],
    "Journeys": [("Night Train", 412), ("Ferry", 150), ("Home", 201), ("Bus", 64)],
}
"""The songs of each album, by the album's name. A song is its title and its length in seconds."""
