"""Other people's code that the site serves: Pyodide, CodeMirror, Mermaid and Python packages."""

import hashlib
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

from coursekit.model.errors import CourseError

_RECIPE = [Path(__file__).parent / "vendor" / n for n in ("package.json", "editor.js", "gather.js")]
ALWAYS_NEEDED = ("cattrs", "attrs", "typing_extensions", "chardet")
FOR_CHECKING = ("pytest", "pluggy", "iniconfig", "packaging", "pygments", "grandalf")
_NPM_SECONDS = 600


class Unavailable(CourseError):
    """The packages from npm cannot be had on this machine, or not just now."""


def from_npm(cache: Path) -> Path:
    """Return the folder of files that come from npm, fetching them the first time."""
    recipe = hashlib.sha256(b"".join(path.read_bytes() for path in _RECIPE)).hexdigest()[:12]
    folder = cache / f"vendor-{recipe}"
    if folder.is_dir():
        return folder
    npm, node = shutil.which("npm"), shutil.which("node")
    if npm is None or node is None:
        raise Unavailable("Node.js is not installed.")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
        for path in _RECIPE:
            shutil.copyfile(path, Path(scratch, path.name))
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--no-package-lock"]
        _run([npm, "install", "--prefix", ".", *options], scratch)
        _run([node, "gather.js"], scratch)
        try:
            Path(scratch, "out").rename(folder)  # One step, so that no build sees half of it.
        except OSError:
            if not folder.is_dir():  # If it is, another build got there first.
                raise
    return folder


def python_files(packages: Iterable[str]) -> dict[str, bytes]:
    """Return the source and the data of these packages, as installed here."""
    return {
        path.as_posix(): Path(path.locate()).read_bytes()
        for name in packages
        for path in distribution(name).files or ()
        if ".." not in path.parts
        and (path.suffix in (".py", ".bin") or path.name.startswith(("METADATA", "LICENSE")))
    }


def python_licences() -> str:
    """Return the name, the version and the licence of each Python package that is served."""
    notices = []
    for package in map(distribution, (*ALWAYS_NEEDED, *FOR_CHECKING)):
        about = package.metadata.json
        licence = about.get("license_expression") or about.get("license")
        notices.append(f"{package.name} {package.version} ({licence}), served as source")
        notices += [f.read_text() for f in package.files or () if f.name.startswith("LICENSE")]
    return "\n\n".join(notices)


def _run(command: list[str], folder: str) -> None:
    name = Path(command[0]).stem
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise Unavailable(f"{name} did not finish in {_NPM_SECONDS // 60} minutes.") from error
    if done.returncode:
        said = done.stderr.decode("utf-8", "replace").strip().splitlines()[:5]
        raise Unavailable("\n".join([f"{name} failed:", *said]))
