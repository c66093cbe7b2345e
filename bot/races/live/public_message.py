"""Decides when a race's public message is sent, and what to do when Discord refuses it."""

import logging
from typing import Protocol

from bot.races.store.records import Race
from bot.store.database import StoreError
from bot.tables.display import Gone, NoPermission, Unreachable
from bot.tables.first_post import FirstPost
from bot.tables.retries import retry_delay

log = logging.getLogger(__name__)

_REFRESH_SECONDS = 15
_RETRY_SECONDS = (2, 5, 15, 30, 60)
# Discord bans a bot that is refused too often, so a refused message is tried seldom.
_NO_PERMISSION_SECONDS, _NO_PERMISSION_TRIES = 60, 15


class RaceDisplay(Protocol):
    @property
    def posted(self) -> bool: ...

    async def show(self, race: Race, ends_at: float) -> None:
        """Shows the progress, or the result if the race has ended. Raises like `Display.show`."""

    async def gateway_is_alive(self) -> bool: ...


class PublicMessage:
    def __init__(self, display: RaceDisplay) -> None:
        self.lost = False  # it can never be shown again
        self.shows_result = False
        self.first_post = FirstPost()
        self._display = display
        self._failures = 0

    async def show(self, race: Race, ends_at: float) -> float:
        """Returns the seconds to wait before it is shown again."""
        try:
            if not (self.lost or self.shows_result):
                await self._display.show(race, ends_at)
                self._failures, self.shows_result = 0, race.ended
                self.first_post.note()
        except Gone:
            self.lost = True
        except NoPermission as error:
            self.first_post.note(error.refusal)
            self._failures += 1
            # A race that people can join goes on without its progress.
            needed = race.ended or not self._display.posted
            self.lost = needed and self._failures >= _NO_PERMISSION_TRIES
            return _NO_PERMISSION_SECONDS
        except (Unreachable, StoreError) as error:
            log.warning("Race %d was not shown: %r", race.id, error)
            self._failures += 1
            return retry_delay(_RETRY_SECONDS, self._failures - 1)
        return _REFRESH_SECONDS
