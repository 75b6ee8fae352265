"""No adapter classes: a function for each system turns a stay into one Offer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from stages.lab_values.campsite import Campsite
from stages.lab_values.hotels import HarbourHotel, OldMillInn


@dataclass(frozen=True)
class Offer:
    free: int
    dollars: int
    take: Callable
    give_back: Callable


def harbour_offer(hotel, nights):
    stay = nights.start, len(nights)
    dollars = hotel.quote_cents(*stay) // 100
    return Offer(hotel.vacancies(*stay), dollars, partial(hotel.reserve, *stay), hotel.release)


def mill_offer(inn, nights):
    take = partial(inn.sign_in, nights.start, nights.stop)
    return Offer(min(map(inn.rooms_free, nights)), sum(map(inn.rate, nights)), take, inn.cross_out)


def camp_offer(site, nights):
    listed = list(nights)
    free = site.capacity() - site.busiest(listed)
    dollars = sum(site.bill(listed).values())
    return Offer(free, dollars, partial(site.hold, listed), lambda _: site.drop(listed))


class Bookings:
    def __init__(self):
        self._undo = []

    def book(self, offer):
        if not offer.free:
            return "full"
        self._undo.append(partial(offer.give_back, offer.take()))
        return f"booking {len(self._undo)}"

    def cancel(self, number):
        if not (1 <= number <= len(self._undo) and self._undo[number - 1]):
            return f"no booking {number}"
        self._undo[number - 1]()
        self._undo[number - 1] = None
        return f"cancelled {number}"


def answer(words, offers, bookings):
    if words[0] == "cancel":
        return bookings.cancel(int(words[1]))
    if words[1] not in offers:
        return f"unknown hotel: {words[1]}"
    nights = range(*map(int, words[2].split("-")))
    if not nights:
        return f"bad stay: {words[2]}"
    offer = offers[words[1]](nights)
    if words[0] == "book":
        return bookings.book(offer)
    return f"{offer.free} free" if words[0] == "free" else f"${offer.dollars}"


def run_agency(commands):
    offers = {
        "harbour": partial(harbour_offer, HarbourHotel()),
        "mill": partial(mill_offer, OldMillInn()),
        "camp": partial(camp_offer, Campsite()),
    }
    bookings = Bookings()
    return [answer(command.split(), offers, bookings) for command in commands]
