"""`/pelman party`, its buttons, and the parties that a server schedules."""

from cogs.party.play import PlayParty
from cogs.party.schedule import ScheduledParties
from cogs.party.start import StartParty

COGS = (StartParty, PlayParty, ScheduledParties)
