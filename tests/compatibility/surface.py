"""Print, as JSON, the names that other people's programs can use. Run it in a course's folder."""

import dis
import inspect
import io
import json
import os
import re
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

from coursekit.loader import serve

OFFERED = {
    "casino.cli": ["main"],
    "coursekit.cli.main": ["main"],
    "coursekit.loader": ["serve"],
    "coursekit.testing.causes": ["cause"],
    "coursekit.testing.checks": """assert_read_only first_difference next_step refused remark
    to_do""".split(),
    "coursekit.testing.design": ["assert_no_comment"],
}
COMMANDS = """init check watch hint explain review diagram demo borrow unborrow reset submit update
site build verify new-stage release grade gradescope example-class mark questions""".split()


def parameters(thing):
    """Each parameter's name, kind and whether it is required. None if it is not a function."""
    if not inspect.isfunction(thing) and not inspect.ismethod(thing):
        return None
    return [
        [p.name, p.kind.name, p.default is p.empty and not p.kind.name.startswith("VAR")]
        for p in inspect.signature(thing).parameters.values()
    ]


def members(cls):
    """The public methods, properties, fields and attributes, inherited ones included."""
    names = {"__init__", *getattr(cls, "__members__", ())}
    for base in cls.__mro__:
        if base.__module__.startswith("stages."):
            own = vars(base)
            names |= {name for name in own if name.endswith("__") and inspect.isfunction(own[name])}
            found = [*own, *inspect.get_annotations(base)]
            if inspect.isfunction(own.get("__init__")):
                steps = dis.get_instructions(own["__init__"])
                found += [step.argval for step in steps if step.opname == "STORE_ATTR"]
            names |= {name for name in found if not name.startswith("_")}
    # Python adds these to enums and protocols, differently in each of its versions.
    names -= {"__new__", "__subclasshook__", "__replace__", "__annotate_func__"}
    if hasattr(cls, "__members__") or getattr(cls, "_is_protocol", False):
        names.remove("__init__")
    return {name: parameters(getattr(cls, name, None)) for name in sorted(names)}


def describe(module, names):
    found = {module.__name__: None}
    for name in filter(lambda name: hasattr(module, name), names):
        thing, full = getattr(module, name), f"{module.__name__}:{name}"
        found[full] = parameters(thing)
        if inspect.isclass(thing) and thing.__module__.startswith("stages."):
            found |= {f"{full}.{member}": taken for member, taken in members(thing).items()}
    return found


def tools():
    found = {}
    for module, names in OFFERED.items():
        found |= describe(import_module(module), names)
    return found


def stages(with_imported):
    folders = sorted(Path("solutions").resolve().glob("s[0-9]*"))
    serve({folder.name: folder for folder in folders})
    found = {}
    for file in (file for folder in folders for file in sorted(folder.glob("*.py"))):
        if not file.name.startswith(("_", "test_")):
            module = import_module(f"stages.{file.parent.name}.{file.stem}")
            names = [
                name
                for name, thing in vars(module).items()
                if not name.startswith("_")
                and (
                    with_imported
                    or name.isupper()
                    or getattr(thing, "__module__", "") == module.__name__
                )
            ]
            found |= describe(module, names)
    return found


def flags():
    """The flags that each command's help lists."""
    os.environ["COLUMNS"] = "200"
    entries = distribution("blackjack-course").entry_points
    typed = [f"course {command}" for command in COMMANDS]
    found = {}
    for line in [*typed, "blackjack", "blackjack stats", "blackjack simulate"]:
        sys.argv = [*line.split(), "--help"]
        with redirect_stdout(io.StringIO()) as shown, suppress(SystemExit):
            entries[sys.argv[0]].load()()
        plain = re.sub(r"\x1b\[[\d;]*m", "", shown.getvalue())
        found[line] = sorted(set(re.findall(r"--[a-z][a-z0-9-]*", plain)))
    return found


if __name__ == "__main__":
    # A name that has moved still counts if its old module imports it.
    parts = {"tools": tools, "flags": flags, "stages": lambda: stages("--imported" in sys.argv)}
    print(json.dumps(parts[sys.argv[1]]()))
