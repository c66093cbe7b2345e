"""Opening a table, taking seats and choosing options."""

from cogs.lobby.custom_layout import CustomLayout
from cogs.lobby.options import LobbyOptions
from cogs.lobby.seats import Seats
from cogs.lobby.start import StartTable

COGS = (StartTable, Seats, LobbyOptions, CustomLayout)
