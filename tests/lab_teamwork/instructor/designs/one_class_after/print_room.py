"""A library's print room."""

FREE_PAGES = 10
PAGE_PRICE = 5
TRAY_SIZE = 50
FULL_INK = 40


class PrintRoom:
    def __init__(self):
        self._credit = {}
        self._pages = {}
        self._paper = {}
        self._ink = {}

    def answer(self, command):
        words = [*command.split(), "main", "main"]
        if words[0] == "pay":
            return self._pay(int(words[1]), self._account(words[2]))
        if words[0] == "account":
            return self._show_account(self._account(words[1]))
        if words[0] == "give":
            return self._give(int(words[1]), self._account(words[2]), self._account(words[3]))
        if words[0] == "load":
            return self._load(int(words[1]), self._printer(words[2]))
        if words[0] == "refill":
            return self._refill(self._printer(words[1]))
        if words[0] == "printer":
            return self._show_printer(self._printer(words[1]))
        return self._print(int(words[1]), self._account(words[2]), self._printer(words[3]))

    def _account(self, name):
        if name not in self._credit:
            self._credit[name] = 0
            self._pages[name] = 0
        return name

    def _printer(self, name):
        if name not in self._paper:
            self._paper[name] = 0
            self._ink[name] = FULL_INK
        return name

    def _pay(self, cents, account):
        self._credit[account] += cents
        return f"credit {self._credit[account]}"

    def _give(self, cents, giver, receiver):
        if cents > self._credit[giver]:
            return "not enough credit"
        self._credit[giver] -= cents
        self._credit[receiver] += cents
        return f"gave {cents}"

    def _show_account(self, account):
        return f"credit {self._credit[account]}, pages {self._pages[account]}"

    def _load(self, sheets, printer):
        self._paper[printer] = min(TRAY_SIZE, self._paper[printer] + sheets)
        return f"paper {self._paper[printer]}"

    def _refill(self, printer):
        self._ink[printer] = FULL_INK
        return f"ink {FULL_INK}"

    def _show_printer(self, printer):
        return f"paper {self._paper[printer]}, ink {self._ink[printer]}"

    def _price(self, pages, account):
        free = max(0, FREE_PAGES - self._pages[account])
        return max(0, pages - free) * PAGE_PRICE

    def _print(self, pages, account, printer):
        price = self._price(pages, account)
        if pages > self._paper[printer]:
            return "not enough paper"
        if pages > self._ink[printer]:
            return "not enough ink"
        if price > self._credit[account]:
            return "not enough credit"
        self._paper[printer] -= pages
        self._ink[printer] -= pages
        self._credit[account] -= price
        self._pages[account] += pages
        return f"printed {pages} for {price}"


def run_print_room(commands):
    room = PrintRoom()
    return [room.answer(command) for command in commands]
