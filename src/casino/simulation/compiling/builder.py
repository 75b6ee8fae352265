"""Runs mypyc and the C compiler. It is a program of its own, because they print, exit and crash.

It reads `sources.json` in the current folder, builds into `lib/`, and writes `outcome.json`.
Its own output must go to `log.txt`, where it finds what the C compiler said.
"""

import contextlib
import io
import json
import os
import re
import sysconfig
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution, Extension

from casino.simulation.compiling.adapting import Copy, Left, adapt
from coursekit.model.files import write

LIBRARY = "compiled_stages"

_MYPY_OPTIONS = (
    "--config-file=",
    "--cache-dir=mypy",
    "--no-site-packages",
    "--no-color-output",
    # Working code often has these, and compiled code checks such values as it runs.
    *(f"--disable-error-code={code}" for code in ("arg-type", "union-attr", "var-annotated")),
)
_ERROR = re.compile(r"^(stages\S+)\.py:(\d+):(?:\d+:)? (?:error: )?(?!note:|warning:)(.+)", re.M)
_C_ERROR = re.compile(r"^(\S+\.c)[:(](\d+).*\berror\b", re.M)
_PLACE_IN_C = re.compile(r'Traceback\("(stages[^"]+)\.py", "[^"]*", (\d+)')


class NotCompiled(Exception):
    """The engine's code is the reason, so the same build would fail again."""


def main() -> None:
    """Build, and record which modules were left out, or why nothing was built."""
    sources = json.loads(Path("sources.json").read_text("utf-8"))
    outcome: dict[str, object]
    if lack := _what_the_machine_lacks():
        outcome = {"lack": lack}
    else:
        try:
            outcome = {"left": _compile(sources)}
        except NotCompiled as error:
            # A full disk, too little memory or a fault in linking may not last.
            lasts = not re.search("No space|quota|memory|Killed|signal|returned|LNK", str(error))
            outcome = {"failure" if lasts else "lack": str(error)}
    write(Path("outcome.json"), json.dumps(outcome))


def _compile(sources: Mapping[str, str]) -> Left:
    """Build every module that can be built, by leaving out one more after each refusal."""
    left: Left = {}
    while True:
        copies, left = adapt(sources, left)
        # The folders stay, because setuptools remembers that it has made them.
        for earlier in list(Path("lib").rglob("*.*")):
            earlier.unlink()
        if len(left) == len(copies):
            return left
        extensions, printed = _translate(copies, left)
        if extensions:
            if not (printed := _build(extensions)):
                return left
            places = _places_in_c(printed)
            problem = f"the C compiler refused the engine ({_complaint(printed)})"
        else:
            places = _ERROR.findall(printed)
            problem = f"mypyc refused the engine ({printed.strip().splitlines()[-1]})"
        before = len(left)
        for path, line, message in places:
            if (name := re.sub(r"[\\/]+", ".", path)) in copies:
                lines = copies[name].lines
                start = max((each for each in lines if each <= int(line)), default=min(lines))
                left.setdefault(name, (lines[start], message.partition("  [")[0]))
        if len(left) == before:
            raise NotCompiled(problem)


def _translate(copies: Mapping[str, Copy], left: Left) -> tuple[list[Any], str]:
    """Turn the modules into C. Return the extensions to build, or else what mypyc said."""
    options = list(_MYPY_OPTIONS)
    for name, each in copies.items():
        write(path := Path(*name.split(".")).with_suffix(".py"), each.text)
        for package in path.parents[:-1]:
            write(package / "__init__.py", "")
        if name not in left:
            options.append(str(path))
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
            return mypycify(options, opt_level="2", debug_level="0", group_name=LIBRARY), ""
    except (OSError, MemoryError):
        raise
    except (SystemExit, Exception) as error:
        return [], printed.getvalue().strip() or repr(error)


def _places_in_c(printed: str) -> list[tuple[str, str, str]]:
    """Trace the C compiler's first error to a module. mypyc makes wrong C of a few right loops."""
    found = _C_ERROR.search(printed)
    if not found or not Path(found[1]).is_file():
        return []
    above = Path(found[1]).read_text("utf-8").splitlines()[: int(found[2])]
    places = _PLACE_IN_C.findall("\n".join(above))
    return [(path, line, "mypyc made C that does not compile") for path, line in places[-1:]]


def _complaint(printed: str) -> str:
    found = re.search(r"error\b:? *(.+)", printed)
    return found[1] if found else printed.splitlines()[-1]


def _what_the_machine_lacks() -> str:
    """Build an empty extension first, so that a missing tool is never blamed on the engine."""
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        return "Python's C headers are not installed (on Debian or Ubuntu, install python3-dev)"
    write(Path("trial.c"), "#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return 0; }\n")
    if _build([Extension("trial", ["trial.c"])], into="trial"):
        tools = {"win": "Microsoft's C++ Build Tools", "mac": "Xcode's command line tools"}
        return (
            f"no C compiler works here (install {tools.get(sysconfig.get_platform()[:3], 'gcc')})"
        )
    return ""


def _build(extensions: list[Any], into: str = "lib") -> str:
    """Run the C compiler. Return what it printed if it failed, or nothing if it succeeded."""
    for extension in extensions:
        # mypyc makes every warning an error, and each new compiler finds new things to warn of.
        extension.extra_compile_args = [a for a in extension.extra_compile_args if a != "-Werror"]
    distribution = Distribution({"ext_modules": extensions})
    command = distribution.get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = into, "objects", os.cpu_count()
    earlier = Path("log.txt").stat().st_size
    try:
        distribution.run_command("build_ext")
    except Exception as error:
        return Path("log.txt").read_bytes()[earlier:].decode("utf-8", "replace") + repr(error)
    return ""


if __name__ == "__main__":
    main()
