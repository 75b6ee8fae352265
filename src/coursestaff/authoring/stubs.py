"""Turns a reference file into what the student is handed."""

from coursekit.model.course import Stage, Task
from coursekit.model.errors import CourseError
from coursekit.model.files import read_text, walk
from coursekit.model.outline import definitions
from coursestaff.authoring.reference import answer_names, given_names

try:
    import libcst as cst
    from libcst.helpers import get_absolute_module_from_package_for_import_or_raise as absolute_name
except ModuleNotFoundError as missing:
    raise CourseError(
        "This command needs LibCST, which has no wheel for Python 3.15 or newer on an Intel Mac. "
        "There, delete .venv and run `python3.14 start.py` in front of the command."
    ) from missing


def stage_files(stage: Stage, *, finished: bool = False) -> dict[str, str]:
    """Return a stage's files for `stages/`, by name. A `finished` stage keeps its answers."""
    files, seen = {}, set[str]()
    wanted = {*given_names(stage), *(answer_names(stage) if finished else stage.exercises)}
    for path in walk(stage.reference):
        name = path.relative_to(stage.reference).as_posix()
        if name not in wanted:
            continue
        files[name] = read_text(path)
        if name in stage.exercises and not finished and (stage.start / name).is_file():
            files[name] = read_text(stage.start / name)
            seen |= set(definitions(stage.reference))
            continue
        if path.suffix != ".py":
            continue
        try:
            module = cst.parse_module(files[name])
        except cst.ParserSyntaxError as error:
            raise CourseError(f"{path}:{error.raw_line} is not valid Python. Fix it.") from error
        module = module.visit(_AbsoluteImports(f"stages.{stage.name}"))
        if name in stage.exercises and not finished:
            module = module.with_changes(body=_Blanker(stage, seen).block(module.body))
        files[name] = module.code
    named = {name for task in stage.tasks for name in (*task.writes, *task.designs)}
    missing = sorted(set(stage.exercises) - files.keys()) or sorted(named - seen)
    if missing and not finished:
        raise CourseError(
            f"tests/{stage.name}/stage.toml names {', '.join(missing)}, which no exercise file in "
            f"solutions/{stage.name} has. Correct the name."
        )
    return files


class _AbsoluteImports(cst.CSTTransformer):
    def __init__(self, package: str) -> None:
        self._package = package

    def leave_ImportFrom(
        self, original_node: cst.ImportFrom, updated_node: cst.ImportFrom
    ) -> cst.ImportFrom:
        if not updated_node.relative:
            return updated_node
        name = cst.parse_expression(absolute_name(self._package, updated_node))
        return updated_node.with_changes(relative=(), module=name)


class _Blanker:
    def __init__(self, stage: Stage, seen: set[str]) -> None:
        self._stage = stage
        self._seen = seen

    def block(self, statements: object, owner: str = "") -> list[cst.BaseStatement]:
        """Blank the statements of a module, or of the class `owner`."""
        assert isinstance(statements, list | tuple)
        kept: list[cst.BaseStatement] = []
        gap: object = None
        for statement in statements:
            new = self._statement(statement, owner)
            if new is None:
                gap = gap or [line for line in statement.leading_lines if not line.comment]
                continue
            if gap and not new.leading_lines:
                new = new.with_changes(leading_lines=gap)
            kept.append(new)
            gap = None
        return kept

    def _statement(
        self, node: cst.SimpleStatementLine | cst.BaseCompoundStatement, owner: str
    ) -> cst.SimpleStatementLine | cst.BaseCompoundStatement | None:
        name = _name_of(node)
        full = f"{owner}.{name}" if owner else name
        self._seen.add(full)
        tasks = [t for t in self._stage.tasks if full in (*t.writes, *t.designs)]
        private = name.startswith("_") and (not name.endswith("__") or name == "__slots__")
        if isinstance(node, cst.ClassDef):
            if tasks:
                return _bare_class(node, tasks)
            if private and not any(w.startswith(f"{name}.") for w in self._written()):
                return None
            return node.with_deep_changes(node.body, body=self.block(node.body.body, name))
        if not isinstance(node, cst.FunctionDef):
            return None if private and not tasks else node
        if tasks:
            todo = cst.parse_statement(f'raise NotImplementedError("{full}")')
            body = [*_docstring(node), todo.with_changes(leading_lines=_todo(tasks))]
            return node.with_changes(body=cst.IndentedBlock(body))
        if private or name.startswith("test_"):
            return None
        if any("abstractmethod" in cst.Module([]).code_for_node(d) for d in node.decorators):
            return node
        raise CourseError(
            f"No task of {self._stage.name} writes {full}. Add it to a task's `writes` in "
            "stage.toml, make it private, or move it to a given file."
        )

    def _written(self) -> list[str]:
        return [name for task in self._stage.tasks for name in task.writes]


def _bare_class(node: cst.ClassDef, tasks: list[Task]) -> cst.ClassDef:
    body = cst.IndentedBlock(_docstring(node), footer=[cst.EmptyLine(indent=False), *_todo(tasks)])
    return cst.ClassDef(node.name, body, leading_lines=node.leading_lines)


def _docstring(node: cst.ClassDef | cst.FunctionDef) -> list[cst.BaseStatement]:
    if node.get_docstring() is None or not isinstance(node.body, cst.IndentedBlock):
        raise CourseError(f"{node.name.value} needs a docstring: it is the student's contract.")
    return [node.body.body[0]]


def _todo(tasks: list[Task]) -> list[cst.EmptyLine]:
    def phrase(title: str) -> str:
        return title if title[1:2].isupper() else title[0].lower() + title[1:]

    comments = (f"# TODO Task {task.number}: {phrase(task.title)}" for task in tasks)
    return [cst.EmptyLine(comment=cst.Comment(comment)) for comment in comments]


def _name_of(node: cst.BaseStatement) -> str:
    match node:
        case cst.ClassDef() | cst.FunctionDef():
            return node.name.value
        case cst.SimpleStatementLine(body=[cst.AnnAssign(target=cst.Name(value=name))]):
            return name
        case cst.SimpleStatementLine(body=[cst.Assign(targets=[first, *_])]):
            return first.target.value if isinstance(first.target, cst.Name) else ""
    return ""
