"""A library's print room."""

FREE_PAGES = 10
PAGE_PRICE = 5
TRAY_SIZE = 50
FULL_INK = 40


class Account:
    """Knows what one person has paid and printed, and so what their pages cost."""

    def __init__(self) -> None:
        self._credit = 0
        self._pages = 0

    def pay(self, cents: int) -> str:
        """Add credit."""
        self._credit += cents
        return f"credit {self._credit}"

    def can_afford(self, pages: int) -> bool:
        """Return whether the credit is enough for these pages."""
        return self._price(pages) <= self._credit

    def charge(self, pages: int) -> int:
        """Pay for these pages, and return what they cost."""
        price = self._price(pages)
        self._credit -= price
        self._pages += pages
        return price

    def show(self) -> str:
        """Return the credit, and the pages printed so far."""
        return f"credit {self._credit}, pages {self._pages}"

    def _price(self, pages: int) -> int:
        free = max(0, FREE_PAGES - self._pages)
        return max(0, pages - free) * PAGE_PRICE


class Printer:
    """Has paper and ink, and prints for an account that can pay."""

    def __init__(self) -> None:
        self._paper = 0
        self._ink = FULL_INK

    def load(self, sheets: int) -> str:
        """Add as much of the paper as fits."""
        self._paper = min(TRAY_SIZE, self._paper + sheets)
        return f"paper {self._paper}"

    def refill(self) -> str:
        """Make the ink full again."""
        self._ink = FULL_INK
        return f"ink {self._ink}"

    def print_for(self, account: Account, pages: int) -> str:
        """Print all the pages, or change nothing and say why."""
        if pages > self._paper:
            return "not enough paper"
        if pages > self._ink:
            return "not enough ink"
        if not account.can_afford(pages):
            return "not enough credit"
        self._paper -= pages
        self._ink -= pages
        price = account.charge(pages)
        return f"printed {pages} for {price}"

    def show(self) -> str:
        """Return the paper and the ink that are left."""
        return f"paper {self._paper}, ink {self._ink}"


class PrintRoom:
    """Reads a command, and passes it to the object whose job it is."""

    def __init__(self) -> None:
        self._account = Account()
        self._printer = Printer()

    def answer(self, command: str) -> str:
        """Carry out one command."""
        words = command.split()
        if words[0] == "pay":
            return self._account.pay(int(words[1]))
        if words[0] == "account":
            return self._account.show()
        if words[0] == "load":
            return self._printer.load(int(words[1]))
        if words[0] == "refill":
            return self._printer.refill()
        if words[0] == "printer":
            return self._printer.show()
        if words[0] == "print":
            return self._printer.print_for(self._account, int(words[1]))
        raise ValueError(f"There is no command {words[0]!r}.")


def run_print_room(commands: list[str]) -> list[str]:
    """Carry out the commands in a new print room, and return one answer for each."""
    room = PrintRoom()
    return [room.answer(command) for command in commands]
