"""Watches a tournament's games: keeps their time, ends them, and takes removed players out."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.game.actions import Action, Leave, Stop, TimeUp
from bot.game.refusal import Refused
from bot.tables.registry import Registry
from bot.tables.table import Table
from bot.tournaments.rules.scoring import is_void
from bot.tournaments.rules.state import Finish, RoundTable, Status, Tournament


class Referee:
    """A table's time counts only between two checks at which it could be played.

    `finished` is called when a game ends, and `last_minute` once when its time is nearly over.
    """

    def __init__(
        self,
        registry: Registry,
        *,
        finished: Callable[[], None],
        last_minute: Callable[[Table], None],
    ) -> None:
        self._registry = registry
        self._finished = finished
        self._last_minute = last_minute
        self._warned: set[int | None] = set()  # game ids
        self._playable: dict[int | None, Table] = {}  # by game id, at the last check
        self._lost: set[int | None] = set()  # game ids
        self._checked_at = time.monotonic()

    def update_tables(self, tournament: Tournament) -> Tournament:
        """Adds the time since the last check. A game that was lost unscored is dealt again."""
        elapsed = time.monotonic() - self._checked_at
        self._checked_at += elapsed
        for each in tournament.tables_in_play:
            if each.game_id in self._lost:
                tournament = tournament.with_table(replace(each, game_id=None, seconds_played=0))
            elif (table := self._playable.get(each.game_id)) and table.playable:
                seconds = each.seconds_played + elapsed
                tournament = tournament.with_table(replace(each, seconds_played=seconds))
        return tournament.finished(tournament.finish) if tournament.finish else tournament

    async def check(self, tournament: Tournament) -> None:
        self._playable, self._lost = {}, set()
        for each in tournament.tables_in_play:
            table = await self._registry.get(each.game_id or 0)
            if table is None:
                self._lost.add(each.game_id)
                continue
            table.on_finish = self._finished
            if table.playable:
                self._playable[each.game_id] = table
                left = 60 * tournament.format.minutes - each.seconds_played
                if 45 < left <= 60 and each.game_id not in self._warned:
                    self._warned.add(each.game_id)
                    self._last_minute(table)
            for action in _actions_due(tournament, each, table):
                with suppress(Refused):  # the game is over, or the next check tries again
                    async with table.queue() as saved:
                        await saved.play(action)


def _actions_due(tournament: Tournament, each: RoundTable, table: Table) -> list[Action]:
    if is_void(table.saved.game.seats, cancelled=tournament.finish is Finish.CANCELLED):
        return [Stop()]
    if tournament.finish or each.seconds_played >= 60 * tournament.format.minutes:
        return [TimeUp()]
    entrants = (tournament.entrants[player] for player in each.players)
    return [
        Leave(index)
        for index, (seat, entrant) in enumerate(zip(table.saved.game.seats, entrants, strict=True))
        if seat.present and entrant.status is Status.REMOVED
    ]
