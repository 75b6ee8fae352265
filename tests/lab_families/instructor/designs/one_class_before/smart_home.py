"""A smart home in one class."""

KINDS = ["lamp", "fan", "heater"]


class Home:
    def __init__(self):
        self._devices = {}

    def add(self, kind, name):
        if kind not in KINDS:
            return [f"unknown kind: {kind}"]
        self._devices[name] = {"kind": kind, "level": 18 if kind == "heater" else 0}
        return []

    def press(self, button, name):
        if name not in self._devices:
            return [f"unknown device: {name}"]
        if button == "up":
            self._up(self._devices[name])
        else:
            self._down(self._devices[name])
        return []

    def _up(self, device):
        kind = device["kind"]
        if kind == "fan":
            device["level"] = (device["level"] + 1) % 4
        elif kind == "heater":
            device["level"] = min(device["level"] + 1, 21)
        else:
            device["level"] = 1

    def _down(self, device):
        lowest = 16 if device["kind"] == "heater" else 0
        device["level"] = max(device["level"] - 1, lowest)

    def night(self):
        for device in self._devices.values():
            kind = device["kind"]
            if kind == "fan":
                device["level"] = min(device["level"], 1)
            elif kind == "heater":
                device["level"] = 16
            else:
                device["level"] = 0

    def _state(self, device):
        kind, level = device["kind"], device["level"]
        if kind == "fan":
            return f"speed {level}"
        if kind == "heater":
            return f"{level} degrees"
        return "on" if level else "off"

    def _watts(self, device):
        kind, level = device["kind"], device["level"]
        if kind == "fan":
            return 20 * level
        if kind == "heater":
            return 100 * (level - 16)
        return 10 * level

    def report(self):
        lines = []
        total = 0
        for name, device in self._devices.items():
            lines.append(f"{name}: {self._state(device)}, {self._watts(device)} W")
            total += self._watts(device)
        return [*lines, f"total: {total} W"]


def run_home(commands):
    home = Home()
    lines = []
    for command in commands:
        words = command.split()
        if words[0] == "add":
            lines += home.add(words[1], words[2])
        elif words[0] == "night":
            home.night()
        elif words[0] == "report":
            lines += home.report()
        else:
            lines += home.press(words[0], words[1])
    return lines
