"""Estimates, with one class for every kind of job."""


class Job:
    def __init__(self, plan):
        self._kind = plan[0]
        self._name = plan[1]
        self._parts = []
        if self._kind == "step":
            self._minutes, self._workers, self._cost = plan[2:]
        elif self._kind in ("in order", "together"):
            self._parts = [Job(part) for part in plan[2]]
        elif self._kind == "repeat":
            self._times = plan[2]
            self._parts = [Job(plan[3])]
        else:
            raise ValueError(f"{self._kind!r} is not a kind of plan.")

    def minutes(self):
        if self._kind == "step":
            return self._minutes
        if self._kind == "together":
            return max((part.minutes() for part in self._parts), default=0)
        if self._kind == "repeat":
            return self._times * self._parts[0].minutes()
        return sum(part.minutes() for part in self._parts)

    def workers(self):
        if self._kind == "step":
            return self._workers
        if self._kind == "together":
            return sum(part.workers() for part in self._parts)
        return max((part.workers() for part in self._parts), default=0)

    def cost(self):
        if self._kind == "step":
            return self._cost
        if self._kind == "repeat":
            return self._times * self._parts[0].cost()
        return sum(part.cost() for part in self._parts)

    def outline(self):
        lines = [self._name]
        if self._kind == "together":
            lines[0] += " (together)"
        elif self._kind == "repeat":
            lines[0] += f" ({self._times} times)"
        for part in self._parts:
            for line in part.outline():
                lines.append("  " + line)
        return lines


def estimate(plan):
    job = Job(plan)
    return {
        "minutes": job.minutes(),
        "workers": job.workers(),
        "cost": job.cost(),
        "outline": job.outline(),
    }
