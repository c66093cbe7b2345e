"""Opens the tables of a round: finds each a thread, calls its players there, and deals."""

import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.game.packs import Pack
from bot.game.refusal import Refused
from bot.live.errors import CannotPost, Gone, NoPermission, Rejected, Unreachable
from bot.live.retries import Retries
from bot.live.timers import is_due
from bot.store.database import StoreError
from bot.tables.dependencies import Dependencies
from bot.tables.registry import Registry
from bot.tables.saved_state import first_deal
from bot.tournaments.live.display import TournamentDisplay
from bot.tournaments.rules.state import RoundTable, Tournament
from bot.tournaments.store import state as store
from bot.tournaments.store.state import Change, attach_game

log = logging.getLogger(__name__)

TOURNAMENT = "tournament"  # the name of its kind of table

# A thread that takes longer than this is reported as delayed.
_SLOW_SECONDS = 5
_GIVE_UP_SECONDS = 15 * 60

# Reasons for which Discord did not refuse a thread, but only gave none yet.
_TEMPORARY = ("thread_failed", "thread_rate_limited")


class TableOpener:
    """`change` saves a change to the tournament, and has `open_tables` called again."""

    def __init__(
        self,
        dependencies: Dependencies,
        registry: Registry,
        display: TournamentDisplay,
        change: Callable[[Change], Awaitable[Tournament]],
    ) -> None:
        self._dependencies = dependencies
        self._registry = registry
        self._display = display
        self._change = change
        self._dealing: set[int | None] = set()  # threads
        self._unusable: set[int] = set()  # threads
        self._creating_since: float | None = None
        self._refusal: str | None = None
        self._stuck_since: float | None = None
        self._retries = Retries()
        self._retry_at = 0.0

    @property
    def problem(self) -> str | None:
        """Why tables are waiting, as the reason of a `Refused`."""
        if self._creating_since is not None and is_due(self._creating_since + _SLOW_SECONDS):
            return "thread_rate_limited"
        return self._refusal

    @property
    def gave_up(self) -> bool:
        """Whether threads have been refused for a long time, with no table in play."""
        return self._stuck_since is not None and is_due(self._stuck_since + _GIVE_UP_SECONDS)

    def retry_now(self) -> None:
        self._retry_at = 0.0

    def open_tables(self, tournament: Tournament) -> None:
        """Starts whatever can be started. `tournament` must have been loaded just now."""
        waiting = [] if tournament.finish else [*filter(self._waits, tournament.unscored_tables)]
        if not waiting:
            self._refusal, self._retries, self._retry_at = None, Retries(), 0.0
        if len(waiting) < len(tournament.unscored_tables) or self.problem in (None, *_TEMPORARY):
            self._stuck_since = None
        elif self._stuck_since is None:
            self._stuck_since = time.monotonic()

        for table in waiting:
            if table.thread_id and table.thread_id not in self._dealing:
                self._dealing.add(table.thread_id)
                self._dependencies.tasks.start(self._open(tournament, table, table.thread_id))
        needs_thread = any(table.thread_id is None for table in waiting)
        if needs_thread and self._creating_since is None and is_due(self._retry_at):
            self._creating_since = time.monotonic()
            self._dependencies.tasks.start(self._add_thread(tournament))

    def _waits(self, table: RoundTable) -> bool:
        """Whether it has no game yet, or its game is not in its thread."""
        if table.game_id is None:
            return True
        return self._registry.channel_of(table.game_id) not in (None, table.thread_id)

    async def _add_thread(self, tournament: Tournament) -> None:
        """One at a time, so that a refusal is not repeated for every table."""
        number = min(set(range(1, len(tournament.threads) + 2)) - tournament.threads.keys())
        try:
            avoid = self._unusable.union(tournament.threads.values())
            thread_id = await self._display.open_thread(number, avoid)
            await self._change(lambda now: now.with_thread(number, thread_id))
            self._refusal = None
        except Refused as refused:
            self._retry_later(
                "thread_failed" if isinstance(refused, StoreError) else refused.reason
            )
        finally:
            self._creating_since = None

    async def _open(self, tournament: Tournament, table: RoundTable, thread_id: int) -> None:
        try:
            await self._change(await self._call_and_deal(tournament, table, thread_id))
        except (Unreachable, StoreError) as error:  # `open_tables` will try again
            log.warning("A tournament's table was not opened: %r", error)
        except Refused as refused:
            self._refusal = refused.reason
        finally:
            self._dealing.discard(thread_id)

    async def _call_and_deal(
        self, tournament: Tournament, table: RoundTable, thread_id: int
    ) -> Change:
        """Returns the change that the tournament needs afterwards."""
        if await self._registry.at(thread_id):  # someone began a game of their own there
            return self._discard(thread_id)
        try:
            await self._display.call_players(tournament, table)
        except Gone:
            return self._discard(thread_id)
        except CannotPost:
            self._retry_later("thread_refused")
            return self._discard(thread_id)
        if table.game_id:
            await self._registry.move(table.game_id, thread_id)
            return lambda now: now

        # Loaded again, because someone may have been forgotten while they were being called.
        entrants = (await store.load(self._dependencies.db, tournament.id)).entrants
        people = tuple(entrants[player].person for player in table.players)
        guild_id, options = tournament.guild_id, tournament.format.options
        seconds = tournament.format.seconds_each(len(people))
        deal = partial(first_deal, self._dependencies, guild_id)
        try:
            game = await deal(options, people, seconds)
        except StoreError:
            raise
        except Refused:  # the server's pack is gone or too small now, but the round must go on
            game = await deal(replace(options, pack=Pack.PICTURES), people, seconds)
        attach = partial(attach_game, tournament_id=tournament.id, table=table)
        try:
            await self._registry.deal(guild_id, thread_id, game, TOURNAMENT, attach)
        except StoreError:
            raise
        except Refused as refused:  # the tournament ended meanwhile, or the thread was taken
            log.info("A tournament's table was not dealt: %s", refused.reason)
        return lambda now: now

    def _discard(self, thread_id: int) -> Change:
        self._unusable.add(thread_id)
        return lambda now: now.without_thread(thread_id)

    def _retry_later(self, reason: str) -> None:
        self._refusal = reason
        errors = {"thread_forbidden": NoPermission(), "thread_refused": Rejected()}
        error = errors.get(reason) or Unreachable()
        self._retry_at = time.monotonic() + self._retries.wait_after(error)
