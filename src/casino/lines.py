"""Reading and writing one line at a time, on whatever stdin and stdout turn out to be."""

import codecs
import io
import sys

_LONGEST_LINE = 10_000
_ASCII = str.maketrans("♣♦♥♠█", "CDHS#")


def say(text: str = "", end: str = "\n") -> None:
    """Print, in ASCII if the output cannot encode the suits."""
    encoding = sys.stdout.encoding or "ascii"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_ASCII).encode(encoding, "replace").decode(encoding)
    print(text, end=end, flush=True)


class Answers:
    """Asks questions. Piped answers may be UTF-8, with a mark or without, or UTF-16."""

    def __init__(self) -> None:
        self._ready = False

    def ask(self, question: str) -> str:
        """Return one line, trimmed and in lower case. Raise EOFError at the end of input."""
        say(f"{question} ", end="")
        if sys.stdin is None:
            raise EOFError
        if not self._ready:
            self._ready = True
            _choose_encoding()
        line = rest = sys.stdin.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        for _ in range(100):
            if len(rest) < _LONGEST_LINE or rest.endswith("\n"):
                break
            rest = sys.stdin.readline(_LONGEST_LINE)
        else:
            raise EOFError  # A megabyte with no line break is not somebody's answers.
        if not sys.stdin.isatty():
            say()
        return line.strip().lower()


def _choose_encoding() -> None:
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        return
    encoding = stream.encoding
    if not stream.isatty() and isinstance(stream.buffer, io.BufferedReader):
        wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        encoding = "utf-16" if wide else "utf-8-sig"
    stream.reconfigure(encoding=encoding, errors="replace", newline=None)
