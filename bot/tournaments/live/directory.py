"""Finds the tournaments that this process serves, and brings them back after a restart."""

from collections.abc import Callable

from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tournaments.live.display import TournamentDisplay
from bot.tournaments.live.live import LiveTournament
from bot.tournaments.rules.state import Format, Tournament
from bot.tournaments.store import state as store


class Tournaments:
    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        display: Callable[[Tournament], TournamentDisplay],
    ) -> None:
        self._dependencies = dependencies
        self._registry = registry
        self._display = display
        self._live: dict[int, LiveTournament] = {}  # by id

    async def recover(self, serves: Callable[[int], bool]) -> None:
        """Loads them. None does anything until the bot is connected."""
        for tournament_id, guild_id in await store.not_closed(self._dependencies.db):
            if serves(guild_id):
                self._add(await store.load(self._dependencies.db, tournament_id))

    async def open(
        self, guild_id: int, channel_id: int, organiser_id: int, format: Format
    ) -> LiveTournament:
        db, now = self._dependencies.db, self._dependencies.now()
        return self._add(await store.add(db, guild_id, channel_id, organiser_id, format, now))

    def in_server(self, guild_id: int | None) -> list[LiveTournament]:
        """At most one of them is not over. The others have not yet shown their last message."""
        return [live for live in self._live.values() if live.state.guild_id == guild_id]

    def current(self, guild_id: int) -> LiveTournament | None:
        return next((live for live in self.in_server(guild_id) if not live.state.finish), None)

    def around(self, guild_id: int, channel_id: int) -> LiveTournament | None:
        """The tournament that is not over, if this is its channel or one of its threads."""
        live = self.current(guild_id)
        here = live and channel_id in (live.state.channel_id, *live.state.threads.values())
        return live if here else None

    def reload(self, guild_id: int) -> None:
        """Call it after changing a server's tournaments in the database."""
        for live in self.in_server(guild_id):
            live.wake()

    def close(self) -> None:
        for live in self._live.values():
            live.stop()

    def _add(self, state: Tournament) -> LiveTournament:
        live = self._live[state.id] = LiveTournament(
            self._dependencies, self._registry, self._display(state), state, self._remove
        )
        self._dependencies.events.add(live, state.guild_id, state.channel_id)
        return live

    def _remove(self, tournament_id: int) -> None:
        if live := self._live.pop(tournament_id, None):
            self._dependencies.events.remove(live, live.state.guild_id)
