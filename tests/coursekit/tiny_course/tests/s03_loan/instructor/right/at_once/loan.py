from operator import index


class Loan:
    def __init__(self, book, kept):
        self.kept, self.is_late = index(kept), kept > book.days

    @classmethod
    def for_weeks(cls, book, weeks):
        return cls(book, 7 * weeks)
