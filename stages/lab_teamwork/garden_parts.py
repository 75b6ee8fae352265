"""The objects that a gardener works with. They are finished."""


class Sensor:
    """Measures how wet the soil is."""

    def __init__(self, percent: int) -> None:
        self._percent = percent

    def moisture(self) -> int:
        """Return a number from 0, for dry, to 100."""
        return self._percent


class Tank:
    """Holds water."""

    def __init__(self, litres: int) -> None:
        self._litres = litres

    def take(self, wanted: int) -> int:
        """Give as many of the wanted litres as there are, and return how many that is."""
        given = min(wanted, self._litres)
        self._litres -= given
        return given


class Hose:
    """Puts water on the plants."""

    def __init__(self) -> None:
        self._sprayed = 0

    @property
    def sprayed(self) -> int:
        """All the litres so far."""
        return self._sprayed

    def spray(self, litres: int) -> None:
        """Put this much on the plants."""
        self._sprayed += litres
