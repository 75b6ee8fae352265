"""Writing a line, on whatever stdout turns out to be."""

import sys

from coursekit.model.files import printable

_ASCII = str.maketrans("♣♦♥♠█", "CDHS#")


class OutputFailed(OSError):
    """Stdout cannot be written: a pipe or a terminal has been closed, or a disk is full."""


def say(text: str = "", end: str = "\n") -> None:
    """Print, in ASCII if the output cannot encode the suits."""
    encoding = sys.stdout.encoding or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        raise OutputFailed(*error.args) from error


def warn(text: str) -> None:
    """Print one line on stderr."""
    print(printable(" ".join(text.splitlines())), file=sys.stderr)
