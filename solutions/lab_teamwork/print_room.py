"""A library's print room."""

FREE_PAGES = 10
PAGE_PRICE = 5
TRAY_SIZE = 50
FULL_INK = 40
DEFAULT_NAME = "main"


class Account:
    """Knows what one person has paid and printed, and so what their pages cost."""

    def __init__(self) -> None:
        self._credit = 0
        self._pages = 0

    def pay(self, cents: int) -> str:
        """Add credit."""
        self._credit += cents
        return f"credit {self._credit}"

    def give(self, cents: int, friend: "Account") -> str:
        """Move credit to another account, if there is enough."""
        if cents > self._credit:
            return "not enough credit"
        self._credit -= cents
        friend.pay(cents)
        return f"gave {cents}"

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
        self._accounts: dict[str, Account] = {}
        self._printers: dict[str, Printer] = {}

    def answer(self, command: str) -> str:
        """Carry out one command."""
        words = command.split()
        words += [DEFAULT_NAME, DEFAULT_NAME]  # These are read only if it has no names.
        if words[0] == "pay":
            return self._account(words[2]).pay(int(words[1]))
        if words[0] == "account":
            return self._account(words[1]).show()
        if words[0] == "give":
            return self._account(words[2]).give(int(words[1]), self._account(words[3]))
        if words[0] == "load":
            return self._printer(words[2]).load(int(words[1]))
        if words[0] == "refill":
            return self._printer(words[1]).refill()
        if words[0] == "printer":
            return self._printer(words[1]).show()
        if words[0] == "print":
            return self._printer(words[3]).print_for(self._account(words[2]), int(words[1]))
        raise ValueError(f"There is no command {words[0]!r}.")

    def _account(self, name: str) -> Account:
        if name not in self._accounts:
            self._accounts[name] = Account()
        return self._accounts[name]

    def _printer(self, name: str) -> Printer:
        if name not in self._printers:
            self._printers[name] = Printer()
        return self._printers[name]


def run_print_room(commands: list[str]) -> list[str]:
    """Carry out the commands in a new print room, and return one answer for each."""
    room = PrintRoom()
    return [room.answer(command) for command in commands]
