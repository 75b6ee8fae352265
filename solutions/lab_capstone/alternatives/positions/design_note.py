"""The design of this game.

## The objects

A Position is the whole game at one moment, and a Seat is one player's part of it. Both are frozen,
so a move returns a new value. The Referee knows the options of one game, and says which position
follows which. An Effect describes an action card in three fields. A style is a function.

## What I reused

Card, Rank and Suit, with Card.value for penalties, and the idea of a value object from Money. The
stock is a tuple. StackedCards and Deck change when they deal, so neither can be part of a position
that must stay as it is.

## A design that I rejected

A class for each phase of a turn, as in the State pattern of stage 10. That helps when a caller can
ask for the wrong thing at the wrong time. Here nobody calls in the middle of a game, so the classes
would guard against nothing.

## The two changes

Action cards added Effect, the `step` field, two methods of Position and one function in referee.py.
Styles changed two lines of the Referee's turn. The spiteful style needed no new information about
the players, because a style sees the whole position. That is also the weakness: it could read the
other hands. An action of a new kind would be harder, as it needs both a field and a branch.
"""
