"""A library's print room."""

FREE_PAGES = 10
PAGE_PRICE = 5
TRAY_SIZE = 50
FULL_INK = 40


class PrintRoom:
    def __init__(self):
        self._credit = 0
        self._pages = 0
        self._paper = 0
        self._ink = FULL_INK

    def answer(self, command):
        words = command.split()
        if words[0] == "pay":
            return self._pay(int(words[1]))
        if words[0] == "account":
            return self._show_account()
        if words[0] == "load":
            return self._load(int(words[1]))
        if words[0] == "refill":
            return self._refill()
        if words[0] == "printer":
            return self._show_printer()
        return self._print(int(words[1]))

    def _pay(self, cents):
        self._credit += cents
        return f"credit {self._credit}"

    def _show_account(self):
        return f"credit {self._credit}, pages {self._pages}"

    def _load(self, sheets):
        self._paper = min(TRAY_SIZE, self._paper + sheets)
        return f"paper {self._paper}"

    def _refill(self):
        self._ink = FULL_INK
        return f"ink {FULL_INK}"

    def _show_printer(self):
        return f"paper {self._paper}, ink {self._ink}"

    def _price(self, pages):
        free = max(0, FREE_PAGES - self._pages)
        return max(0, pages - free) * PAGE_PRICE

    def _print(self, pages):
        price = self._price(pages)
        if pages > self._paper:
            return "not enough paper"
        if pages > self._ink:
            return "not enough ink"
        if price > self._credit:
            return "not enough credit"
        self._paper -= pages
        self._ink -= pages
        self._credit -= price
        self._pages += pages
        return f"printed {pages} for {price}"


def run_print_room(commands):
    room = PrintRoom()
    return [room.answer(command) for command in commands]
