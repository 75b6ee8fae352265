"""A drone, and the battery that it is given."""

UNITS_PER_KM = 5


class Battery:
    """Holds a charge, which never goes below 0."""

    def __init__(self, charge: int) -> None:
        self._charge = charge

    @property
    def charge(self) -> int:
        """The units that are left."""
        return self._charge

    def use(self, units: int) -> bool:
        """Give up this many units if there are enough, and return whether there were."""
        if units > self._charge:
            return False
        self._charge -= units
        return True


class Drone:
    """Flies on anything that has a battery's `use` method."""

    def __init__(self, battery: Battery) -> None:
        self._battery = battery

    def fly(self, km: int) -> str:
        """Fly the whole way or not at all, and say which."""
        if self._battery.use(km * UNITS_PER_KM):
            return f"flew {km} km"
        return "stayed home"
