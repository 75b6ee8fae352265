"""Whether both sandboxes score every right and named wrong answer alike. Name stages, or none."""

import sys
from collections.abc import Iterator

from measuring import ROOT

from coursekit.model.course import Stage, load_course
from coursekit.model.files import read_text
from coursekit.run.pool import cores
from coursestaff.authoring.answers import right_answers, wrong_answers
from coursestaff.authoring.reference import answer_names
from coursestaff.autograde.stage_grader import Files, StageGrader, _Attempt
from coursestaff.sandbox.choice import choose
from coursestaff.sandbox.temporary import private_folder


class Scorer(StageGrader):
    """Leaves out the further runs that only write the student's feedback."""

    def _with_messages(self, attempt: _Attempt) -> _Attempt:
        return attempt

    def _review(self, attempt: _Attempt) -> None:
        return None

    def points(self, files: Files) -> tuple[tuple[float, ...], list[str]]:
        grade = self.run(files)
        return grade.tasks, list(map(str, grade.held))


def answers(stage: Stage) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the name and the files of each answer. `prepare` has run the reference."""
    reference = {name: read_text(stage.reference / name) for name in answer_names(stage)}
    for name, files in right_answers(stage).items():
        yield name, reference | files
    for wrong in wrong_answers(stage):
        text = read_text(stage.reference / wrong.file)
        yield wrong.name, reference | {wrong.file: text.replace(wrong.old, wrong.new)}


def differences(stage: Stage) -> list[str]:
    """Return the answers whose points differ in any task."""
    course = load_course(ROOT)
    named = dict(answers(stage))
    work = [{f"{stage.name}/{n}": text for n, text in files.items()} for files in named.values()]
    points = []
    for sandbox in (choose("native", course), choose("wasm", course)):
        with private_folder() as folder, sandbox.workers(cores()) as pool:
            grader = pool.submit(Scorer.prepare, course, stage, folder, sandbox).result()
            points.append(list(pool.map(grader.points, work)))
    found = [f"{name}: {a} and {b}" for name, a, b in zip(named, *points, strict=True) if a != b]
    print(
        f"{stage.name}: {len(named)} answers, {len(found)} differ", *found, sep="\n  ", flush=True
    )
    return found


if __name__ == "__main__":
    published = load_course(ROOT)
    chosen = list(map(published.stage, sys.argv[1:])) or published.assignments
    different = [name for stage in chosen for name in differences(stage)]
    sys.exit(bool(different))
