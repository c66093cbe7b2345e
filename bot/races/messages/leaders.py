"""Corrects the private result of a player who has just lost first place."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.game.refusal import Refused
from bot.live.background_tasks import BackgroundTasks
from bot.races.store.records import Race

# A private message can be changed for 15 minutes. After that, its places say how old they are.
_TOKEN_SECONDS = 14 * 60
_MOST_RACES = 1000


class _Leader(NamedTuple):
    turns: int
    finished_at: float
    show_again: Callable[[], Awaitable[object]]


class Leaders:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._by_race: TTLCache[int, list[_Leader]] = TTLCache(
            _MOST_RACES, _TOKEN_SECONDS, lambda: time.monotonic()
        )

    def note_finish(
        self, race: Race, turns: int, show_again: Callable[[], Awaitable[object]]
    ) -> None:
        """`show_again` updates the result of the player who has finished in so many turns."""
        now = time.monotonic()
        leaders = self._by_race.pop(race.id, [])
        leaders = [each for each in leaders if now - each.finished_at < _TOKEN_SECONDS]
        if leaders and turns < leaders[0].turns:
            self._tasks.start(_show_all(leaders))
            leaders = []
        if turns > race.par and (not leaders or turns == leaders[0].turns):  # par is never beaten
            leaders.append(_Leader(turns, now, show_again))
        if leaders:
            self._by_race[race.id] = leaders


async def _show_all(leaders: list[_Leader]) -> None:
    for leader in leaders:
        with suppress(Refused):
            await leader.show_again()
