"""The one tracer tells of the calls that it follows, and stops code that is too long."""

import sys

import pytest

from coursekit.feedback.tracer import TraceFull, Tracer


class Listener(Tracer):
    def __init__(self, name, **limit):
        super().__init__(**limit)
        self.name, self.heard = name, []

    def follows(self, frame):
        return frame.f_code.co_name == self.name

    def on_line(self, frame):
        self.heard.append(frame.f_lineno - frame.f_code.co_firstlineno)

    def on_error(self, frame, kind):
        self.heard.append(kind)

    def on_return(self, frame, value):
        self.heard.append(value)


def divide(number):
    return 1 / number


def careful():
    try:
        return divide(0)
    except ZeroDivisionError:
        return "none"


def endless():
    while True:
        divide(1)


def test_only_the_calls_that_are_followed_are_heard():
    listener = Listener("careful")
    with listener.tracing():
        careful()
    assert listener.heard == [1, 2, ZeroDivisionError, 3, 4, "none"]
    assert listener.lines_run == 4


def test_long_code_is_stopped_and_the_tracer_from_before_is_put_back():
    listener, before = Listener("endless", most_lines=10), sys.gettrace()
    with pytest.raises(TraceFull), listener.tracing():
        endless()
    assert len(listener.heard) == 10
    assert sys.gettrace() is before
