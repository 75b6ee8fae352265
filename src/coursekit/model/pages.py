"""Finds the pages of a stage that has more than one, and the headings on each."""

import re
import unicodedata
from pathlib import Path

from coursekit.model.files import read_text

_CODE = re.compile(r"(?ms)^```.*?^```")
_HEADING = re.compile(r"(?m)^#+ +(.*?)(?: *\{:? *#([\w-]+) *\})? *$")


def spread(root: Path, stage: str) -> dict[str, tuple[str, ...]]:
    """Return the anchors on `STAGE.md` and each `STAGE_*.md`, or nothing if there is one page."""
    folder = root / "docs" / "stages"
    further = sorted(folder.glob(f"{stage}_*.md"))
    further = [page for page in further if not (root / "tests" / page.stem).is_dir()]
    pages = filter(Path.is_file, [folder / f"{stage}.md", *further] if further else [])
    return {page.name: _anchors(read_text(page)) for page in pages}


def _anchors(page: str) -> tuple[str, ...]:
    headings = _HEADING.findall(_CODE.sub("", page))
    return tuple(each for title, own in headings for each in (_slug(title), own) if each)


def _slug(title: str) -> str:
    """Make an anchor as the site does. Markdown itself is not installed for students."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", plain).strip().lower())
