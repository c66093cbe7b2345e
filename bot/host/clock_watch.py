"""Tells the host when their machine's clock differs from Discord's."""

import logging
from datetime import timedelta

import discord
from babel.dates import format_timedelta

from bot.discord_ui.connection import clock
from bot.discord_ui.connection.errors import NETWORK_ERRORS
from bot.live.retries import Retries

log = logging.getLogger(__name__)

_CHECK_SECONDS = 1


def clock_fault() -> str | None:
    """Returns what is wrong with the host's clock, if anything."""
    if not (error := clock.host_error()):
        return None
    amount = format_timedelta(timedelta(seconds=abs(error)), threshold=1.5, locale="en")
    return f"This machine's clock is {amount} {'ahead of' if error > 0 else 'behind'} Discord's"


class ClockWatch:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._retries = Retries()
        self._wrong = False

    async def check(self) -> float:
        """Logs a change. Returns the seconds until the next check."""
        if clock.host_error() and not self._wrong:
            # After the machine has slept it is `clock.now` that is wrong, until Discord answers.
            try:
                await self._client.application_info()
            except NETWORK_ERRORS as error:
                return self._retries.wait_after(error)
            self._retries = Retries()
        fault = clock_fault()
        if fault and not self._wrong:
            log.warning("%s. Games, days and seasons follow Discord's. Turn on time sync.", fault)
        elif self._wrong and not fault:
            log.info("This machine's clock agrees with Discord's again.")
        self._wrong = bool(fault)
        return _CHECK_SECONDS
