"""Tells everything that has a live message what happens in its channel."""

from collections.abc import Callable


class Listener:
    """A table, a race, a tournament or a party. It overrides what it wants to hear of."""

    __slots__ = ()
    hears_own_messages = True  # whether `message_posted` is called for the bot's messages too

    def set_online(self, online: bool) -> None:
        """Whether the bot can receive its players' moves. The same value may be given again."""

    def message_posted(self, message_id: int, height: int) -> None:
        """`height` is that of the new message on a phone, in pixels."""

    def messages_deleted(self, message_ids: set[int]) -> None:
        """Its own message may be among them."""

    def permissions_changed(self) -> None:
        """The bot's permissions may have changed, anywhere in its server."""

    async def channel_lost(self) -> None:
        """Its channel was deleted, or the bot was removed from its server."""


class ChannelEvents:
    """`is_online` says whether the bot is connected to a server. `cogs.events` calls the rest."""

    def __init__(self) -> None:
        self.is_online: Callable[[int], bool] = lambda guild_id: False
        self._listeners: dict[int, dict[Listener, int]] = {}  # by server, each with its channel
        self._by_channel: dict[int, list[Listener]] = {}

    @property
    def servers(self) -> list[int]:
        """The ids of those that have a listener."""
        return list(self._listeners)

    def add(self, listener: Listener, guild_id: int, channel_id: int) -> None:
        self._listeners.setdefault(guild_id, {})[listener] = channel_id
        self._by_channel.setdefault(channel_id, []).append(listener)
        listener.set_online(self.is_online(guild_id))

    def remove(self, listener: Listener, guild_id: int) -> None:
        in_server = self._listeners.get(guild_id, {})
        if (channel_id := in_server.pop(listener, None)) is not None:
            self._by_channel[channel_id].remove(listener)
            if not self._by_channel[channel_id]:
                del self._by_channel[channel_id]
        if not in_server:
            self._listeners.pop(guild_id, None)

    def connection_changed(self, guild_id: int | None = None) -> None:
        """For one server, or for all."""
        for server in self.servers if guild_id is None else [guild_id]:
            online = self.is_online(server)
            for listener in self._in(server):
                listener.set_online(online)

    def has_listener(self, channel_id: int) -> bool:
        return channel_id in self._by_channel

    def message_posted(self, channel_id: int, message_id: int, height: int, *, own: bool) -> None:
        for listener in self._by_channel.get(channel_id, ()):
            if listener.hears_own_messages or not own:
                listener.message_posted(message_id, height)

    def messages_deleted(self, channel_id: int, message_ids: set[int]) -> None:
        for listener in self._by_channel.get(channel_id, ()):
            listener.messages_deleted(message_ids)

    def permissions_changed(self, guild_id: int) -> None:
        for listener in self._in(guild_id):
            listener.permissions_changed()

    async def lost(self, guild_id: int, channel_id: int | None = None) -> None:
        """For one channel, or for the whole server."""
        for listener in self._in(guild_id, channel_id):
            await listener.channel_lost()

    def close(self) -> None:
        self.is_online = lambda guild_id: False
        self.connection_changed()

    def _in(self, guild_id: int, channel_id: int | None = None) -> list[Listener]:
        if channel_id is None:
            return list(self._listeners.get(guild_id, ()))
        return list(self._by_channel.get(channel_id, ()))
