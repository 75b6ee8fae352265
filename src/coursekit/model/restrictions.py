"""What grading does not allow, in the words that the student, the instructor and the docs get."""

import re
from enum import Enum

from coursekit.model.files import MAX_FILE_BYTES

MAX_MODULES = 50
MAX_DATA_FILES, MAX_DATA_MB = 100, 5
MAX_NAME_BYTES, MAX_PATH_BYTES = 100, 150
MAX_DEPTH = 40
MAX_THREADS = 32
_FILE_MB = MAX_FILE_BYTES // 1_000_000

COURSE_FOLDERS = frozenset({"stages", "solutions", "tests", "src", "docs"})
"""The folders at the top of a course that are never a student's own package."""
_NOT_DATA = re.compile(
    r"(?i)(\.(pyc?|new|orig|bak|zip|t[gx]z|tbz2?|tar(\.\w+)?)|~)$"
    r"|^(thumbs\.db|desktop\.ini|submission\.json)$"
)


def is_data(name: str) -> bool:
    """Whether a file beside the code may be one that the code reads."""
    return not _NOT_DATA.search(name)


class Restriction(Enum):
    """One rule. docs/limits.md lists each of them."""

    PROCESS = "At grading, code cannot start another program or process."
    NETWORK = "At grading, code cannot open a socket or use the network."
    OUTSIDE = "At grading, code cannot read or write a file outside its own folder."
    LETTER_CASE = "At grading, the name of a data file must match in upper and lower case."
    PACKAGE = "At grading, only the standard library and the course's own packages are installed."
    ONE_SYSTEM = (
        "At grading, a module that only some systems have, such as `winsound` or `curses`, may be "
        "missing. Import it inside `try`, and do without it after `except ImportError`."
    )
    THREADS = f"At grading, code can run at most {MAX_THREADS} threads at once."
    NOT_TAKEN = (
        "Grading takes only the stages that you have started, the modules that their `import` "
        "lines name, and the data files beside them."
    )
    SOURCE_SIZE = f"A Python file may hold up to {_FILE_MB} MB."
    MODULES = f"Your work may have up to {MAX_MODULES} helper modules."
    DATA_SIZE = (
        f"A data file may hold up to {_FILE_MB} MB, and your work may have up to "
        f"{MAX_DATA_FILES} of them, with {MAX_DATA_MB} MB in all."
    )
    NAME = (
        f"A name may have up to {MAX_NAME_BYTES} English letters and a path {MAX_PATH_BYTES}, "
        "and it should be one that Windows allows."
    )
    SAME_NAME = "Two files or folders in one place must differ by more than upper and lower case."
    DEPTH = f"Folders may be up to {MAX_DEPTH} deep."

    def left_out(self, path: str) -> str:
        """Say that a file is not graded because of this rule."""
        return f"{path} is left out. {self.value}"
