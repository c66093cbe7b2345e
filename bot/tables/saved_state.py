"""A table's state, which changes only once the change is saved."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Self

from bot.game.actions import Action, Deal
from bot.game.dealing import reshuffled
from bot.game.lobby import Lobby
from bot.game.options import Mode, Options
from bot.game.powers import Act
from bot.game.refusal import Refused
from bot.game.rules import apply
from bot.game.seats import Person, Player
from bot.game.state import Game
from bot.game.view import Event, View
from bot.opponents import Memory
from bot.store import games, puzzles, tables
from bot.store.tables import ChosenRow, StoredTable, TableKey
from bot.tables.dependencies import Dependencies
from bot.tables.kinds import ORDINARY

# A long game is replayed in parts, so that loading it does not hold up other tables.
_STEPS_AT_ONCE = 32


class SavedState:
    __slots__ = (
        "_dependencies", "chosen_rows", "dealt_step", "host_seen_at", "joined_at", "key", "kind",
        "memory", "state", "turn_passed_step",
    )  # fmt: skip

    def __init__(
        self, dependencies: Dependencies, key: TableKey, state: Lobby | Game, kind: str = ORDINARY
    ) -> None:
        self._dependencies = dependencies
        self.key = key
        self.kind = dependencies.kinds[kind]
        self.state = state
        self.memory = Memory()  # what the computer players have seen
        self.dealt_step = 0
        self.turn_passed_step = 0  # the last one that changed the mover
        self.joined_at: float | None = None  # when someone last joined the lobby
        self.host_seen_at = time.monotonic()  # not saved: a restart gives the host their time again
        self.chosen_rows: Mapping[int, ChosenRow] = {}  # by seat
        if isinstance(state, Game):
            self._set_game(state)

    @classmethod
    async def load(
        cls, dependencies: Dependencies, key: TableKey, stored: StoredTable
    ) -> tuple[Self, list[View]]:
        """The state, and the views of the steps whose cards have not yet had their time."""
        if stored.lobby:
            saved = cls(dependencies, key, stored.lobby)
            saved.joined_at = stored.joined_at
            return saved, []
        game = await games.load(dependencies.db, key.id, key.guild_id)
        if game is None or not game.actions:
            raise ValueError("neither a lobby nor a game")
        saved = cls(dependencies, key, game.start, stored.kind)
        later: list[View] = []
        saved.chosen_rows = stored.chosen_rows
        for state in game.replay():
            saved._set_game(state)
            if state.step % _STEPS_AT_ONCE == _STEPS_AT_ONCE - 1:
                await asyncio.sleep(0)
            if state.news.event is Event.DEALT:  # it waited for the cards before it
                later.clear()
            elif state.step > stored.down_step and state.news.event.turns_a_card:
                later.append(state.view())
        return saved, later

    @property
    def lobby(self) -> Lobby:
        if not isinstance(self.state, Lobby):
            raise Refused("already_dealt")
        if self.state.closed:
            raise Refused("stale")
        return self.state

    @property
    def game(self) -> Game:
        if not isinstance(self.state, Game):
            raise Refused("not_dealt")
        return self.state

    async def change_lobby(self, lobby: Lobby) -> None:
        dependencies = self._dependencies
        if isinstance(self.state, Lobby) and lobby.options != self.state.options:
            exact = lobby.choices.get("pairs") != self.state.choices.get("pairs")
            options = await dependencies.packs.fit(self.key.guild_id, lobby.options, exact=exact)
            lobby = replace(lobby, options=options)
        grew = isinstance(self.state, Lobby) and len(lobby.people) > len(self.state.people)
        joined_at = dependencies.now() if grew else self.joined_at
        await tables.save_lobby(dependencies.db, self.key.id, lobby, joined_at)
        if isinstance(self.state, Lobby) and lobby.people[:1] != self.state.people[:1]:
            self.host_seen_at = time.monotonic()
        self.state, self.joined_at = lobby, joined_at

    async def choose_row(self, seat: int, row: str, first_column: int) -> None:
        rows = {**self.chosen_rows, seat: ChosenRow(row, self.game.step, first_column)}
        await tables.save_chosen_rows(self._dependencies.db, self.key.id, rows)
        self.chosen_rows = rows

    async def begin(self) -> None:
        dependencies, lobby = self._dependencies, self.lobby
        game = await first_deal(dependencies, self.key.guild_id, lobby.options, lobby.players)
        await games.begin(dependencies.db, self.key.id, self.key.guild_id, game, dependencies.now())
        self._set_game(game)

    async def play(self, action: Action, act: Act | None = None) -> None:
        dependencies, key, before = self._dependencies, self.key, self.game
        after = apply(before, action)
        db, now = dependencies.db, dependencies.now()
        await games.append(
            db, key.id, key.guild_id, before, action, after, now, self.kind.record, act
        )
        self._set_game(after)
        if after.ending:
            dependencies.finished[self.kind.name] += 1

    async def shuffle(self, options: Options) -> Deal:
        try:
            return await _shuffle(self._dependencies, self.key.guild_id, options)
        except Refused:
            if isinstance(self.state, Lobby):
                raise
            # The server's pack is gone or too small now, but a game that has begun must go on.
            return reshuffled(self.state.deal, self._dependencies.rng)

    async def anonymise(self, user_id: int) -> bool:
        """Removes a person's id and name. Returns whether the table had them."""
        if isinstance(self.state, Lobby):
            lobby = self.state.forgetting(user_id)
            changed = lobby != self.state
            if changed:
                await self.change_lobby(lobby)
            return changed
        for index, seat in enumerate(self.state.seats):
            if seat.user_id == user_id:
                self.state = self.game.with_seat(index, replace(seat, player=Person(None, "")))
                return True
        return False

    def _set_game(self, game: Game) -> None:
        if game.news.event is Event.DEALT:
            self.dealt_step = self.turn_passed_step = game.step
        elif game.mover != self.game.mover:
            self.turn_passed_step = game.step
        self.state = game
        if game.round and game.options.computers:
            self.memory = self.memory.seeing(game.view())


async def first_deal(
    dependencies: Dependencies,
    guild_id: int,
    options: Options,
    players: tuple[Player, ...],
    seconds_each: int | None = None,
) -> Game:
    """A new game with a random dealer, just after its first deal. It is not saved yet."""
    game = Game.seated(options, players, dependencies.rng.randrange(len(players)))
    deal = await _shuffle(dependencies, guild_id, options)
    return apply(game, replace(deal, seconds_each=seconds_each))


async def _shuffle(dependencies: Dependencies, guild_id: int, options: Options) -> Deal:
    puzzle = None
    if options.mode is Mode.SHOW:
        puzzle = dependencies.rng.choice(await puzzles.unused(dependencies.db, guild_id))
    return await dependencies.packs.shuffled(guild_id, options, dependencies.rng, puzzle)
