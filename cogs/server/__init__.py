"""A server's settings, and how its members find the game."""

from cogs.server.help import Help
from cogs.server.settings import SettingsCommand

COGS = (Help, SettingsCommand)
