"""What the source of a file of tests shows: private names in use, and forgotten fixtures."""

import ast
import re
import sys

from coursekit.model.files import read_text

_PRIVATE = re.compile(r"_\w*[^\W_]")
_PUBLIC_IN_SPITE_OF_LOOKS = {"_asdict", "_fields", "_make", "_replace"}  # A named tuple's.


class Source:
    """One file of tests, read but not run."""

    def __init__(self, path):
        tree = ast.parse(read_text(path))
        self._functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)]
        self._classes = [n for n in tree.body if isinstance(n, ast.ClassDef)]
        self._top = [n for n in tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef)]
        self._own = _PUBLIC_IN_SPITE_OF_LOOKS | {function.name for function in self._functions}
        for node in (node for each in self._classes for node in ast.walk(each)):
            match node:
                case ast.Attribute(ast.Name("self"), name, ast.Store()) | ast.Name(
                    name, ast.Store()
                ):
                    self._own.add(name)

    def is_starter(self, name, line):
        """Whether the function at this line does nothing but raise NotImplementedError."""
        for function in self._functions:
            if (function.name, function.lineno) == (name, line) and not function.decorator_list:
                body = function.body[ast.get_docstring(function) is not None :]
                return [ast.unparse(each) for each in body] == [
                    f"raise NotImplementedError({name!r})"
                ] and not function.args.kwonlyargs
        return False

    def private_name(self, test):
        """Return a private name of other code that the test relies on, and its line, or None."""
        for node in self._reached(test):
            for name in _names_taken(node):
                if _PRIVATE.fullmatch(name) and name not in self._own:
                    return name, node.lineno
        return None

    def forgotten_fixture(self, test):
        """Return a fixture that the test names but has no parameter for, or None."""
        used = getattr(getattr(test.function, "__code__", None), "co_names", ())
        for function in self._functions:
            is_fixture = any("fixture" in ast.unparse(each) for each in function.decorator_list)
            if is_fixture and function.name in used:
                named = (n for f in self._own_def(test) for n in ast.walk(f))
                if any(isinstance(n, ast.Name) and n.id == function.name for n in named):
                    return function.name
        return None

    def _own_def(self, test):
        """A test may share its name with one in another class, so it is found by its line."""
        line = getattr(getattr(test.function, "__code__", None), "co_firstlineno", 0)
        return [f for f in self._functions if (f.decorator_list or [f])[0].lineno == line]

    def _reached(self, test):
        """Yield the nodes of a test, of the fixtures and helpers it uses, and of the top level."""
        unseen = [*self._functions, *self._classes]
        waiting = [*self._top, *(f for f in unseen if f.name in test.fixturenames)]
        waiting += self._own_def(test)
        while waiting:
            for node in ast.walk(waiting.pop()):
                yield node
                name = getattr(node, "id", None) or getattr(node, "attr", None)
                waiting += [each for each in unseen if each.name == name]
                unseen = [each for each in unseen if each.name != name]


def _names_taken(node):
    """Return the names that one node looks up in some other object or module."""
    match node:
        case ast.Attribute(ast.Name(module)) if module in sys.stdlib_module_names:
            return []
        case ast.Attribute(attr=name):
            return [name]
        case ast.Call(function, [_, ast.Constant(str(name)), *_]):
            return [name] if ast.unparse(function).endswith(("getattr", "setattr")) else []
        case ast.ImportFrom(names=names):
            return [alias.name for alias in names]
    return []
