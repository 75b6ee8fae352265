"""`python -m coursekit` is the `course` command."""

from coursekit.cli.main import main

if __name__ == "__main__":
    main()
