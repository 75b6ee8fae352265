class Bottle:
    def __init__(self, capacity):
        self._size = capacity
        self._air = capacity

    @property
    def space(self):
        return self._air

    @property
    def level(self):
        return self._size - self._air

    def fill(self, amount):
        self._air = max(0, self._air - amount)

    def drink(self, amount):
        if self.level < amount:
            raise ValueError("not enough water")
        self._air += amount
