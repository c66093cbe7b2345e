"""The commands, buttons and events that the bot handles."""

from bot.commands.cog import PelmanCog
from cogs import lobby, packs, party, play, races, records, server, standings, tournaments
from cogs.events import Events
from cogs.jobs import Jobs

# In the order in which `/pelman` lists their commands.
COGS: tuple[type[PelmanCog], ...] = (
    *party.COGS,
    *lobby.COGS,
    *races.COGS,
    *play.COGS,
    *tournaments.COGS,
    *server.COGS,
    *standings.COGS,
    *records.COGS,
    *packs.COGS,
    Events,
    Jobs,
)
