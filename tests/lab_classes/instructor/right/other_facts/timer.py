class Timer:
    def __init__(self, seconds):
        self._length = seconds
        self.reset()

    def reset(self):
        self._passed = 0

    def tick(self, seconds):
        self._passed = self._passed + seconds

    def show(self):
        if self._passed < self._length:
            return str(self._length - self._passed) + " s left"
        return "done"
