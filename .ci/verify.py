"""Runs `course verify` on the stages that have changed since they were last proved.

Proving all of them takes several minutes. `--record` notes the stages that pass as proved.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

from coursekit.model.course import Course, Stage, load_course
from coursekit.model.files import read_text, read_versioned, walk, write
from coursekit.model.records import versioned

RECORD = Path(__file__).with_name("verified.json")


def digest(course: Course, stage: Stage) -> str:
    """Identify all of the course that a stage's proof reads."""
    folders = [*(each.reference for each in course.before(stage)), stage.reference, stage.suite]
    paths = [stage.page, *(path for folder in folders for path in walk(folder))]
    texts = [(course.show_path(path), read_text(path)) for path in paths]
    return hashlib.sha256(repr(texts).encode()).hexdigest()[:12]


def main() -> int:
    """Return 1 if a stage fails. The first stage is always proved, as a test of the tools."""
    course = load_course(RECORD.parents[1])
    proved = read_versioned(RECORD).get("stages", {})
    status = 0
    for stage in course.assignments:
        now = digest(course, stage)
        if proved.get(stage.name) == now and stage != course.stages[0]:
            print(f"- {stage.heading} is unchanged since it was proved", flush=True)
        elif subprocess.call([sys.executable, "-m", "coursekit", "verify", stage.name]):
            status = 1
        else:
            proved[stage.name] = now
    if "--record" in sys.argv:
        write(RECORD, versioned({"stages": proved}))
    return status


if __name__ == "__main__":
    sys.exit(main())
