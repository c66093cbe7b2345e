"""The parties in progress in this process."""

from collections.abc import Awaitable, Callable
from typing import NoReturn

from bot.game.options import Options
from bot.game.refusal import Refused
from bot.live.locks import Locks
from bot.party.live.live_party import Display, LiveParty
from bot.party.rules.facts import Opening
from bot.party.rules.script import round_sizes, write_script
from bot.party.store import live
from bot.party.store.live import Saved
from bot.store.database import Transaction
from bot.tables.dependencies import Dependencies

MOST_OF_A_STARTER, MOST_IN_A_SERVER = 2, 10  # at one time


class Parties:
    def __init__(
        self, dependencies: Dependencies, open_display: Callable[[Opening], Display]
    ) -> None:
        self.finished = 0  # since the process started
        self._dependencies = dependencies
        self._open_display = open_display
        self._by_channel: dict[int, LiveParty] = {}
        self._server_locks = Locks()
        dependencies.holders.add(self._require_no_party)

    @property
    def count(self) -> int:
        return len(self._by_channel)

    def at(self, channel_id: int) -> LiveParty | None:
        return self._by_channel.get(channel_id)

    def in_server(self, guild_id: int) -> list[Opening]:
        openings = (each.opening for each in self._by_channel.values())
        return [each for each in openings if each.guild_id == guild_id]

    def played_by(self, guild_id: int, user_id: int) -> Opening | None:
        """A party in progress in which this member has answered."""
        parties = (self._by_channel[each.channel_id] for each in self.in_server(guild_id))
        return next((each.opening for each in parties if user_id in each.party.players), None)

    async def withdraw(self, guild_id: int, user_id: int) -> None:
        """Drops a member's answers that are not saved yet, which would store them again."""
        for opening in self.in_server(guild_id):
            if party := self.at(opening.channel_id):
                await party.withdraw(user_id)

    def require_room(self, guild_id: int, starter_id: int | None) -> None:
        """Refuses if the server or the member has as many parties as they may."""
        running = self.in_server(guild_id)
        own = [each for each in running if each.is_by(starter_id)]
        if len(own) >= MOST_OF_A_STARTER:
            _refuse(own)
        if len(running) >= MOST_IN_A_SERVER:
            _refuse(running)

    async def start(
        self,
        opening: Opening,
        options: Options,
        also_save: Callable[[Transaction], Awaitable[None]] | None = None,
    ) -> LiveParty:
        """Refuses if the channel is held. `also_save` runs in the same transaction."""
        dependencies, guild_id = self._dependencies, opening.guild_id
        async with self._server_locks[guild_id], dependencies.holders.taking(opening.channel_id):
            if opening.starter:
                self.require_room(guild_id, opening.starter.id)
            sizes, rng = round_sizes(opening.terms.rounds), dependencies.rng
            script = write_script(
                await dependencies.packs.rounds(guild_id, options, sizes, rng), rng
            )
            async with dependencies.db.transaction() as tx:
                saved = await live.add(tx, opening, script, dependencies.now())
                if also_save:
                    await also_save(tx)
            return self._add(saved)

    async def recover(self, serves: Callable[[int], bool]) -> None:
        async for saved in live.load_all(self._dependencies.db, serves):
            self._add(saved)

    def close(self) -> None:
        for party in self._by_channel.values():
            party.pause()

    def _add(self, saved: Saved) -> LiveParty:
        opening = saved.opening
        party = LiveParty(self._dependencies, saved, self._open_display(opening), self._ended)
        if not saved.ended:
            self._by_channel[opening.channel_id] = party
        self._dependencies.events.add(party, opening.guild_id, opening.channel_id)
        return party

    def _ended(self, party: LiveParty) -> None:
        del self._by_channel[party.opening.channel_id]
        self.finished += 1

    async def _require_no_party(self, channel_id: int) -> None:
        if channel_id in self._by_channel:
            raise Refused("game_on")


def _refuse(running: list[Opening]) -> NoReturn:
    channels = " ".join(f"<#{each.channel_id}>" for each in running)
    raise Refused("too_many_parties", channels=channels)
