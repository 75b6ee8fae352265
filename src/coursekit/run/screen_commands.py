"""Lets `os.system("cls")` and the like do nothing during a run, on every system alike."""

import os
import re
import subprocess
from collections.abc import Callable
from functools import wraps
from typing import Any

_HARMLESS = re.compile(
    r"(?i)(cmd(\.exe)? /c )?(|cls|clear|reset|pause|tput \w+|(color|chcp|title|mode)\b[^&|;]*)"
)


def is_screen_command(command: object) -> bool:
    """Whether a shell command only tidies the terminal."""
    words = command if isinstance(command, list | tuple) else [command]
    line = re.sub(r"[12]?> ?(nul|NUL|/dev/null)", "", " ".join(map(str, words)))
    return all(_HARMLESS.fullmatch(part.strip()) for part in re.split(r"\|\||&&?|;", line))


def skip_screen_commands() -> None:
    """From now on in this process, such a command succeeds without being run."""
    _skip(os, "system", lambda command: 0)
    _skip(subprocess, "call", lambda command: 0)
    _skip(subprocess, "run", lambda command: subprocess.CompletedProcess(command, 0, "", ""))


def _skip(module: object, name: str, success: Callable[[Any], object]) -> None:
    real = getattr(module, name)

    @wraps(real)
    def run(*args: Any, **options: Any) -> object:
        command = args[0] if args else options.get("args", options.get("command"))
        return success(command) if is_screen_command(command) else real(*args, **options)

    setattr(module, name, run)
