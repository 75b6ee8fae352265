"""A travel agency that books rooms through other companies' systems."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from stages.lab_values.hotels import HarbourHotel, OldMillInn

CENTS_PER_DOLLAR = 100


@dataclass(frozen=True)
class Stay:
    """The day on which a guest arrives, and a later day on which they leave."""

    arrive: int
    leave: int

    def __post_init__(self) -> None:
        if self.leave <= self.arrive:
            raise ValueError("A stay is at least one night.")

    @classmethod
    def from_text(cls, text: str) -> "Stay":
        """Read a stay such as "3-5"."""
        arrive, leave = text.split("-")
        return cls(int(arrive), int(leave))

    @property
    def nights(self) -> list[int]:
        """The number of each night."""
        return list(range(self.arrive, self.leave))


class Hotel(ABC):
    """What the agency needs from any hotel, in the agency's own words."""

    @abstractmethod
    def free(self, stay: Stay) -> int:
        """Return how many rooms are free for the whole stay."""

    @abstractmethod
    def price(self, stay: Stay) -> int:
        """Return the price of the stay in dollars."""

    @abstractmethod
    def book(self, stay: Stay, number: int) -> None:
        """Take a free room, and remember it by the agency's booking number."""

    @abstractmethod
    def cancel(self, number: int) -> None:
        """Give back the room of one of the agency's bookings."""


class HarbourAdapter(Hotel):
    """Makes a HarbourHotel fit."""

    def __init__(self, system: HarbourHotel) -> None:
        self._system = system
        self._reservations: dict[int, int] = {}

    def free(self, stay: Stay) -> int:
        return self._system.vacancies(stay.arrive, len(stay.nights))

    def price(self, stay: Stay) -> int:
        return self._system.quote_cents(stay.arrive, len(stay.nights)) // CENTS_PER_DOLLAR

    def book(self, stay: Stay, number: int) -> None:
        self._reservations[number] = self._system.reserve(stay.arrive, len(stay.nights))

    def cancel(self, number: int) -> None:
        self._system.release(self._reservations.pop(number))


class MillAdapter(Hotel):
    """Makes an OldMillInn fit."""

    def __init__(self, system: OldMillInn) -> None:
        self._system = system
        self._codes: dict[int, str] = {}

    def free(self, stay: Stay) -> int:
        return min(self._system.rooms_free(night) for night in stay.nights)

    def price(self, stay: Stay) -> int:
        return sum(self._system.rate(night) for night in stay.nights)

    def book(self, stay: Stay, number: int) -> None:
        self._codes[number] = self._system.sign_in(stay.arrive, stay.leave)

    def cancel(self, number: int) -> None:
        self._system.cross_out(self._codes.pop(number))


def make_hotels() -> dict[str, Hotel]:
    """Make each hotel, by its name in a command. Only this function knows their classes."""
    return {
        "harbour": HarbourAdapter(HarbourHotel()),
        "mill": MillAdapter(OldMillInn()),
    }


class Agency:
    """Answers commands, and numbers the bookings."""

    def __init__(self, hotels: dict[str, Hotel]) -> None:
        self._hotels = dict(hotels)
        self._booked_at: dict[int, Hotel] = {}
        self._last_number = 0

    def answer(self, command: str) -> str:
        """Carry out one command, and return its line."""
        words = command.split()
        if words[0] == "cancel":
            return self._cancel(int(words[1]))
        action, name, days = words
        if name not in self._hotels:
            return f"unknown hotel: {name}"
        try:
            stay = Stay.from_text(days)
        except ValueError:
            return f"bad stay: {days}"
        hotel = self._hotels[name]
        if action == "free":
            return f"{hotel.free(stay)} free"
        if action == "price":
            return f"${hotel.price(stay)}"
        return self._book(hotel, stay)

    def _book(self, hotel: Hotel, stay: Stay) -> str:
        if hotel.free(stay) == 0:
            return "full"
        self._last_number += 1
        hotel.book(stay, self._last_number)
        self._booked_at[self._last_number] = hotel
        return f"booking {self._last_number}"

    def _cancel(self, number: int) -> str:
        if number not in self._booked_at:
            return f"no booking {number}"
        self._booked_at.pop(number).cancel(number)
        return f"cancelled {number}"


def run_agency(commands: list[str]) -> list[str]:
    """Carry out the commands, starting with empty hotels, and return one line for each."""
    agency = Agency(make_hotels())
    return [agency.answer(command) for command in commands]
