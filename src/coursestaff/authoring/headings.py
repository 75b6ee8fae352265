"""The anchors of a page's headings, as the site will make them. It needs no site tools."""

import re
import unicodedata

_FENCED = re.compile(r"(?ms)^(`{3,}|~{3,}).*?^\1")
_HEADING = re.compile(r"(?m)^#{1,6} +(.*)$")
_GIVEN = re.compile(r"""\{:?[^}\n]*#([\w-]+)[^}\n]*\}|\bid=["']([\w-]+)["']""")


def anchors(page: str) -> set[str]:
    """Return what may follow `#` in a link to this Markdown page."""
    text = _FENCED.sub("", page)
    found = {first or second for first, second in _GIVEN.findall(text)}
    for heading in _HEADING.findall(text):
        if not _GIVEN.search(heading):
            plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
            found.add(re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower()))
    return found
