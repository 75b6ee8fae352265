"""Runs in Pyodide while the site is built, and makes the bytecode for `site/bytecode.py`."""

import marshal
import pkgutil
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from types import CodeType
from zipimport import zipimporter

from coursekit.model.zips import zipped
from coursekit.run.in_process import with_runner

_COURSE = Path("/course")
_USED_BY_PAGES = "browser diagram feedback guard review run syntax testing".split()
_USED_BY_STAGES = "decimal fractions statistics unittest.mock".split()
# The flags say never to compare it with its source (PEP 552), so the source's hash is left empty.
_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def write_bytecode(out: str) -> None:
    """Write a zip with a folder for each archive, which holds the files to add to it."""
    _import_what_a_check_does()
    found = sorted([*_of_libraries(), *_of_tools()], key=lambda each: each[0])
    Path(out).write_bytes(zipped((path, _HEADER + marshal.dumps(code)) for path, code in found))


def _import_what_a_check_does() -> None:
    """Only these libraries' modules are worth their download. Any other loads from its source."""
    for package in (import_module(f"coursekit.{name}") for name in _USED_BY_PAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _USED_BY_STAGES:
        import_module(name)
    settings = _COURSE / "pyproject.toml"
    settings.write_text("[tool.pytest.ini_options]", encoding="utf-8")
    with_runner(settings, lambda runner: None)


def _of_libraries() -> Iterator[tuple[str, CodeType]]:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    for file, spec in {spec.origin: spec for spec in specs if spec}.items():
        if isinstance(loader := spec.loader, zipimporter):
            archive = Path(loader.archive)
            name = "stdlib" if archive.name.startswith("python") else archive.stem
            code = compile(loader.get_data(file), file, "exec", dont_inherit=True)
            # In a zip, Python looks for bytecode beside the source.
            yield f"{name}/{Path(file).relative_to(archive)}c", code


def _of_tools() -> Iterator[tuple[str, CodeType]]:
    for file in _COURSE.rglob("*.py"):
        code = compile(file.read_bytes(), file, "exec", dont_inherit=True)
        yield f"course/{Path(cache_from_source(file)).relative_to(_COURSE)}", code
