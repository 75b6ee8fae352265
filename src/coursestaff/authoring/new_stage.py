"""`course new-stage`: a small stage that already passes `verify`, to be rewritten."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from coursekit.model.course import INSTRUCTOR, Course, load_course
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, write
from coursestaff.authoring.build import build

_TEMPLATES = {
    "solutions/$stage/$word.py": "reference",
    "solutions/$stage/__main__.py": "demo",
    "tests/$stage/stage.toml": "stage",
    "tests/$stage/test_$word.py": "visible",
    "tests/$stage/$instructor/test_hidden.py": "hidden",
    "tests/$stage/$instructor/twins.toml": "twins",
    "tests/$stage/$instructor/wrong.toml": "wrong",
    "tests/$stage/$instructor/right/entries/$word.py": "right",
    "docs/stages/$stage.md": "page",
}


def new_stage(course: Course, name: str) -> list[str]:
    """Add a stage after the last one. Return the files that are now the instructor's to edit."""
    word = re.sub(r"^s[0-9]{2}_", "", re.sub(r"[ -]+", "_", name.strip().lower()))
    class_name = word.title().replace("_", "")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", word):
        raise CourseError("Name the stage with up to 30 letters and underscores, as in side_bets.")
    taken = {n for s in course.assignments for n in (s.name[4:], *(e[:-3] for e in s.exercises))}
    reserved = keyword.iskeyword(word) or keyword.iskeyword(class_name)
    if word in taken or word in sys.stdlib_module_names or reserved:
        raise CourseError(
            f"The name {word} is taken, by a stage, a file or Python. Choose another."
        )
    number = course.stages[-1].number + 1 if course.stages else 1
    stage, title = f"s{number:02}_{word}", word.replace("_", " ").capitalize()
    values = {"stage": stage, "word": word, "number": number, "title": title, "Class": class_name}

    files = {f"solutions/{stage}/__init__.py": f'"""Stage {number}: {title}."""\n'}
    for path, template in _TEMPLATES.items():
        text = read_text(Path(__file__).parent / "scaffold" / f"{template}.txt")
        target = Template(path).substitute(values, instructor=INSTRUCTOR)
        files[target] = Template(text).substitute(values)
    for path in files:
        if (course.root / path).exists():
            raise CourseError(f"{path} exists already. Move it away, or choose another name.")
    build(course)  # If the course cannot be built as it is, find out before adding to it.
    for path, text in files.items():
        write(course.root / path, text)
    build(load_course(course.root))
    return list(files)
