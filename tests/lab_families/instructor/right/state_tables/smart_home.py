"""No subclasses: a kind is a table of its states, and one class of device follows any table."""


class Row:
    """One state: what it shows, what it uses, and the state that each command leads to."""

    def __init__(self, text, watts, up, down, night):
        self.text = text
        self.watts = watts
        self._following = {"up": up, "down": down, "night": night}

    def after(self, command):
        return self._following[command]


def _radio():
    stations = ["news", "jazz", "pop"]
    rows = {n: Row("off", 1, name, n, 0) for n, name in enumerate(stations)}
    for n, name in enumerate(stations):
        rows[name] = Row(f"playing {name}", 5, stations[(n + 1) % 3], n, 0)
    return rows


# The first row of a table is the state in which a device starts.
TABLES = {
    "lamp": {0: Row("off", 0, 1, 0, 0), 1: Row("on", 10, 1, 0, 0)},
    "fan": {n: Row(f"speed {n}", 20 * n, (n + 1) % 4, max(n - 1, 0), min(n, 1)) for n in range(4)},
    "heater": {
        n: Row(f"{n} degrees", 100 * (n - 16), min(n + 1, 21), max(n - 1, 16), 16)
        for n in (18, 16, 17, 19, 20, 21)
    },
    "lock": {0: Row("unlocked", 2, 1, 0, 1), 1: Row("locked", 2, 1, 0, 1)},
    "radio": _radio(),
}


class Device:
    def __init__(self, table):
        self._table = table
        self._row = next(iter(table.values()))

    def obey(self, command):
        self._row = self._table[self._row.after(command)]

    def watts(self):
        return self._row.watts

    def __str__(self):
        return f"{self._row.text}, {self._row.watts} W"


def run_home(commands):
    devices, lines = {}, []
    for command in commands:
        match command.split():
            case ["add", kind, name] if kind in TABLES:
                devices[name] = Device(TABLES[kind])
            case ["add", kind, _]:
                lines.append(f"unknown kind: {kind}")
            case ["night"]:
                for device in devices.values():
                    device.obey("night")
            case ["report"]:
                lines += [f"{name}: {device}" for name, device in devices.items()]
                lines.append(f"total: {sum(device.watts() for device in devices.values())} W")
            case [button, name] if name in devices:
                devices[name].obey(button)
            case [_, name]:
                lines.append(f"unknown device: {name}")
    return lines
