"""`/pelman race`, `/pelman daily`, and the private boards on which both are played."""

from cogs.races.board import PrivateBoards
from cogs.races.daily import DailyCommand
from cogs.races.race import RaceCommand

COGS = (DailyCommand, RaceCommand, PrivateBoards)
