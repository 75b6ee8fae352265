"""`course build`: everything that is derived from the reference and stage.toml."""

import ast
from collections.abc import Iterable, Sequence
from pathlib import Path

from coursekit.model import workspace
from coursekit.model.course import Course, Stage
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk, write
from coursekit.model.handouts import CORRECTIONS, STUBS, Handouts, digest, unfinished
from coursekit.model.recordings import RECORDINGS
from coursekit.model.settings import STAGE_NAME
from coursestaff.authoring import change_proof, merging, pages
from coursestaff.authoring.diagrams import public_interface
from coursestaff.authoring.recording import recordings


def generate(course: Course, stages: Sequence[Stage], only: Stage | None = None) -> dict[str, str]:
    """Return the generated files for these stages, by path. `only` narrows it to one stage."""
    from coursestaff.authoring.stubs import stage_files  # LibCST is slow to import.

    generated = {"stages/__init__.py": '"""Your work, one package a stage."""\n'}
    stubs: dict[str, str] = {}
    classes: dict[str, ast.ClassDef] = {}
    designed: dict[str, ast.ClassDef] = {}
    for stage in stages:
        if not stage.reference.is_dir():
            raise CourseError(
                f"This needs solutions/{stage.name}, which is not here. Use the full course."
            )
        files = stage_files(stage, finished=stage.name in course.skip)
        handed_out = _classes(text for name, text in files.items() if name.endswith(".py"))
        known = classes | designed | _designed(stage) | handed_out
        if not stage.is_lab:
            classes, designed = known, _designed(stage)
        if only not in (None, stage):
            continue
        generated |= {f"stages/{stage.name}/{name}": text for name, text in files.items()}
        stubs |= {f"stages/{stage.name}/{name}": files[name] for name in stage.exercises}
        generated[f"docs/.generated/{stage.name}.md"] = pages.snippets(
            stage, files, known, skipped=stage.name in course.skip
        )
        generated |= change_proof.generated(course, stage)
        generated[f"docs/reference/{stage.name}.md"] = pages.api_page(stage, files)
        if stage.page.is_file():
            generated[course.show_path(stage.page)] = pages.headed(
                read_text(stage.page), stage, skipped=stage.name in course.skip
            )
        if stage.second_part and stage.change_page.is_file():
            generated[course.show_path(stage.change_page)] = pages.unsearched(
                read_text(stage.change_page)
            )
    if not only:
        generated["docs/.generated/stages.md"] = pages.stage_table(stages, course.skip)
    given = {p: text for p, text in generated.items() if p.startswith("stages/") and p not in stubs}
    before = merging.last_built(course.root)
    if only:
        given, stubs = {**before.given, **given}, before.stubs | stubs
    # Students may still hold a stub that this replaces, and the grader must know it for one.
    versions = {
        path: sorted(unfinished(before.digests(path)) - {digest(text)})
        for path, text in stubs.items()
        if path in before.first
    }
    return generated | {STUBS: Handouts(given, stubs, versions=versions).record()}


def _classes(sources: Iterable[str]) -> dict[str, ast.ClassDef]:
    nodes = (node for source in sources for node in ast.parse(source).body)
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def _designed(stage: Stage) -> dict[str, ast.ClassDef]:
    """Return the classes that a stage leaves to the student, as later stages should draw them."""
    finished = _classes(
        read_text(stage.reference / name) for name in stage.exercises if name.endswith(".py")
    )
    names = {name for task in stage.tasks for name in task.designs}
    return {name: public_interface(finished[name]) for name in names & finished.keys()}


def changes(course: Course, only: Stage | None = None) -> dict[str, str | None]:
    """Return the generated files that are out of date. None marks one that should go."""
    root = course.root
    stages = [s for s in course.assignments if only is None or s.position <= only.position]
    wanted = generate(course, stages, only) | recordings(course, [only] if only else stages)
    stale: dict[str, str | None] = {}
    if only is None:
        if (root / "mkdocs.yml").is_file():
            wanted["mkdocs.yml"] = pages.menu(
                pages.named(read_text(root / "mkdocs.yml"), course.title),
                stages,
                lambda page: f"docs/{page}" in wanted or (root / "docs" / page).is_file(),
            )
        # Any other file in stages/ may be a student's own, so only old stubs are cleared away.
        ours = [*walk(root / "docs/.generated"), *walk(root / "docs/reference")]
        ours = [p for p in ours if p.parent.name != "reference" or STAGE_NAME.fullmatch(p.stem)]
        old = [
            *map(course.show_path, [*ours, *(root / RECORDINGS).glob("*.json")]),
            *merging.last_built(root).first,
            CORRECTIONS,
        ]
        stale = {path: None for path in old if path not in wanted and (root / path).is_file()}
    return stale | {path: text for path, text in wanted.items() if not _holds(root / path, text)}


def build(course: Course, only: Stage | None = None) -> list[str]:
    """Bring the generated files up to date, and return the paths that changed."""
    stale = changes(course, only)
    before, merged = merging.last_built(course.root), {}
    exercises = [f"stages/{s.name}/{name}" for s in course.assignments for name in s.exercises]
    for path in sorted({*before.first, *exercises} & stale.keys()):
        file = course.root / path
        if not file.is_file() or before.is_untouched(path, read_text(file)):
            continue
        if merging.has_conflict(file) or merging.has_conflict(course.root / STUBS):
            merged[path] = file.read_bytes()
            continue
        if path in before.first:
            raise CourseError(
                f"{path} has been edited, and building would overwrite that work. Nothing was "
                f"changed. `course reset {path.split('/')[1]}` backs it up and restores the stub."
            )
        raise CourseError(
            f"{STUBS} has no record of {path}, which may hold work. Nothing was changed. Move "
            "that file away, or get the record back with `git restore .course`."
        )
    workspace.back_up(course.root, "merge", merged)  # Git may have made these from someone's work.
    for path, text in stale.items():
        if text is None:
            (course.root / path).unlink()
        else:
            write(course.root / path, text)
    return list(stale)


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and read_text(path) == text
