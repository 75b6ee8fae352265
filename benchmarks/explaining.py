"""How often `course explain` shows the faulty line, and how long its output is.

python benchmarks/explaining.py [SET] [N]     every Nth answer of a set of `locating.py`
"""

import sys
import tempfile
from difflib import SequenceMatcher
from pathlib import Path
from statistics import median

from locating import Answer, answers, first_failure
from measuring import ROOT

from coursekit.model import workspace
from coursekit.model.course import Course, load_course
from coursekit.student.explain import Explanation, replay
from coursestaff.authoring.verify import VisiblePart


def faulty_lines(answer: Answer) -> set[int]:
    """Return the lines that the edit wrote. Where it only removed some, those on either side."""
    right = answer.files[answer.file]
    wrong = right.replace(answer.old, answer.new)
    matcher = SequenceMatcher(None, right.splitlines(), wrong.splitlines(), autojunk=False)
    found: set[int] = set()
    for change, _, _, start, stop in matcher.get_opcodes():
        if change != "equal":
            found |= {start, start + 1} if start == stop else {*range(start + 1, stop + 1)}
    return found


def explained(course: Course, answer: Answer) -> Explanation | None:
    """Replay the failure that `course check` shows, if it shows one."""
    with tempfile.TemporaryDirectory() as name:
        answer.lay_out(Path(name))
        result = first_failure(course, answer, Path(name))
        sources = workspace.reference_sources(course) | {answer.stage.name: Path(name)}
        return result and replay(course, VisiblePart(**vars(answer.stage)), sources, result)


def shows_the_fault(answer: Answer, explanation: Explanation) -> bool:
    file, faulty = f"stages/{answer.stage.name}/{answer.file}", faulty_lines(answer)
    kept = explanation.story.kept
    return any(act.frame.file == file and faulty & set(act.lines) for act in kept)


def measure(course: Course, group: str, every: int) -> None:
    sample = list(answers(course, [group]))[::every]
    told = [(each, found) for each in sample if (found := explained(course, each))]
    shown = sum(shows_the_fault(answer, explanation) for answer, explanation in told)
    lengths = [len(explanation.lines) for _, explanation in told]
    print(f"{group}: the faulty line is shown for {shown} of {len(told)}")
    print(f"Lines of output: median {median(lengths)}, most {max(lengths)}")


if __name__ == "__main__":
    group = sys.argv[1] if sys.argv[1:] else "tuning/second"
    measure(load_course(ROOT), group, int(sys.argv[2]) if sys.argv[2:] else 1)
