class Battery:
    def __init__(self, charge):
        self._full = charge
        self._used = 0

    @property
    def charge(self):
        return self._full - self._used

    def use(self, units):
        enough = units <= self.charge
        if enough:
            self._used += units
        return enough


class Drone:
    def __init__(self, battery):
        self._power = battery

    def fly(self, km):
        return f"flew {km} km" if self._power.use(5 * km) else "stayed home"
