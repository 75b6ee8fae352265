class Dial:
    def __init__(self, size, position):
        self._last = size - 1
        self._at = position

    def turn(self):
        if self._at == self._last:
            self._at = 0
            return True
        self._at += 1
        return False

    def show(self):
        return str(self._at).zfill(2)


class WallClock:
    def __init__(self, hour, minute):
        self._dials = [Dial(24, hour), Dial(60, minute)]

    def tick(self):
        for dial in reversed(self._dials):
            if not dial.turn():
                break

    def show(self):
        return ":".join(dial.show() for dial in self._dials)
