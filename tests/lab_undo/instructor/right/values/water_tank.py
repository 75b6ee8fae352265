class Tank:
    def __init__(self, capacity):
        self._level = 0
        self._capacity = capacity
        self._listeners = ()

    @property
    def level(self):
        return self._level

    @property
    def space(self):
        return self._capacity - self.level

    def watch(self, listener):
        self._listeners += (listener,)

    def fill(self, litres):
        self._add(min(litres, self.space))

    def drain(self, litres):
        self._add(-min(litres, self.level))

    def _add(self, litres):
        if litres:
            self._level += litres
            for listener in self._listeners:
                listener()


class Gauge:
    def __init__(self, tank, write):
        tank.watch(lambda: write("#" * tank.level + "." * tank.space))
