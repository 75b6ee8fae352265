"""A page's words as plain text, so that the two forms of feedback cannot differ."""

import re
from html.parser import HTMLParser

_PARAGRAPHS = {"h1", "h2", "h3", "section", "article"}
_LINES = {"p", "li", "tr", "pre", "div", "dl"}
_UNREAD = {"head", "details"}


def as_text(page: str) -> str:
    """Return what a page shows before anything is unfolded."""
    reader = _PageReader()
    reader.feed(page)
    reader.close()
    reader.end_line()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(reader.lines)).strip() + "\n"


class _PageReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._text = ""
        self._folded = 0
        self._keeps_lines = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNREAD:
            self._folded += 1
        if self._folded:
            return
        classes = (dict(attrs).get("class") or "").split()
        if tag in _PARAGRAPHS | _LINES:
            self.end_line()
            self._keeps_lines = tag == "pre" or "said" in classes
        if tag in _PARAGRAPHS:
            self.lines.append("")
        if tag == "li" or (tag == "tr" and "part" in classes):
            self._text = "- "
        elif tag in ("td", "dd") or "points" in classes:
            self._text = self._text.rstrip().rstrip(".:") + ": "
        elif "tag" in classes:
            self._text = self._text.rstrip() + " - "

    def handle_endtag(self, tag: str) -> None:
        if self._folded:
            if tag in _UNREAD:
                self._folded -= 1
        elif tag in _PARAGRAPHS | _LINES:
            self.end_line(indent="    " if tag == "pre" else "")
            if tag in ("h1", "h2"):
                rule = "=" if tag == "h1" else "-"
                self.lines.append(rule * min(len(self.lines[-1]), 60))

    def handle_data(self, data: str) -> None:
        if not self._folded:
            self._text += data

    def end_line(self, indent: str = "") -> None:
        text = self._text.strip("\n") if self._keeps_lines else " ".join(self._text.split())
        if text.strip(" -"):
            self.lines += (indent + line.rstrip() for line in text.split("\n"))
        self._text, self._keeps_lines = "", False
