"""Running a stage's `__main__` on the student's own classes."""

from importlib import import_module
from pathlib import Path
from traceback import extract_tb

from coursekit import loader
from coursekit.feedback.explainer import Explainer
from coursekit.feedback.report import Line
from coursekit.model import workspace
from coursekit.model.course import Course, Stage


def run_demo(course: Course, stage: Stage, *, reference: bool = False) -> list[Line]:
    """Run the demo. Return an explanation if it could not finish, and nothing if it did."""
    sources = (
        workspace.reference_sources(course) if reference else workspace.student_sources(course)
    )
    loader.serve(sources)
    try:
        import_module(f"stages.{stage.name}.__main__").main()
    except (EOFError, BrokenPipeError):
        return []
    except Exception as error:
        if file := _unfinished_file(error, course, stage):
            return [
                Line(f"The demo needs a name that is not in {file} yet.", "yellow"),
                Line(f"Next: run `course check {stage.key}`."),
            ]
        result, _ = Explainer(course, sources).explain("", stage, stage.tasks[0], error, "")
        detail = f"{result.message}\n{result.frames or result.where}"
        return [
            Line("The demo stopped.", "red"),
            *(Line(f"  {line}") for line in detail.splitlines()),
            Line(f"Next: run `course check {stage.key}`."),
        ]
    return []


def _unfinished_file(error: Exception, course: Course, stage: Stage) -> str | None:
    """Return the exercise file that lacks something which the demo itself imports."""
    if not isinstance(error, ImportError) or not error.path:
        return None
    path, importer = Path(error.path), Path(extract_tb(error.__traceback__)[-1].filename)
    if importer.name == "__main__.py" and path.name in stage.exercises:
        return course.show_path(path)
    return None
