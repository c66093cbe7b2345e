"""Opening a table, taking seats and choosing options."""

from cogs.lobby.options import LobbyOptions
from cogs.lobby.seats import Seats
from cogs.lobby.start import StartTable

COGS = (StartTable, Seats, LobbyOptions)
