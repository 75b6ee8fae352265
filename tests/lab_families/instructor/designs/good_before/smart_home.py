"""A home with devices of several kinds, which all obey the same commands."""

from abc import ABC, abstractmethod


class Device(ABC):
    """Something with a name and two buttons, which uses power."""

    def __init__(self, name: str) -> None:
        self._name = name

    @abstractmethod
    def up(self) -> None:
        """Press the upper button."""

    @abstractmethod
    def down(self) -> None:
        """Press the lower button."""

    @abstractmethod
    def night(self) -> None:
        """Get ready for the night."""

    @abstractmethod
    def state(self) -> str:
        """Say what the device is doing."""

    @abstractmethod
    def watts(self) -> int:
        """Return the power that it is using."""

    def line(self) -> str:
        """Return its line of the report."""
        return f"{self._name}: {self.state()}, {self.watts()} W"


class Lamp(Device):
    """On or off."""

    WATTS = 10

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._is_on = False

    def up(self) -> None:
        self._is_on = True

    def down(self) -> None:
        self._is_on = False

    def night(self) -> None:
        self.down()

    def state(self) -> str:
        return "on" if self._is_on else "off"

    def watts(self) -> int:
        return self.WATTS if self._is_on else 0


class Fan(Device):
    """Has speeds from 0 to 3. After the fastest, it stops."""

    SPEEDS = 4
    QUIET_SPEED = 1
    WATTS_PER_SPEED = 20

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._speed = 0

    def up(self) -> None:
        self._speed = (self._speed + 1) % self.SPEEDS

    def down(self) -> None:
        self._speed = max(self._speed - 1, 0)

    def night(self) -> None:
        self._speed = min(self._speed, self.QUIET_SPEED)

    def state(self) -> str:
        return f"speed {self._speed}"

    def watts(self) -> int:
        return self._speed * self.WATTS_PER_SPEED


class Heater(Device):
    """Keeps a room at a chosen temperature."""

    COOLEST = 16
    USUAL = 18
    WARMEST = 21
    WATTS_PER_DEGREE = 100

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._degrees = self.USUAL

    def up(self) -> None:
        self._degrees = min(self._degrees + 1, self.WARMEST)

    def down(self) -> None:
        self._degrees = max(self._degrees - 1, self.COOLEST)

    def night(self) -> None:
        self._degrees = self.COOLEST

    def state(self) -> str:
        return f"{self._degrees} degrees"

    def watts(self) -> int:
        return (self._degrees - self.COOLEST) * self.WATTS_PER_DEGREE


KINDS: dict[str, type[Device]] = {
    "lamp": Lamp,
    "fan": Fan,
    "heater": Heater,
}


class Home:
    """Keeps the devices by name, and passes each command to the right ones."""

    def __init__(self) -> None:
        self._devices: dict[str, Device] = {}

    def obey(self, command: str) -> list[str]:
        """Carry out one command, and return the lines that it gives."""
        words = command.split()
        if words[0] == "add":
            return self._add(words[1], words[2])
        if words[0] == "report":
            return self._report()
        if words[0] == "night":
            for device in self._devices.values():
                device.night()
            return []
        return self._press(words[0], words[1])

    def _add(self, kind: str, name: str) -> list[str]:
        if kind not in KINDS:
            return [f"unknown kind: {kind}"]
        self._devices[name] = KINDS[kind](name)
        return []

    def _press(self, button: str, name: str) -> list[str]:
        if name not in self._devices:
            return [f"unknown device: {name}"]
        if button == "up":
            self._devices[name].up()
        else:
            self._devices[name].down()
        return []

    def _report(self) -> list[str]:
        lines = [device.line() for device in self._devices.values()]
        total = sum(device.watts() for device in self._devices.values())
        return [*lines, f"total: {total} W"]


def run_home(commands: list[str]) -> list[str]:
    """Carry out the commands in a new, empty home, and return all the lines that they give."""
    home = Home()
    lines = []
    for command in commands:
        lines += home.obey(command)
    return lines
