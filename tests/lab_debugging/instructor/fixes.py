"""For each report, the edits to the handed-out program that fix that fault and no other."""

_NEW_PRICE = "Item(name, price, self.item(name).contains)\n"
_SOLD_OUT = "del self._items[name]\n"
_FORGET = '        self._board = ""\n'

FIXES = {
    1: [("        stamps -= FULL_CARD", "        self._stamps -= FULL_CARD")],
    2: [("held is item", "held == item")],
    3: [("        return self.total\n", "        return super().pay()\n")],
    4: [(_NEW_PRICE, _NEW_PRICE + _FORGET), (_SOLD_OUT, _SOLD_OUT + _FORGET)],
    5: [("again._items = self._items", "again._items = list(self._items)")],
    6: [("self._allergies = allergies", "self._allergies = list(allergies)")],
}


def with_only(report, source):
    """Return the program with every fault fixed except this report's."""
    for old, new in (edit for each, edits in FIXES.items() if each != report for edit in edits):
        source = source.replace(old, new)
    return source
