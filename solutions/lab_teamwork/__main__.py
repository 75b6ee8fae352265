"""Your classes at work: `course demo teamwork`."""

from .drone import Battery, Drone
from .garden_parts import Hose, Sensor, Tank
from .gardener import Gardener
from .print_room import run_print_room
from .wall_clock import WallClock


def main() -> None:
    """Use the answer to each task once."""
    clock = WallClock(23, 59)
    clock.tick()
    print("A minute after 23:59, it is", clock.show())

    battery = Battery(50)
    print(f"The drone {Drone(battery).fly(4)}, and the battery has {battery.charge} left.")

    hose = Hose()
    Gardener(Sensor(10), Tank(3), hose).visit()
    print(f"The gardener sprayed {hose.sprayed} litres.\n")

    commands = ["load 30", "print 12", "pay 50", "print 12", "account", "printer"]
    for command, answer in zip(commands, run_print_room(commands), strict=False):
        print(f"{command:10} {answer}")


if __name__ == "__main__":
    main()
