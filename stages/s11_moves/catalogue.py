"""Every move of a casino table. This file is given."""

from stages.s10_round.move import BASIC_MOVES, Move
from stages.s11_moves.casino_moves import Double, Insure, Split, Surrender

CASINO_MOVES: tuple[Move, ...] = (*BASIC_MOVES, Double(), Split(), Surrender(), Insure())
"""Each move reads the rules for itself, so this one list suits classic tables too."""
