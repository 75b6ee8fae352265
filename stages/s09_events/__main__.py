"""Three listeners watch one shoe, and none knows of the others. This file is given."""

import random

from stages.s07_money.rules import Rules
from stages.s09_events.announcing import AnnouncingSource, announcing_shoe
from stages.s09_events.counter import HiLoCounter
from stages.s09_events.events import CardDealt, Event, HoleCardDealt, HoleCardRevealed, Shuffled
from stages.s09_events.publisher import Publisher


def describe(event: Event) -> str:
    """Return a few words for what the table saw."""
    if isinstance(event, CardDealt):
        return f"dealt {event.card}"
    if isinstance(event, HoleCardDealt):
        return "dealt face down"
    if isinstance(event, HoleCardRevealed):
        return f"turned {event.card}"
    return "shuffled" if isinstance(event, Shuffled) else str(event)


def main() -> None:
    """Deal a few cards and shuffle, with the count shown after every event."""
    publisher, counter = Publisher(), HiLoCounter(decks=1)
    log: list[Event] = []

    def show(event: Event) -> None:
        running, unseen, true = counter.running_count, counter.cards_unseen, counter.true_count
        print(f"{describe(event):<22}{running:>+8}{unseen:>8}{true:>+8.2f}")

    # The counter subscribes first, so that it is up to date when the screen reads it.
    counter.watch(publisher)
    publisher.subscribe(Event, show)
    publisher.subscribe(Event, log.append)

    shoe = announcing_shoe(Rules(decks=1), publisher, random.Random(284))
    source = AnnouncingSource(shoe, publisher)
    print(f"{'event':<22}{'running':>8}{'unseen':>8}{'true':>8}")
    for _ in range(3):
        source.next_card()
    source.deal_hole_card()
    source.next_card()
    source.reveal()
    shoe.shuffle()
    print(f"The log heard {len(log)} events.")


if __name__ == "__main__":
    main()
