"""`/pelman daily`, `/pelman race`, `/pelman practice`, and the private boards of all three."""

from cogs.races.daily import DailyCommand
from cogs.races.ending import Ending
from cogs.races.practice import PracticeCommand
from cogs.races.private_taps import PrivateBoards
from cogs.races.race import RaceCommand

COGS = (DailyCommand, RaceCommand, Ending, PracticeCommand, PrivateBoards)
