"""A morning at your travel agency: `course demo values`."""

from .travel_agent import run_agency

MORNING = [
    "price harbour 5-8",
    "price mill 5-8",
    "book mill 5-8",
    "book mill 7-9",
    "cancel 1",
    "book mill 7-9",
]


def main() -> None:
    """Print each command, with its answer."""
    for command, answer in zip(MORNING, run_agency(MORNING), strict=False):
        print(f"{command:20}{answer}")


if __name__ == "__main__":
    main()
