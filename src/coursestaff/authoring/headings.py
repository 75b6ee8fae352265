"""The anchors of a page's headings, as the site will make them."""

from html.parser import HTMLParser

from markdown import markdown


class _Ids(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: set[str] = set()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found |= {value for name, value in attrs if name == "id" and value}


def anchors(page: str) -> set[str]:
    """Return what may follow `#` in a link to this Markdown page."""
    ids = _Ids()
    ids.feed(markdown(page, extensions=["attr_list", "fenced_code", "toc"]))
    return ids.found
