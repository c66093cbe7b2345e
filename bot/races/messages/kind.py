"""The kind of table at which a race, a daily deal or a practice is played."""

from bot.races.messages.private_board import private_kind as private_kind
