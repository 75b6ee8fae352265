"""Reading one line at a time, from whatever stdin turns out to be."""

import codecs
import io
import sys

from casino.output import say

_LONGEST_LINE = 1_000_000


class EndOfInput(Exception):
    """No more answers will come. An EOFError could come from an `input()` in the engine."""


class LineReader:
    """Asks questions. Piped answers may be UTF-8, with a mark or without, or UTF-16."""

    def __init__(self) -> None:
        self._ready = False

    def ask(self, question: str) -> str:
        """Return one line, trimmed and in lower case. Raise EndOfInput at the end of input."""
        say(f"{question} ", end="")
        if sys.stdin is None:
            raise EndOfInput
        if not self._ready:
            self._ready = True
            _choose_encoding()
        line = _read_line()
        # A megabyte with no line break is not somebody's answers.
        if not line or len(line) == _LONGEST_LINE:
            raise EndOfInput
        if not sys.stdin.isatty():
            say()
        return line.strip().lower()


def _read_line() -> str:
    try:
        return sys.stdin.readline(_LONGEST_LINE)
    except OSError:  # The terminal has been closed.
        return ""


def _choose_encoding() -> None:
    stream = sys.stdin
    if not isinstance(stream, io.TextIOWrapper):
        return
    encoding = stream.encoding
    if not stream.isatty() and isinstance(stream.buffer, io.BufferedReader):
        wide = stream.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        encoding = "utf-16" if wide else "utf-8-sig"
    stream.reconfigure(encoding=encoding, errors="replace", newline=None)
