"""No tree of objects: a function for each kind makes one value from the values of its parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Summary:
    minutes: int = 0
    workers: int = 0
    cost: int = 0
    lines: tuple = ()

    def then(self, other):
        return self._joined(other, self.minutes + other.minutes, max(self.workers, other.workers))

    def beside(self, other):
        return self._joined(other, max(self.minutes, other.minutes), self.workers + other.workers)

    def _joined(self, other, minutes, workers):
        return Summary(minutes, workers, self.cost + other.cost, self.lines + other.lines)

    def times(self, number):
        return Summary(self.minutes * number, self.workers, self.cost * number, self.lines)

    def under(self, heading):
        lines = (heading, *("  " + line for line in self.lines))
        return Summary(self.minutes, self.workers, self.cost, lines)


def combine(plans, join):
    total = Summary()
    for plan in plans:
        total = join(total, summarise(plan))
    return total


def step(name, minutes, workers, cost):
    return Summary(minutes, workers, cost, (name,))


def in_order(name, plans):
    return combine(plans, Summary.then).under(name)


def together(name, plans):
    return combine(plans, Summary.beside).under(f"{name} (together)")


def repeat(name, times, plan):
    return summarise(plan).times(times).under(f"{name} ({times} times)")


KINDS = {"step": step, "in order": in_order, "together": together, "repeat": repeat}


def summarise(plan):
    if plan[0] not in KINDS:
        raise ValueError(f"Unknown kind: {plan[0]}")
    return KINDS[plan[0]](*plan[1:])


def estimate(plan):
    whole = summarise(plan)
    return {
        "minutes": whole.minutes,
        "workers": whole.workers,
        "cost": whole.cost,
        "outline": list(whole.lines),
    }
