"""The design of this game.

## The objects

Game decides what happens in a turn, and when play ends. Table moves cards and turns when it is
told to. TurnOrder knows whose turn it is, a Pile knows which cards fit, and Piles chooses a pile.
A Player keeps a hand, and asks a Style which card to play. An Action is what one kind of card does
to the Table.

## What I reused

Card, Rank and Suit are unchanged, and Card.value gives every penalty except an eight's. The stock
is a StackedCards. Deck did not fit, because it refills itself. Hand did not fit, because it counts
to 21 and cannot give up a card.

## A design that I rejected

A subclass of Card for each special card, with its own `play` method. The deck arrives as plain
cards, and the same queen skips in one game and does nothing in the next. The meaning of a card
belongs to the game, so it is in card_rules.py and in a dictionary from rank to Action.

## The two changes

Action cards added actions.py, a direction in TurnOrder, and two methods in Table. Game gained one
branch, which serves every action. Styles moved one line of Player into a Strategy. The spiteful
style must know about the next player, so Game now builds a View. A change that would still be hard
is undo, because the state is spread over objects that change in place.
"""
