"""A built site holds no answer that the instructor did not choose to publish."""

import gzip
import html
import io
import json
import re
import zipfile
from urllib.parse import urljoin, urlsplit

import pytest

from coursekit.model.course import load_course
from coursekit.model.files import read_text, walk, write
from coursekit.site import build as site
from coursekit.site import contents, npm, packages
from coursestaff.release.contents import Scope
from coursestaff.release.release import release

from .conftest import ROOT

COURSE = load_course(ROOT)


def lines_of(text):
    return {line for line in map(str.strip, text.splitlines()) if len(line) >= 30}


def texts_in(name, data):
    """Yield a file's text as a reader would get it, or that of each file inside it."""
    if name.endswith(".zip"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for inner in archive.namelist():
            yield from texts_in(inner, archive.read(inner))
    elif name.endswith(".gz"):
        yield from texts_in(name[:-3], gzip.decompress(data))
    elif name.endswith(".json"):
        for quoted in re.findall(rb'"(?:[^"\\]|\\.)*"', data):
            yield from texts_in(".html", json.loads(quoted).encode())
    else:
        text = data.decode("utf-8", "replace")
        yield text
        if name.endswith(".html"):
            yield html.unescape(re.sub(r"</?[a-z][^>]*>", "", text))


def lines_in(folder):
    texts = (text for path in walk(folder) for text in texts_in(path.name, path.read_bytes()))
    return set().union(*map(lines_of, texts))


def private_lines():
    """Return each kind of answer, without the lines that a student's own files have too."""
    public = [p for part in ("docs", "src", "stages", "tests") for p in walk(ROOT / part)]
    public = [p for p in public if "instructor" not in p.relative_to(ROOT).parts]
    public += walk(ROOT / "docs/.generated")
    given = "\n".join(p.read_text("utf-8", "replace") for p in public)
    libraries = packages.python_files((*packages.ALWAYS_NEEDED, *packages.FOR_CHECKING))
    with zipfile.ZipFile(npm.pyodide() / "python_stdlib.zip") as stdlib:
        libraries |= {f"stdlib/{name}": stdlib.read(name) for name in stdlib.namelist()}
    known = lines_of(given) | lines_of(b"\n".join(libraries.values()).decode("utf-8", "replace"))
    kinds = {
        "reference": (ROOT / "solutions").rglob("*.py"),
        "hidden tests": (ROOT / "tests").glob("*/instructor/test_*.py"),
        "pages": (ROOT / "docs/instructor").rglob("*.md"),
    }
    found = {kind: lines_of("\n".join(map(read_text, at))) - known for kind, at in kinds.items()}
    # A stage's page may quote a message in the middle of a line.
    pages = "\n".join(read_text(path) for path in public if path.suffix == ".md")
    return {kind: {line for line in lines if line not in pages} for kind, lines in found.items()}


def dead_links(folder):
    for page in folder.rglob("index.html"):
        address = "/" + page.relative_to(folder).as_posix()
        for link in re.findall(r'<a [^>]*href="([^":]*)"', read_text(page)):
            if not (folder / urlsplit(urljoin(address, link)).path[1:]).exists():
                yield address, link


@pytest.mark.long
def test_a_rebuild_without_the_flag_leaves_no_answer_and_no_dead_link(tmp_path, monkeypatch):
    write(tmp_path / "npm/LICENCES.txt", "From npm")
    monkeypatch.setattr(packages, "page_scripts", lambda: tmp_path / "npm")
    monkeypatch.setattr(packages, "pyodide", lambda: tmp_path / "npm")
    monkeypatch.setattr(packages, "PYODIDE_SHA256", {})
    out, private = tmp_path / "site", private_lines()
    with monkeypatch.context() as patch:
        patch.setattr(site, "_pages", dict)  # The pages' sources will do, and save a run of MkDocs.
        site.build(COURSE, out, with_answers=True)
    held = lines_in(out)
    for kind, lines in private.items():
        assert len(lines & held) > 100, f"The search cannot find the {kind}."

    site.build(COURSE, out)
    held = lines_in(out)
    assert {kind: lines & held for kind, lines in private.items() if lines & held} == {}
    assert list(out.rglob("instructor")) == []
    index = json.loads((out / "search/search_index.json").read_bytes())["docs"]
    assert [entry for entry in index if entry["location"].startswith("instructor")] == []
    assert list(dead_links(out)) == []
    licences = read_text(out / "assets/vendor/LICENCES.txt")
    assert re.search(r"grandalf \S+ \(GPLv2 \| EPLv1\)", licences)
    assert all(name in licences for name in ("From npm", "Pyodide", "cattrs", "Eclipse"))


def test_a_link_to_an_instructors_page_becomes_its_words():
    page = b"See [the notes](../instructor/guide/index.md#top) and [the rules](../rules.md)."
    kept = contents._for_students({"mkdocs.yml": b"site_name: x\n", "docs/stages/a.md": page})
    assert kept["docs/stages/a.md"] == b"See the notes and [the rules](../rules.md)."


@pytest.mark.parametrize(("is_init", "lent"), [(False, ["lab_warmup", "s01_card"]), (True, [])])
def test_only_a_reference_that_was_released_goes_out(tmp_path, is_init, lent):
    release(COURSE, tmp_path / "copy", Scope(2, 1, hidden_tests=is_init))
    write(tmp_path / "copy/solutions/s02_deck/deck.py", "# Copied here by mistake.")
    course = load_course(tmp_path / "copy")
    files = contents.runtime_files(course, contents.handed_out(course))
    archive = zipfile.ZipFile(io.BytesIO(next(d for p, d in files.items() if "/course-" in p)))
    paths = [name.split("/") for name in archive.namelist()]
    assert {path[1] for path in paths if path[0] == "solutions"} == set(lent)
    assert [path for path in paths if "instructor" in path] == []
    lends = json.loads(files["vendor/stages.json"])["lends"]
    assert [name for name in lends if lends[name]] == lent
