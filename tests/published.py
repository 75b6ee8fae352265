"""Tells the published course from an instructor's adaptation of it.

After changing a stub or a task of the published course, run `python tests/published.py`.
"""

import hashlib
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import load_course
from coursekit.model.files import read_versioned, write
from coursekit.model.records import versioned

RECORD = Path(__file__).with_suffix(".json")


def promises():
    """Digest what each stage promises a student: its title, tasks and stubs."""
    course = load_course(RECORD.parents[1])
    handed_out = workspace.stubs(course.root)
    digests = {}
    for stage in course.stages:
        tasks = [(task.title, task.points, task.hidden_points) for task in stage.tasks]
        files = sorted(item for item in handed_out.items() if f"/{stage.name}/" in item[0])
        facts = repr((stage.title, stage.name in course.skip, tasks, files))
        digests[stage.name] = hashlib.sha256(facts.encode()).hexdigest()[:12]
    return digests


def adapted():
    """Return the stages that have been added, removed or changed."""
    return sorted(
        {name for name, _ in promises().items() ^ read_versioned(RECORD)["stages"].items()}
    )


if __name__ == "__main__":
    write(RECORD, versioned({"stages": promises()}))
