"""Keeps the start of what a test prints."""

import io

OUTPUT_LIMIT, OUTPUT_LINES = 640, 8  # Any more, and the explanation scrolls off a small screen.


class ShortOutput(io.StringIO):
    """A stream that keeps its first lines, and says so if there were more."""

    def __init__(self) -> None:
        super().__init__()
        self._is_cut = False

    def write(self, text: str) -> int:
        if not self._is_cut:
            before = self.getvalue()
            lines = (before + text[:OUTPUT_LIMIT])[:OUTPUT_LIMIT].splitlines(keepends=True)
            kept = "".join(lines[:OUTPUT_LINES])[len(before) :]
            super().write(kept)
            if len(kept) < len(text):
                self._is_cut = True
                gap = "" if self.getvalue().endswith("\n") else "\n"
                super().write(f"{gap}[the rest was cut; `pytest -s` shows it all]")
        return len(text)
