class Gardener:
    def __init__(self, sensor, tank, hose):
        self._parts = (sensor, tank, hose)

    def visit(self):
        sensor, tank, hose = self._parts
        water = 0
        if sensor.moisture() < 30:
            water = tank.take(5)
        if water:
            hose.spray(water)
        return water
