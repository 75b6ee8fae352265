"""The WebAssembly sandbox. The guards are tried only on what these tests set up."""

from pathlib import PurePosixPath, PureWindowsPath

import pytest

from coursekit.model.files import write
from coursestaff.sandbox import native
from coursestaff.sandbox.wasm.parcel import inside

from .classroom import isolated

WASM = ("--stages", "1", "--sandbox", "wasm")


def test_code_reaches_no_file_network_process_or_setting(room, answers, tmp_path):
    write(secret := tmp_path / "secret.json", '"private"')
    made = tmp_path / "made.txt"
    in_python = [
        f"open({str(secret)!r})",
        f"open({str(made)!r}, 'w')",
        f"open({str(room.root / 'solutions/s01_book/book.py')!r})",
        "open(sys.modules['stages.s01_book'].__path__[0] + '/../../../log', 'w')",
        "os.environ['CLASS_SECRET']",
    ]
    in_javascript = [
        f"Deno.readFileSync({str(secret)!r})",
        f"Deno.writeTextFileSync({str(made)!r}, 'x')",
        f"process.getBuiltinModule('fs').readFileSync({str(secret)!r})",
        "Deno.readFileSync('start.mjs')",
        "Deno.env.get('CLASS_SECRET')",
        "new Deno.Command(Deno.execPath(), {args: ['--version']}).outputSync()",
        "Deno.listen({hostname: '127.0.0.1', port: 0})",
    ]
    probe = f"""
import os, sys
from pyodide.code import run_js
for attempt in {in_python!r}:
    try: eval(attempt)
    except (OSError, KeyError): continue
    raise SystemExit(attempt)
for attempt in {in_javascript!r}:
    said = run_js(f"try {{{{ {{attempt}}; 'allowed' }}}} catch (e) {{{{ e.name }}}}")
    assert said == "NotCapable", (attempt, said)
for name in "read write net env run ffi sys import".split():
    assert run_js(f"Deno.permissions.querySync({{{{name: '{{name}}'}}}}).state") != "granted", name
assert run_js("localStorage.getItem('seen')") != "yes"
run_js("localStorage.setItem('seen', 'yes')")
"""
    room.hand_in("first", book=answers["book"] + probe)
    room.hand_in("second", book=f"{answers['book']}{probe}# Another student")
    rows = room.grade(*WASM, env={"CLASS_SECRET": "1"})
    assert [(row["total"], row["notes"].count("scored")) for row in rows.values()] == [
        ("100", 0)
    ] * 2
    assert not made.exists()


ACCIDENTS = {
    "memory": "kept = []\n    for _ in range(100): kept.append(bytearray(50_000_000))",
    "exit": "import os; os._exit(0)",
    "recursion": "class Deep:\n        def __str__(self): return f'{self}'\n    str(Deep())",
    "loop": "while True: pass",
    "loop in C": "import itertools; sum(itertools.repeat(0))",
}


@isolated
@pytest.mark.long
def test_an_accident_costs_the_same_tests_in_both_sandboxes(room, answers):
    room.configure(test_seconds=0.5)
    once = "\n\ndef show(self):\n    {}\nBook.show = show\n"
    for name, code in ACCIDENTS.items():
        room.hand_in(name, book=answers["book"] + once.format(code))
    deep = "def down(n): return n and down(n - 1)\ndown(800)"
    files = "import shutil, sqlite3\nshutil.copy(__file__, 'a')\nsqlite3.connect('b').execute('create table t(x)')"  # noqa: E501
    files += "\nimport shelve\nshelve.open('c').close()"
    room.hand_in("right", book=f"{answers['book']}\n{deep}\n{files}\n")
    totals = {name: row["total"] for name, row in room.grade(*WASM, jobs=2).items()}
    room.out = room.out.with_name("native")
    natively = room.grade("--stages", "1", "--sandbox", "native", jobs=2)
    assert totals == {name: row["total"] for name, row in natively.items()}
    assert totals.pop("right") == "100"
    assert all(50 < float(total) < 100 for total in totals.values()), totals


@isolated
def test_what_it_cannot_run_is_held_until_the_native_sandbox_has_run_it(room, answers):
    uses = {
        "threads": "import threading\nthreading.Thread(target=print).start()",
        "asyncio.run": "import asyncio\nasyncio.run(asyncio.sleep(0))",
        "psutil": "import psutil",
    }
    for number, code in enumerate(uses.values()):
        room.hand_in(f"student{number}", book=f"{answers['book']}\n{code}\n")
    room.hand_in("typo", book=f"{answers['book']}\nimport randon\n")
    *rows, typo = room.grade(*WASM, jobs=2).values()
    for what, row in zip(uses, rows, strict=True):
        assert f"needs {what}, which WebAssembly lacks" in row["notes"]
        assert "scored 0" not in row["notes"]
    assert (typo["total"], "held" in typo["notes"]) == ("0", False)
    rows = room.grade("--stages", "1", "--sandbox", "native")
    assert [rows[name]["total"] for name in ("student0", "student1")] == ["100", "100"]
    assert "held" not in rows["student0"]["notes"]


@pytest.mark.parametrize(
    ("stand_in", "reason"),
    [
        ("raise OSError('switched off')", "switched off"),
        # As on a mount where the rules are taken, and have no effect.
        (
            "from unittest.mock import MagicMock\nFSAccess = Ruleset = MagicMock()\n"
            "def landlock_abi_version(): return 5",
            "does not hide",
        ),
    ],
)
def test_where_the_native_sandbox_fails_its_trial_wasm_is_used(
    room, answers, tmp_path, stand_in, reason
):
    write(tmp_path / "broken" / "landlock.py", stand_in)
    room.hand_in("a", book=f"{answers['book']}\nimport sys\nassert sys.platform == 'emscripten'")
    grade = ("grade", room.inbox, "--out", room.out, "--stages", "1")
    env = {"PYTHONPATH": str(tmp_path / "broken")}
    done = room.course_process(*grade, "--sandbox", "native", env=env)
    assert (done.returncode, reason in " ".join(done.stderr.split())) == (2, True), done.stderr
    assert room.course_process(*grade, env=env).returncode == 0
    assert ",100," in (room.out / "grades.csv").read_text(encoding="utf-8")


@isolated
def test_the_native_sandbox_passes_its_trial_where_it_works(tmp_path):
    assert native.why_not([tmp_path]) == ""


@pytest.mark.parametrize(
    ("path", "name"),
    [
        (PureWindowsPath(r"C:\Users\Zoë\Temp\a.py"), "/C/Users/Zoë/Temp/a.py"),
        (PureWindowsPath(r"\\host\share\a.py"), "/hostshare/a.py"),
        (PureWindowsPath(r"tests\a.py"), "tests/a.py"),
        (PurePosixPath("/var/a.py"), "/var/a.py"),
    ],
)
def test_a_path_from_any_system_has_a_name_inside(path, name):
    assert inside(path) == name
