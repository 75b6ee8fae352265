"""One namespace, and the entries that the page has run in it."""

import ast
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, chdir, contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from coursekit import loader
from coursekit.browser.prompt import tracebacks
from coursekit.browser.prompt.terminal import OUTPUT_LIMIT, Terminal, swap
from coursekit.browser.runner import as_if_in_a_new_process
from coursekit.browser.workbench import place
from coursekit.browser.worker import Json, site_course
from coursekit.feedback.report import Line
from coursekit.model import workspace
from coursekit.model.files import read_text
from coursekit.syntax.nodes import find

_FLOOD = (
    f"Your code was stopped after it printed {OUTPUT_LIMIT:,} characters. "
    "Look for a loop that never ends."
)
_DIFFERENT = (
    "This ended before it used your answer. Here, input() runs your code again with the answers "
    "so far, so code that depends on the clock can take a different path."
)
_live: "Session | None" = None


def enter(stage: str, files: Mapping[str, str], seed: int, entries: Sequence[Json]) -> str:
    """Run the last entry, after the others. Return "asking" if it needs one more answer."""
    global _live
    *before, last = entries
    if _live is None or (_live.seed, _live.done) != (seed, before):
        if _live:
            _live.close()
        _live = None
        place(files)
        _live = Session(stage, seed)
        for entry in before:
            _live.run(entry, hidden=True)
    return _live.run(last, hidden=False)


class Session:
    """An entry has a `kind`, which is a method of this class, its `arguments` and its `answers`."""

    def __init__(self, stage: str, seed: int) -> None:
        self.seed = seed
        self.done: list[Json] = []
        self._course = site_course()
        self._stage = self._course.stage(stage)
        self._sources = workspace.student_sources(self._course)
        self._terminal = Terminal()
        self._main = ModuleType("__main__")
        self._unmade: dict[str, list[Line]] = {}
        self._compiled = 0
        self._failed = False

        loader.serve(self._sources)
        self._undo = undo = ExitStack()
        undo.enter_context(as_if_in_a_new_process(self._course))
        undo.enter_context(chdir(undo.enter_context(TemporaryDirectory())))
        undo.enter_context(self._terminal.attached(seed))
        beside = _Beside(stage, self._sources[stage])
        swap(undo, sys, meta_path=[*sys.meta_path, beside])
        undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
        sys.modules["__main__"] = self._main

    def close(self) -> None:
        """Put Python back as it was."""
        self._terminal.begin([], hidden=True)
        self._undo.close()

    def run(self, entry: Json, *, hidden: bool) -> str:
        """Run one entry, and say how it ended: "asking", "failed", "silent" or "printed"."""
        terminal = self._terminal
        terminal.begin(entry["answers"], hidden=hidden)
        self.done.append(entry)
        self._failed = False
        with self._reporting():
            getattr(self, entry["kind"])(*entry["arguments"])
        halted, unused, printed = terminal.halted, terminal.answers, terminal.printed
        if halted == "asking":
            return halted
        terminal.begin([], hidden=hidden)
        if halted or unused:
            terminal.say(Line(_FLOOD if halted else _DIFFERENT, "yellow"))
            return "failed"
        return "failed" if self._failed else "printed" if printed or entry["answers"] else "silent"

    def names(self, quietly: bool = False) -> None:
        """Import the public names of this stage and the earlier ones, but replace none."""
        given = workspace.given(self._course.root)
        found: dict[str, object] = {}
        self._terminal.hidden |= quietly
        for stage in (*self._course.before(self._stage), self._stage):
            folder = f"stages/{stage.name}/"
            files = [path.removeprefix(folder) for path in given if path.startswith(folder)]
            for file in (*files, *stage.exercises):
                if file.endswith(".py") and not file.startswith(("_", "test_")):
                    with self._reporting(once=True):
                        found |= vars(import_module(_module_name(folder + file)))
                if self._terminal.halted:
                    return
        for name, value in found.items():
            if not name.startswith("_"):
                vars(self._main).setdefault(name, value)

    def program(self, path: str) -> None:
        """Run a file as `python -i FILE` does. It has to import whatever it uses."""
        _, stage, *rest = path.split("/")
        is_demo = rest == ["__main__.py"]
        file = self._sources[stage].joinpath(*rest) if is_demo else self._course.root / path
        vars(self._main).update(__file__=str(file), __package__=f"stages.{stage}")
        # Importing the file later must not make a second class with the same name.
        sys.modules[_module_name(path)] = self._main
        self._undo.callback(sys.modules.pop, _module_name(path), None)
        source = read_text(file)
        loader.remember_source(str(file), source)
        exec(compile(source, file, "exec", dont_inherit=True), vars(self._main))

    def typed(self, source: str) -> None:
        """Run some statements, and show the value of each expression."""
        self._compiled += 1
        file = f"{tracebacks.TYPED} {self._compiled}>"
        loader.remember_source(file, source)
        tree = ast.parse(source, file)
        for name in sorted(_names_in(tree, ast.Load) & self._unmade.keys()):
            needs = Line(f"`{name}` comes from an earlier example, which could not run.", "yellow")
            self._terminal.say(needs, *self._unmade[name])
            if name not in vars(self._main):
                self._unmade |= dict.fromkeys(_names_in(tree, ast.Store), self._unmade[name])
                self._failed = True
                return
        for name in _names_in(tree, ast.Store):
            self._unmade.pop(name, None)
        for statement in tree.body:
            code = compile(ast.Interactive([statement]), file, "single", dont_inherit=True)
            exec(code, vars(self._main))

    def earlier(self, examples: Sequence[Json]) -> None:
        """Run a page's earlier examples unseen, and note what those that fail should have made."""
        for example in examples:
            self._terminal.begin([], hidden=True)
            try:
                self.typed(example["source"])
            except BaseException as error:
                self._terminal.release()
                if not example["raises"] and not isinstance(error, SyntaxError):
                    tree = ast.parse(example["source"])
                    names = _names_in(tree, ast.Store) or _changed_by(tree)
                    self._unmade |= dict.fromkeys(names, tracebacks.describe(self._course, error))
        self._terminal.begin([], hidden=True)

    @contextmanager
    def _reporting(self, *, once: bool = False) -> Iterator[None]:
        try:
            try:
                yield
            finally:
                self._terminal.release()
        except SystemExit as leaving:
            if not isinstance(leaving.code, int | None):
                self._terminal.say(Line(str(leaving.code), "red"))
        except BaseException as error:
            if self._terminal.is_live and not (once and self._failed):
                self._terminal.say(*tracebacks.describe(self._course, error))
            self._failed = True


class _Beside:
    """Lets a program or the prompt `import helpers` from the stage's folder."""

    def __init__(self, stage: str, folder: Path) -> None:
        self._stage, self._folder = stage, folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_here = not path and (self._folder / f"{name}.py").is_file()
        return loader.Alias.of(name, f"stages.{self._stage}.{name}") if is_here else None


def _module_name(path: str) -> str:
    return path.removesuffix(".py").replace("/", ".")


def _names_in(tree: ast.AST, use: type[ast.expr_context]) -> set[str]:
    """Return the names that code reads or sets as it runs, leaving out what it only defines."""
    if isinstance(tree, ast.FunctionDef | ast.ClassDef):
        return {tree.name} if use is ast.Store else set()
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, use) else set()
    return {name for child in ast.iter_child_nodes(tree) for name in _names_in(child, use)}


def _changed_by(tree: ast.AST) -> set[str]:
    """Return `hand` for `hand.add_card(card)`."""
    called = (call.func for call in find(tree, ast.Call))
    owners = (each.value for each in called if isinstance(each, ast.Attribute))
    return {owner.id for owner in owners if isinstance(owner, ast.Name)}
