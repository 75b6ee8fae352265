"""A robot that waters plants."""

from .garden_parts import Hose, Sensor, Tank

WET_ENOUGH = 30
LITRES_PER_VISIT = 5


class Gardener:
    """Decides when to water, and leaves the rest to its parts."""

    def __init__(self, sensor: Sensor, tank: Tank, hose: Hose) -> None:
        self._sensor = sensor
        self._tank = tank
        self._hose = hose

    def visit(self) -> int:
        """Water the soil if it is dry, and return the litres that were used."""
        if self._sensor.moisture() >= WET_ENOUGH:
            return 0
        litres = self._tank.take(LITRES_PER_VISIT)
        if litres > 0:
            self._hose.spray(litres)
        return litres
