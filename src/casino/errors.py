"""The one error that `blackjack` shows without a traceback."""


class CasinoError(Exception):
    """Wrong use or unreadable input. The message is one line: the cause and the next step."""
