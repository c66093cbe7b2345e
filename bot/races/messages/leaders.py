"""Corrects the private result of a player who has just lost first place."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from cachetools import TTLCache

from bot.game.refusal import Refused
from bot.races.store import attempts
from bot.races.store.records import Race
from bot.store.database import Database

# A private message can be changed for 15 minutes. After that, its places say how old they are.
_TOKEN_SECONDS = 14 * 60
_MOST_RACES = 1000

ShowAgain = Callable[[], Awaitable[object]]


class _Leader(NamedTuple):
    score: tuple[int, float]  # turns and seconds
    finished_at: float
    show_again: ShowAgain


class Leaders:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._by_race: TTLCache[int, list[_Leader]] = TTLCache(
            _MOST_RACES, _TOKEN_SECONDS, lambda: time.monotonic()
        )

    async def note_finish(self, race: Race, user_id: int, show_again: ShowAgain) -> None:
        """`show_again` updates the result of the player who has finished."""
        attempt = await attempts.find(self._db, race, user_id)
        if not (attempt and attempt.finish):
            return
        score, now = (attempt.finish.turns, attempt.finish.seconds), time.monotonic()
        leaders = self._by_race.pop(race.id, [])
        leaders = [each for each in leaders if now - each.finished_at < _TOKEN_SECONDS]
        passed = [each for each in leaders if score < each.score]
        leaders = [] if passed else leaders
        if score > (race.par, 0) and (not leaders or score == leaders[0].score):
            leaders.append(_Leader(score, now, show_again))
        if leaders:
            self._by_race[race.id] = leaders
        for leader in passed:
            with suppress(Refused):
                await leader.show_again()
