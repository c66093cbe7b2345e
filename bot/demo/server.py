"""The demo's Discord server: its members, its channels, and what its first screen offers."""

from typing import Any, NamedTuple

import discord
from discord import app_commands
from simcord import ChannelHandle, InteractionResult, MemberActor

from bot.client import Pelman
from bot.demo.crowd import NAMES, Crowd
from bot.demo.live import LiveEnv
from bot.game.cards import PICTURES
from bot.party.live.live_party import LiveParty
from bot.party.rules.view import Phase

MEMBERS = ("Robin", "Wren", "Finch", "Jay", "Lark", "Martin")  # the first is a moderator
CHANNELS = ("card-table", "news", "general")
EMOJI = PICTURES[8:22]  # the server's own, which borrow the art of the `pictures` pack

Command = app_commands.Command[Any, ..., Any]


class Shortcut(NamedTuple):
    """A line at the top of the first channel, with a button that runs a command."""

    text: str
    button: str
    command: str  # without options. Only a member who may run it sees the shortcut


SHORTCUTS = (Shortcut("Today's deal, the same for everyone", "Play", "pelman daily"),)

_MODERATOR = discord.Permissions(
    manage_guild=True, manage_messages=True, manage_threads=True, manage_roles=True
)


class Server:
    def __init__(self, env: LiveEnv, client: Pelman) -> None:
        assert client.user and client.services
        self.env = env
        self.bot = client.user
        self.guild = env.create_guild("Pelman demo", preferred_locale=env.locale)
        self._channels = [self.guild.create_text_channel(name) for name in CHANNELS]
        for name in EMOJI:
            self.guild.create_emoji(name)
        moderators = self.guild.create_role("Moderators", permissions=_MODERATOR)
        self.guild.create_role("Champion")
        self.members = [
            self.guild.add_member(
                env.create_user(name), roles=[moderators] if name == MEMBERS[0] else []
            )
            for name in MEMBERS
        ]
        self.commands: dict[str, Command] = {
            command.qualified_name: command
            for command in client.tree.walk_commands()
            if isinstance(command, app_commands.Command)
        }
        self._parties = client.services.parties
        self._crowd: list[MemberActor] = []  # they join the server when they are first needed
        self._crowded: set[int] = set()  # the ids of the parties that have them
        self._answers: dict[int, str] = {}
        self._unanswered: dict[InteractionResult, str] = {}
        self.dismissed: set[int] = set()  # the ids of private messages

    @property
    def channels(self) -> list[ChannelHandle]:
        """Each channel, followed by its threads."""
        return [each for channel in self._channels for each in (channel, *channel.threads)]

    def channel(self, channel_id: object) -> ChannelHandle | None:
        return next((each for each in self.channels if str(each.id) == str(channel_id)), None)

    def member(self, name: str) -> MemberActor | None:
        return next((m for m in self.members if m.name.casefold() == name.casefold()), None)

    def names(self) -> dict[int, str]:
        """The names of everyone who can be mentioned, by id."""
        return {self.bot.id: self.bot.name} | {
            each.id: each.name for each in self.members + self._crowd
        }

    def messages(self, viewer: MemberActor, channel: ChannelHandle) -> list[discord.Message]:
        return [m for m in channel.history(viewer=viewer) if m.id not in self.dismissed]

    def answers(self) -> dict[int, str]:
        """Who used which command, by the id of the message that answers it."""
        for result in [each for each in self._unanswered if each.acknowledged]:
            used = self._unanswered.pop(result)
            if result.response:
                self._answers[result.response.id] = used
        return self._answers

    async def open_lobby(self) -> None:
        """Opens a table for the first member and a computer, with nothing else in the channel."""
        host, channel = self.members[0], self._channels[0]
        await self.run(host, channel, "pelman start", computers=1)
        self.dismissed |= {m.id for m in self.messages(host, channel) if m.flags.ephemeral}

    async def open_party(self, member: MemberActor) -> ChannelHandle:
        """Starts a party with a crowd in the last channel, and returns that channel."""
        channel = self._channels[-1]
        await self.run(member, channel, "pelman party")
        self.add_crowd(channel)
        return channel

    def party_without_crowd(self, channel: ChannelHandle) -> LiveParty | None:
        """The channel's party, if it has not begun and has no crowd."""
        party = self._parties.at(channel.id)
        if party and party.opening.id not in self._crowded and party.view.phase is Phase.WAITING:
            return party
        return None

    def add_crowd(self, channel: ChannelHandle) -> None:
        if party := self.party_without_crowd(channel):
            if not self._crowd:
                self._crowd = [self.guild.add_member(self.env.create_user(name)) for name in NAMES]
            self._crowded.add(party.opening.id)
            self.env.players.append(Crowd(self.env, channel, party, self._crowd).play)

    async def run(
        self, member: MemberActor, channel: ChannelHandle, command: str, /, **options: object
    ) -> InteractionResult:
        result = await member.slash(channel, command, **options)
        self._unanswered[result] = f"{member.name} used /{command}"
        return result
