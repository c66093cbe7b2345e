"""A table's state, which changes only once the change is saved."""

from dataclasses import replace
from typing import Self

from bot.game.actions import Action, Deal
from bot.game.dealing import shuffled
from bot.game.lobby import Lobby
from bot.game.options import Mode, Options
from bot.game.refusal import Refused
from bot.game.rules import apply
from bot.game.seats import Person
from bot.game.state import Game
from bot.game.view import View
from bot.opponents import Memory
from bot.store import games, rotation, tables
from bot.store.tables import StoredTable, TableKey
from bot.tables.dependencies import Dependencies


class SavedState:
    __slots__ = ("_dependencies", "key", "memory", "state")

    def __init__(self, dependencies: Dependencies, key: TableKey, state: Lobby | Game) -> None:
        self._dependencies = dependencies
        self.key = key
        self.state = state
        self.memory = Memory()  # the computer players'

    @classmethod
    async def load(
        cls, dependencies: Dependencies, key: TableKey, stored: StoredTable
    ) -> tuple[Self, list[View]]:
        """The record, and the turned cards that were saved but never shown."""
        if stored.lobby:
            return cls(dependencies, key, stored.lobby), []
        game = await games.load(dependencies.db, key.id, key.guild_id)
        if game is None or not game.actions:
            raise ValueError("neither a lobby nor a game")
        saved, unshown = cls(dependencies, key, game.start), []
        for state in game.replay():
            saved._become(state)
            if state.step > stored.shown and state.news.event.turns_a_card:
                unshown.append(state.view())
        return saved, unshown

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
        await tables.save_lobby(self._dependencies.db, self.key.id, lobby)
        self.state = lobby

    async def begin(self) -> None:
        dependencies, lobby = self._dependencies, self.lobby
        dealer = dependencies.rng.randrange(len(lobby.players))
        game = Game.seated(lobby.options, lobby.players, dealer)
        game = apply(game, await self.shuffle(lobby.options))
        await games.begin(dependencies.db, self.key.id, self.key.guild_id, game, dependencies.now())
        self._become(game)

    async def play(self, action: Action) -> None:
        dependencies, key, before = self._dependencies, self.key, self.game
        after = apply(before, action)
        await games.append(
            dependencies.db, key.id, key.guild_id, before, action, after, dependencies.now()
        )
        self._become(after)

    async def shuffle(self, options: Options) -> Deal:
        dependencies, puzzle = self._dependencies, None
        if options.mode is Mode.SHOW:
            puzzle = dependencies.rng.choice(
                await rotation.unused(dependencies.db, self.key.guild_id)
            )
        return shuffled(options, dependencies.rng, puzzle)

    def anonymise(self, user_id: int) -> bool:
        """Whether this person had a seat. The stored game has already forgotten them."""
        seats = self.state.seats if isinstance(self.state, Game) else ()
        for index, seat in enumerate(seats):
            if seat.user_id == user_id:
                self.state = self.game.with_seat(index, replace(seat, player=Person(None, "")))
                return True
        return False

    def _become(self, game: Game) -> None:
        self.state = game
        if game.round and game.options.computers:
            self.memory = self.memory.seeing(game.view())
