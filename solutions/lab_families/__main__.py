"""An evening in your smart home: `course demo families`."""

from .smart_home import run_home

EVENING = ["add lamp hall", "add fan desk", "add heater study", "up hall", "up desk", "up desk"]


def main() -> None:
    """Print a report in the evening, and another at night."""
    print("In the evening:", *run_home([*EVENING, "report"]), sep="\n  ")
    print("At night:", *run_home([*EVENING, "night", "report"]), sep="\n  ")


if __name__ == "__main__":
    main()
