"""Estimates, with one class for every kind of job."""


class Job:
    def __init__(self, plan):
        self._kind = plan[0]
        self._name = plan[1]
        self._parts = []
        if self._kind == "step":
            self._minutes, self._workers, self._cost = plan[2:]
        elif self._kind == "in order":
            self._parts = [Job(part) for part in plan[2]]
        else:
            raise ValueError(f"{self._kind!r} is not a kind of plan.")

    def minutes(self):
        if self._kind == "step":
            return self._minutes
        return sum(part.minutes() for part in self._parts)

    def workers(self):
        if self._kind == "step":
            return self._workers
        return max((part.workers() for part in self._parts), default=0)

    def cost(self):
        if self._kind == "step":
            return self._cost
        return sum(part.cost() for part in self._parts)

    def outline(self):
        lines = [self._name]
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
