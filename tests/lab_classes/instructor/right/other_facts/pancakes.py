class Recipe:
    def __init__(self, title, flour_each, people):
        self._check(people)
        self.title = title
        self._each = flour_each
        self._guests = people

    def _check(self, people):
        if people < 1 or people > 12:
            raise ValueError("from 1 to 12 people")

    @property
    def flour(self):
        return self.people * self._each

    @property
    def people(self):
        return self._guests

    @people.setter
    def people(self, people):
        self._check(people)
        self._guests = people
