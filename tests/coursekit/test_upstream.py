"""An instructor who has adapted the course takes a change from the original."""

import pytest

from coursekit.model import workspace

from .harness import Workspace
from .repositories import commit, git

REFERENCE, STUB = "solutions/s01_book/book.py", "stages/s01_book/book.py"


def reword(course, old, new):
    assert course.edit(REFERENCE, old, new).course("build").returncode == 0
    commit(course.root)
    return course.read(STUB)


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("same_line", [False, True])
def test_a_build_settles_every_generated_file(instructor, style, same_line):
    git(instructor.root, "init")
    commit(instructor.root)
    git(instructor.root.parent, "clone", instructor.root, "adapted")
    adapted = Workspace(instructor.root.with_name("adapted"))
    published = [adapted.read(STUB), reword(adapted, "One library book.", "Our book.")]
    reword(adapted, "Our book.", "Our own book.")
    reword(
        instructor, "One library book." if same_line else "The genre. Read-only.", "Newer words:"
    )

    pull = ["-c", f"merge.conflictStyle={style}", "pull", "--no-rebase", "--no-edit"]
    git(adapted.root, *pull, status=1)
    assert ".course/stubs.json" in git(adapted.root, "diff", "--name-only", "--diff-filter=U")
    assert "run `course build`" in adapted.course().stderr
    if same_line:
        git(adapted.root, "checkout", "--ours", REFERENCE)
    assert adapted.course("build").returncode == 0
    commit(adapted.root)

    git(adapted.root, "grep", "<<<<<<<", "--", ":!.course/local", status=1)
    assert adapted.course("build", "--check").returncode == 0
    assert "Our own book." in adapted.read(STUB)
    assert ("Newer words:" in adapted.read(STUB)) != same_line
    assert all(workspace.handouts(adapted.load()).is_untouched(STUB, text) for text in published)
