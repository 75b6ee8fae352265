"""Runs mypyc and the C compiler. It is a program of its own, because they print, exit and crash.

It reads `sources.json` in the current folder, builds into `lib/`, and writes `outcome.json`.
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

from casino.simulation.compiling.adapting import Left, adapt
from coursekit.files import write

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
            extensions, left = translate(sources)
            if extensions and (printed := _build(extensions)):
                raise NotCompiled(f"the C compiler refused the engine ({printed})")
            outcome = {"left": left}
        except NotCompiled as error:
            # A full disk or too little memory also stops a C compiler, and may not last.
            lasts = not re.search("No space|quota|memory|Killed|signal|Interrupt", str(error))
            outcome = {"failure" if lasts else "lack": str(error)}
    write(Path("outcome.json"), json.dumps(outcome))


def translate(sources: Mapping[str, str]) -> tuple[list[Any], Left]:
    """Turn into C each module that mypyc accepts. Return the extensions, and the other modules."""
    from mypyc.build import mypycify

    left: Left = {}
    while True:
        copies, left = adapt(sources, left)
        paths = {name: Path(*name.split(".")).with_suffix(".py") for name in copies}
        for name, path in paths.items():
            write(path, copies[name].text)
            for package in path.parents[:-1]:
                write(package / "__init__.py", "")
        chosen = [str(path) for name, path in paths.items() if name not in left]
        if not chosen:
            return [], left
        printed = io.StringIO()
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                options = [*_MYPY_OPTIONS, *chosen]
                return mypycify(options, opt_level="2", debug_level="0", group_name=LIBRARY), left
        except (SystemExit, Exception) as error:
            if isinstance(error, OSError | MemoryError):
                raise
            before = len(left)
            for path_name, line, message in _ERROR.findall(printed.getvalue()):
                if (name := re.sub(r"[\\/]", ".", path_name)) in copies:
                    lines = copies[name].lines
                    start = max((each for each in lines if each <= int(line)), default=min(lines))
                    left.setdefault(name, (lines[start], message.partition("  [")[0]))
            if len(left) == before:
                last = (printed.getvalue().strip() or repr(error)).splitlines()[-1]
                raise NotCompiled(f"mypyc refused the engine ({last})") from error


def _what_the_machine_lacks() -> str:
    """Build an empty extension first, so that a missing tool is never blamed on the engine."""
    try:
        from setuptools import Extension
    except ImportError:
        return "setuptools is not installed (run `python -m pip install setuptools`)"
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        return "Python's C headers are not installed (on Debian or Ubuntu, install python3-dev)"
    write(Path("trial.c"), "#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) { return 0; }\n")
    if _build([Extension("trial", ["trial.c"])], into="trial"):
        tools = {"win": "Microsoft's C++ Build Tools", "mac": "Xcode's command line tools"}
        return (
            f"no C compiler works here (install {tools.get(sysconfig.get_platform()[:3], 'gcc')})"
        )
    try:
        import mypyc.build  # noqa: F401
    except ImportError:
        return "mypy is not installed (run `python -m pip install mypy`)"
    return ""


def _build(extensions: list[Any], into: str = "lib") -> str:
    """Run the C compiler. Return its first complaint, or nothing if it succeeded."""
    from setuptools import Distribution

    for extension in extensions:
        # mypyc makes every warning an error, and each new compiler finds new things to warn of.
        extension.extra_compile_args = [a for a in extension.extra_compile_args if a != "-Werror"]
    distribution = Distribution({"ext_modules": extensions})
    command = distribution.get_command_obj("build_ext")
    command.build_lib, command.build_temp, command.parallel = into, "objects", os.cpu_count()
    try:
        distribution.run_command("build_ext")
    except Exception as error:
        log = Path("log.txt").read_text("utf-8", "replace")
        found = re.search(r"error\b:? *(.+)", log)
        return found[1] if found else str(error) or type(error).__name__
    return ""


if __name__ == "__main__":
    main()
