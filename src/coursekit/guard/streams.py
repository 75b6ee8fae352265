"""What student code gets in place of the keyboard and the screen.

They are real text streams, so `reconfigure`, `buffer` and `fileno` work as they do anywhere.
"""

import io
import os
from typing import NoReturn

from coursekit.guard.accidents import AskedForInput

OUTPUT_LIMIT, OUTPUT_LINES = 640, 8  # Any more, and the explanation scrolls off a small screen.
_BYTES_KEPT = 4 * OUTPUT_LIMIT + 1


class _Device(io.BufferedIOBase):
    """One serves a whole run, so a stream that was saved or wrapped at import goes on working."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._descriptor = -1

    def text(self) -> io.TextIOWrapper:
        """Return a new text stream. A test may detach or close it without harming the next."""
        return io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)

    def close(self) -> None:
        """Stay open: a wrapper that is thrown away closes what it wraps."""

    def fileno(self) -> int:
        try:
            os.fstat(self._descriptor)
        except OSError:
            self._descriptor = os.open(os.devnull, os.O_RDWR)
        return self._descriptor


class Screen(_Device):
    """Keeps the start of what is printed."""

    def __init__(self) -> None:
        super().__init__("<stdout>")
        self._kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._kept += data[: _BYTES_KEPT - len(self._kept)]
        return len(data)

    def take(self) -> str:
        """Return what was printed since the last call, cut to a few lines."""
        text = self._kept.decode("utf-8", "replace").replace("\r\n", "\n")
        self._kept.clear()
        kept = "".join(text[:OUTPUT_LIMIT].splitlines(keepends=True)[:OUTPUT_LINES])
        if len(kept) < len(text):
            kept = kept.removesuffix("\n") + "\n[the rest was cut; `pytest -s` shows it all]"
        return kept.strip()


class Keyboard(_Device):
    """Stops the test that reads from it."""

    def __init__(self) -> None:
        super().__init__("<stdin>")

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> NoReturn:
        raise AskedForInput

    read1 = read
