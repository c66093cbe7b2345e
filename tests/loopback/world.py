"""Discord's state. Every change goes through here, and sends the gateway event that it should."""

import time
from collections import OrderedDict
from datetime import UTC, datetime

from tests.loopback import payloads
from tests.loopback.application import Application
from tests.loopback.gateway import GUILD_MESSAGES, GUILDS, Gateway
from tests.loopback.model import (
    BOT_ROLE,
    EVERYONE,
    VIEW,
    Channel,
    Guild,
    Interaction,
    Json,
    Message,
    User,
    bits,
)
from tests.loopback.network import Network

DISCORD_EPOCH_MS = 1_420_070_400_000
# A multiple of every number up to 16, so that guilds take the shards in turn, starting with 0.
FIRST_GUILD_MS = 720_720 * 100_000
LEAN_MESSAGE_LIMIT = 100


class World:
    """Guilds, channels and messages, with the things that moderators and outages do to them.

    Tests may shorten `nonce_seconds` (how long a nonce stops a second post), `ack_seconds` (the
    time to acknowledge an interaction) and `token_seconds` (the life of its token).
    """

    def __init__(self, *, retain: bool = True) -> None:
        self.retain = retain
        self.nonce_seconds = 120.0
        self.ack_seconds = 3.0
        self.token_seconds = 900.0
        self.users: dict[int, User] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()
        self.nonces: OrderedDict[str, Message] = OrderedDict()
        self._last_id = 0
        self.bot = self.add_user("Pelman", bot=True)
        self.application = Application(self.bot)
        self.network = Network()
        self.gateway = Gateway(self.application, self.guilds, self.network)

    def new_id(self) -> int:
        """A snowflake that carries the present time and exceeds all before it."""
        now = (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22
        self._last_id = max(now, self._last_id + 1)
        return self._last_id

    def add_user(self, name: str, *, bot: bool = False) -> User:
        user = User(self.new_id(), name, bot)
        self.users[user.id] = user
        return user

    # Guilds

    def add_guild(self, name: str = "Guild", *, locale: str = "en-US", guild_id: int = 0) -> Guild:
        """A guild with the bot in it. Counting from 0, guild n is on shard n % shard count."""
        guild_id = guild_id or (FIRST_GUILD_MS + len(self.guilds)) << 22
        guild = Guild(guild_id, name, locale, self.new_id(), EVERYONE | BOT_ROLE)
        self.guilds[guild.id] = guild
        self.invite_bot(guild)
        return guild

    def invite_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        self._announce(guild, "GUILD_CREATE", payloads.guild(guild, self.bot))

    def kick_bot(self, guild: Guild) -> None:
        """Requests about the guild's channels now get 50001."""
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    def begin_outage(self, guild: Guild) -> None:
        """The guild is unavailable: it sends no events, and its channels answer 503."""
        self._announce(guild, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
        guild.available = False

    def end_outage(self, guild: Guild) -> None:
        guild.available = True
        data = payloads.guild(guild, self.bot) | {"unavailable": False}
        self._announce(guild, "GUILD_CREATE", data)

    def set_bot_role(self, guild: Guild, *permissions: str) -> None:
        """Give the bot these permissions in the whole guild, and those of everyone, only."""
        guild.bot_permissions = EVERYONE | bits(*permissions)
        role = payloads.role(guild.bot_role_id, self.bot.name, guild.bot_permissions, 1)
        self._announce(guild, "GUILD_ROLE_UPDATE", {"guild_id": str(guild.id), "role": role})

    # Channels and threads

    def add_channel(self, guild: Guild, name: str = "games") -> Channel:
        channel = Channel(self.new_id(), name, guild)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self._announce_channel(channel, "CREATE")
        return channel

    def add_thread(
        self, parent: Channel, name: str = "thread", *, starter: Message | None = None
    ) -> Channel:
        thread = Channel(starter.id if starter else self.new_id(), name, parent.guild, parent)
        self.channels[thread.id] = parent.guild.channels[thread.id] = thread
        self._announce_channel(thread, "CREATE", newly_created=True)
        return thread

    def update_thread(
        self, thread: Channel, *, archived: bool | None = None, locked: bool | None = None
    ) -> None:
        """Archive, reopen, lock or unlock a thread."""
        thread.archived = thread.archived if archived is None else archived
        thread.locked = thread.locked if locked is None else locked
        self._announce_channel(thread, "UPDATE")

    def delete_channel(self, channel: Channel) -> None:
        """Delete a thread or a channel. A channel's threads go too, with no events for them."""
        for gone in (channel, *channel.threads):
            del self.channels[gone.id], gone.guild.channels[gone.id]
            for message in gone.messages:
                message.deleted = True
            gone.by_id.clear()
        self._announce_channel(channel, "DELETE")

    def deny(self, channel: Channel, *permissions: str, announce: bool = True) -> None:
        """Deny the bot exactly these, such as "attach_files"; naming none restores them all.

        A thread shares its parent's permissions. Without `announce` the bot's cache goes stale,
        so it finds out from a 403 or from an interaction's `app_permissions`.
        """
        channel = channel.parent or channel
        channel.denied = bits(*permissions)
        if announce:
            self._announce_channel(channel, "UPDATE")

    # Messages

    def post(self, message: Message, nonce: str | int | None = None) -> None:
        channel = message.channel
        if message.ephemeral:
            return
        if channel.archived:
            self.update_thread(channel, archived=False)
        channel.by_id[message.id] = message
        if not self.retain and len(channel.by_id) > LEAN_MESSAGE_LIMIT:
            held = channel.by_id.values()
            oldest = next((m for m in held if not m.author.bot), next(iter(held)))
            del channel.by_id[oldest.id]
        self._announce_message(message, "MESSAGE_CREATE", {"nonce": nonce} if nonce else {})

    def mark_edited(self, message: Message) -> None:
        message.edits += 1
        message.edited_timestamp = datetime.now(UTC).isoformat()
        if not message.ephemeral:
            self._announce_message(message, "MESSAGE_UPDATE", {})

    def delete_message(self, message: Message) -> None:
        message.deleted = True
        if message.channel.by_id.pop(message.id, None):
            self._announce_inside(message.channel, "MESSAGE_DELETE", {"id": str(message.id)})

    def purge(self, channel: Channel, messages: list[Message]) -> None:
        """Delete messages with a single bulk event."""
        for message in messages:
            message.deleted = True
            channel.by_id.pop(message.id, None)
        ids = [str(message.id) for message in messages]
        self._announce_inside(channel, "MESSAGE_DELETE_BULK", {"ids": ids})

    # Events

    def _announce(self, guild: Guild, event: str, data: Json) -> None:
        if guild.has_bot and guild.available:
            self.gateway.dispatch(guild, event, data, GUILDS)

    def _announce_channel(self, channel: Channel, change: str, **extra: object) -> None:
        event = f"THREAD_{change}" if channel.parent else f"CHANNEL_{change}"
        self._announce(channel.guild, event, payloads.channel(channel, self.bot) | extra)

    def _announce_message(self, message: Message, event: str, extra: Json) -> None:
        member = payloads.member(message.author, message.channel.guild)
        del member["user"]
        data = payloads.message(message) | {"member": member} | extra
        private = payloads.needs_content_intent(message, self.bot)
        self._announce_inside(message.channel, event, data, private=private)

    def _announce_inside(
        self, channel: Channel, event: str, data: Json, *, private: bool = False
    ) -> None:
        guild = channel.guild
        if guild.has_bot and guild.available and channel.bot_permissions & VIEW:
            data |= {"channel_id": str(channel.id), "guild_id": str(guild.id)}
            self.gateway.dispatch(guild, event, data, GUILD_MESSAGES, private=private)
