"""Estimates for building work, in which a job can be made of smaller jobs."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

INDENT = "  "


class Job(Protocol):
    """A piece of work, of any size."""

    def minutes(self) -> int:
        """How long it takes."""

    def workers(self) -> int:
        """How many people it needs at its busiest moment."""

    def cost(self) -> int:
        """What it costs, in dollars."""

    def outline(self) -> Iterator[str]:
        """A line for this job, and then the lines of its parts."""


class Step:
    """A job with no parts."""

    def __init__(self, name: str, minutes: int, workers: int, cost: int) -> None:
        self._name = name
        self._minutes = minutes
        self._workers = workers
        self._cost = cost

    def minutes(self) -> int:
        return self._minutes

    def workers(self) -> int:
        return self._workers

    def cost(self) -> int:
        return self._cost

    def outline(self) -> Iterator[str]:
        yield self._name


class InOrder:
    """Jobs that are done one after another."""

    def __init__(self, name: str, parts: Iterable[Job]) -> None:
        self._name = name
        self._parts = list(parts)

    def minutes(self) -> int:
        return sum(part.minutes() for part in self._parts)

    def workers(self) -> int:
        return max((part.workers() for part in self._parts), default=0)

    def cost(self) -> int:
        return sum(part.cost() for part in self._parts)

    def outline(self) -> Iterator[str]:
        yield self._name
        yield from _indented(self._parts)


def _indented(parts: Iterable[Job]) -> Iterator[str]:
    for part in parts:
        for line in part.outline():
            yield INDENT + line


def build(plan: tuple[Any, ...]) -> Job:
    """Turn a plan into objects. No other code looks at a plan's kind."""
    kind = plan[0]
    if kind == "step":
        _, name, minutes, workers, cost = plan
        return Step(name, minutes, workers, cost)
    if kind == "in order":
        _, name, parts = plan
        return InOrder(name, [build(part) for part in parts])
    raise ValueError(f"{kind!r} is not a kind of plan.")


def estimate(plan: tuple[Any, ...]) -> dict[str, Any]:
    """Return a plan's "minutes", "workers", "cost" and "outline".

    Raises:
        ValueError: If the plan, or any part of it, is of an unknown kind.
    """
    job = build(plan)
    return {
        "minutes": job.minutes(),
        "workers": job.workers(),
        "cost": job.cost(),
        "outline": list(job.outline()),
    }
