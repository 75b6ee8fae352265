"""Credit, paper and ink are each a Supply. Functions hold the rules that join them."""


class Supply:
    def __init__(self, amount, most=None):
        self._amount = amount
        self._most = most

    def __str__(self):
        return str(self._amount)

    def has(self, amount):
        return amount <= self._amount

    def take(self, amount):
        self._amount -= amount

    def add(self, amount):
        self._amount += amount
        if self._most is not None:
            self._amount = min(self._amount, self._most)


class Meter:
    def __init__(self):
        self._jobs = []

    def __str__(self):
        return str(sum(self._jobs))

    def record(self, pages):
        self._jobs.append(pages)

    def price(self, pages):
        before = sum(self._jobs)
        return sum(5 for page in range(before, before + pages) if page >= 10)


def print_job(pages, account, printer):
    credit, meter = account
    paper, ink = printer
    price = meter.price(pages)
    needs = [("paper", paper, pages), ("ink", ink, pages), ("credit", credit, price)]
    for word, supply, amount in needs:
        if not supply.has(amount):
            return f"not enough {word}"
    for _, supply, amount in needs:
        supply.take(amount)
    meter.record(pages)
    return f"printed {pages} for {price}"


def give(cents, source, target):
    if not source.has(cents):
        return "not enough credit"
    source.take(cents)
    target.add(cents)
    return f"gave {cents}"


def at_the_desk(verb, number, account):
    credit, meter = account
    if verb == "pay":
        credit.add(number)
        return f"credit {credit}"
    return f"credit {credit}, pages {meter}"


def at_the_printer(verb, number, printer):
    paper, ink = printer
    if verb == "load":
        paper.add(number)
        return f"paper {paper}"
    if verb == "refill":
        ink.add(40)
        return f"ink {ink}"
    return f"paper {paper}, ink {ink}"


def answer(command, accounts, printers):
    verb, *names = command.split()
    number = int(names.pop(0)) if verb in ("pay", "load", "print", "give") else 0
    names = names or ["main", "main"]
    for name in names:
        accounts.setdefault(name, (Supply(0), Meter()))
        printers.setdefault(name, (Supply(0, 50), Supply(40, 40)))
    if verb == "print":
        return print_job(number, accounts[names[0]], printers[names[1]])
    if verb == "give":
        return give(number, accounts[names[0]][0], accounts[names[1]][0])
    if verb in ("pay", "account"):
        return at_the_desk(verb, number, accounts[names[0]])
    return at_the_printer(verb, number, printers[names[0]])


def run_print_room(commands):
    accounts, printers = {}, {}
    return [answer(command, accounts, printers) for command in commands]
