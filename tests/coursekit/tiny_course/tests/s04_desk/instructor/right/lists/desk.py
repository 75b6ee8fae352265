from stages.s03_loan.loan import Loan
from stages.s04_desk.fees import FEE


def late_fee(loan):
    return FEE * loan.is_late


class Desk:
    def __init__(self, shelf):
        self._shelf, self._loans, self._listeners = shelf, [], []
        self.lend, self.subscribe = shelf.take, self._listeners.append

    takings = property(lambda self: sum(map(late_fee, self._loans)))

    def can_lend(self):
        return len(self._shelf) > 0

    def take_back(self, book, kept):
        self._loans.append(Loan(book, kept))
        self._shelf.add(book)

    def announce(self, book):
        for listener in self._listeners:
            listener(book)
