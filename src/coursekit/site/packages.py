"""Other people's code that the site serves, and its licences."""

import re
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from coursekit.model.files import walk
from coursekit.site.npm import PYODIDE_SHA256, PYODIDE_VERSION, page_scripts, pyodide

ALWAYS_NEEDED = ("cattrs", "attrs", "typing_extensions", "chardet")
FOR_CHECKING = ("pytest", "pluggy", "iniconfig", "packaging", "pygments", "grandalf")
# Most of Pygments is for other languages, which pytest never shows.
_OTHER_LANGUAGE = re.compile(r"pygments/lexers/(?!(__init__|_mapping|diff|python)\.py)")

# Pyodide's package has no licence file, and its licence asks that the source be easy to find.
_PYODIDE_NOTICE = f"""Pyodide is served unchanged, under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide, as version {PYODIDE_VERSION}.
It includes CPython, under the PSF License: https://docs.python.org/3/license.html
The stdlib zip beside this file is Pyodide's python_stdlib.zip, with bytecode added."""


def vendor_files() -> dict[str, bytes]:
    """Return Pyodide, the editor, Mermaid and all the licences, by path."""
    folder = pyodide()
    files = {f"pyodide/{name}": (folder / name).read_bytes() for name in PYODIDE_SHA256}
    files |= {path.name: path.read_bytes() for path in walk(page_scripts())}
    files["LICENCES.txt"] += f"\n\n{_PYODIDE_NOTICE}\n\n{_python_licences()}".encode()
    return files


def libraries() -> dict[str, dict[str, bytes]]:
    """Return the files that every page's Python needs, and those that only a check does."""
    checking = python_files(FOR_CHECKING).items()
    return {
        "libraries": python_files(ALWAYS_NEEDED),
        "pytest": {path: data for path, data in checking if not _OTHER_LANGUAGE.match(path)},
    }


def python_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Return the source and the data of these packages, as installed here."""
    return {
        path.as_posix(): Path(path.locate()).read_bytes()
        for name in packages
        for path in distribution(name).files or ()
        if ".." not in path.parts
        and (path.suffix in (".py", ".bin") or path.name.startswith(("METADATA", "LICENSE")))
    }


def _python_licences() -> str:
    """Return the name, the version and the licence of each Python package that is served."""
    notices = []
    for package in map(distribution, (*ALWAYS_NEEDED, *FOR_CHECKING)):
        about = package.metadata.json
        licence = about.get("license_expression") or about.get("license")
        notices.append(f"{package.name} {package.version} ({licence}), served as source")
        notices += [f.read_text() for f in package.files or () if f.name.startswith("LICENSE")]
    return "\n\n".join(notices)
