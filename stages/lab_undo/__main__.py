"""Your booking desk at work: `course demo undo`."""

from stages.lab_undo.seat_booking import run_desk

COMMANDS = ["book Ana 1", "book Bo 1", "move 1 3", "show", "undo", "show", "redo", "cancel 3"]


def main() -> None:
    """Give some commands to the desk of a hall with three seats, and print what it says."""
    print("Commands:", ", ".join(COMMANDS))
    for line in run_desk(3, COMMANDS):
        print(line)


if __name__ == "__main__":
    main()
