"""What `course update` needs of Git. It never changes a student's repository."""

import re
import subprocess
from pathlib import Path

from coursekit.model.errors import CourseError
from coursekit.model.files import contents_of, printable
from coursekit.model.manifest import MANIFEST


def is_address(text: str) -> bool:
    """Whether this names a repository, as `https://host/course` and `git@host:course` do."""
    return bool(re.match(r"(https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:", text))


def clone(address: str, folder: Path) -> None:
    """Download the newest commit. Git asks for any password, and gives its own reasons."""
    other_way = "Or download the release as a zip, and give that to `course update`."
    try:
        status = subprocess.call(["git", "clone", "--quiet", "--depth=1", "--", address, folder])
    except FileNotFoundError as error:
        raise CourseError(f"An address needs Git. Install it. {other_way}") from error
    if status:
        raise CourseError(
            f"Git could not get {printable(address)}. Check the address and your network. "
            f"{other_way}"
        )


def refuse_unfinished_pull(root: Path) -> None:
    """Stop where Git has tried to merge a release, and has left conflicts in its files."""
    if re.search(rb"(?m)^<<<<<<< ", contents_of(root / MANIFEST) or b""):
        is_rebase = any((root / ".git").glob("rebase-*"))
        raise CourseError(
            "Git could not merge a release into this folder, and has left conflicts. Undo that "
            f"with `git {'rebase' if is_rebase else 'merge'} --abort`, which brings your work "
            "back. Then run `course update RELEASE`, with the release's folder, zip or Git address."
        )
