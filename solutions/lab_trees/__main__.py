"""Your estimates at work: `course demo trees`."""

from .estimates import estimate

WALLS = ("in order", "walls", [("step", "wash", 20, 1, 5), ("step", "paint", 90, 2, 40)])
ROOM = ("in order", "room", [("step", "move the piano", 15, 4, 0), WALLS])


def main() -> None:
    """Print the estimate for painting a room."""
    result = estimate(ROOM)
    for line in result["outline"]:
        print(line)
    print(f"{result['minutes']} minutes, {result['workers']} workers, ${result['cost']}")


if __name__ == "__main__":
    main()
