class Pizza:
    made = 0
    topping_price = 2

    def __init__(self, base_price):
        Pizza.made = Pizza.made + 1
        self._base = base_price
        self._portions = {}

    def add(self, topping):
        self._portions[topping] = self._portions.get(topping, 0) + 1

    def has(self, topping):
        return topping in self._portions

    @property
    def price(self):
        return self._base + self.topping_price * sum(self._portions.values())
