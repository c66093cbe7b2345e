"""Moves in a game."""

from cogs.play.flip import TypedMoves
from cogs.play.keys import Keys
from cogs.play.more import More
from cogs.play.move_board import MoveBoard
from cogs.play.solve import SolveRebus

COGS = (TypedMoves, Keys, More, SolveRebus, MoveBoard)
