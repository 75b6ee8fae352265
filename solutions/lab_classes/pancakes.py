"""A recipe for any number of people."""

MOST_PEOPLE = 12


class Recipe:
    """Knows how much flour to use. Its `title` may be set to anything."""

    def __init__(self, title: str, flour_each: int, people: int) -> None:
        self.title = title
        self._flour_each = flour_each
        self.people = people

    @property
    def people(self) -> int:
        """How many will eat. Setting it outside 1 to 12 raises ValueError."""
        return self._people

    @people.setter
    def people(self, number: int) -> None:
        if not 1 <= number <= MOST_PEOPLE:
            raise ValueError(f"A recipe is for 1 to {MOST_PEOPLE} people, not {number}.")
        self._people = number

    @property
    def flour(self) -> int:
        """The grams of flour for everyone."""
        return self._flour_each * self._people
