"""Writing a line, on whatever stdout turns out to be."""

import sys

_ASCII = str.maketrans("♣♦♥♠█", "CDHS#")


def say(text: str = "", end: str = "\n") -> None:
    """Print, in ASCII if the output cannot encode the suits."""
    encoding = sys.stdout.encoding or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
    print(text, end=end, flush=True)
