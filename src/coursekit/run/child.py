"""The program that a Launcher starts: it gets pytest ready, then runs the jobs that it is sent.

Where it can, it runs each job in a fork and stays ready itself. It reads nothing of a job but
the path of its order, so no student's code finds another's work in the memory that it inherits.
"""

import gc
import json
import os
import pickle
import signal
import sys
import warnings
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from coursekit.model.errors import CourseError
from coursekit.run import events
from coursekit.run.in_process import SuiteRunner, with_runner
from coursekit.run.launcher import ENDED, STARTED, die_with_parent
from coursekit.run.order import Order


def main(settings: str, forks: bool, preload: str) -> None:
    """Take the path of each order from standard input, and reply on standard output."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the command's business.
    die_with_parent()
    if preload:
        import_module(preload).preload()
    orders, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)

    def reply(word: str, number: int) -> None:
        os.write(replies, f"\n{word} {number}\n".encode())

    def serve(runner: SuiteRunner) -> None:
        gc.freeze()  # A fork's garbage collector would otherwise copy every page that it looks at.
        gc.set_threshold(20_000)  # A run is short, and a test makes many small objects.
        for line in orders:
            if forks and sys.platform == "linux" and (child := os.fork()):
                reply(ENDED, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
                continue
            reply(STARTED, os.getpid())
            orders.close()
            if forks:
                os.close(replies)
            obey(runner, pickle.loads(Path(json.loads(line)).read_bytes()))

    with_runner(Path(settings), serve)
    os._exit(0)


def obey(runner: SuiteRunner, order: Order) -> NoReturn:
    """Run an order, report in its log, and end the process."""
    log = os.open(order.log, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    write, leave, dumps = os.write, os._exit, json.JSONEncoder().encode

    def send(event: events.Event) -> None:
        line = f"{order.key} {dumps(events.encode(event))}\n".encode()
        if write(log, line) < len(line):  # The disk is full. More would run on from half a line.
            leave(1)

    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    try:
        os.chdir(order.scratch)
        warnings.simplefilter("ignore")
        try:
            die_with_parent()
            if order.job.prepare:
                order.job.prepare(order.scratch)
        except (CourseError, OSError) as error:
            send(events.SetUpFailed(str(error)))
        else:
            runner.run(order.job, send, order.done)
        leave(0)  # Wait for no thread or exit handler that the code under test left behind.
    finally:
        leave(1)
