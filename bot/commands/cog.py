"""What every cog is given, and how it offers commands and controls."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from inspect import getmembers
from typing import ClassVar, TypeVar

from discord.ext import commands

from bot.discord_ui.server_style import ServerStyles
from bot.live.background_tasks import BackgroundTasks
from bot.live.channel_events import ChannelEvents
from bot.live.locks import Locks
from bot.party.live.parties import Parties
from bot.races.live.races import Races
from bot.store.database import Database
from bot.store.servers import Servers
from bot.tables.registry import Registry
from bot.tables.server_packs import ServerPacks
from bot.tournaments.live.directory import Tournaments

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

PLAYERS = "pelman"
ADMINS = "pelman-admin"


@dataclass(frozen=True, slots=True)
class Services:
    client: commands.AutoShardedBot
    db: Database
    servers: Servers
    styles: ServerStyles
    registry: Registry
    events: ChannelEvents
    tasks: BackgroundTasks
    serves: Callable[[int], bool]  # whether a server is on this process's shards
    tournaments: Tournaments
    races: Races
    parties: Parties
    packs: ServerPacks
    challenge_locks: Locks = field(default_factory=Locks)


class PelmanCog(commands.Cog):
    """A cog's slash commands become subcommands of `group`. See `command_tree`."""

    group: ClassVar[str] = PLAYERS

    def __init__(self, services: Services) -> None:
        self.services = services

    def controls(self) -> dict[str, Handler]:
        marked = getmembers(type(self), lambda member: hasattr(member, "control_action"))
        return {method.control_action: getattr(self, name) for name, method in marked}


def control(action: str, *, replies: bool = False) -> Callable[[H], H]:
    """Marks the method for a button, menu or form. It gets a `Context` and the id's parts.

    One that always `replies` with a private message shows "thinking" if it is slow.
    """

    def mark(method: H) -> H:
        method.control_action = action  # type: ignore[attr-defined]
        method.control_replies = replies  # type: ignore[attr-defined]
        return method

    return mark
