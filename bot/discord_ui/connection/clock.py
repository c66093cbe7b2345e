"""The time of day, as Discord has it.

The host's clock can be wrong by days, as on a Raspberry Pi at boot, and it can jump. A day or a
season that it ended could not be opened again. So the time is taken from the `Date` of Discord's
answers, and between answers it is counted on by a clock that nobody can set.
"""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus

import aiohttp
import discord

# A `Date` has whole seconds, and an answer takes time to arrive. So Discord's clock is between
# that `Date` and this much later.
_UNCERTAIN_SECONDS = 10
# A smaller error of the host's clock is not worth a warning.
_TOLERATED_SECONDS = 60

_offset: float | None = None  # from `time.perf_counter` to Discord's time, once it has answered
_last_date = ""


def now() -> float:
    """Seconds since 1970. It is the host's time until a session that follows Discord is used."""
    return _host_time() if _offset is None else time.perf_counter() + _offset


def host_error() -> float:
    """The seconds by which the host's clock is ahead, or 0 if it is about right."""
    error = _host_time() - now()
    return error if abs(error) > _TOLERATED_SECONDS else 0


def follow_discord(trace: aiohttp.TraceConfig) -> aiohttp.TraceConfig:
    """Makes the answers in the session that will use `trace` correct `now`. Returns `trace`."""
    trace.on_request_end.append(_on_answer)
    return trace


async def _on_answer(_: object, __: object, done: aiohttp.TraceRequestEndParams) -> None:
    global _offset, _last_date
    date = done.response.headers.get("Date", "")
    # An error may come from a proxy, which has a clock of its own.
    if date == _last_date or done.response.status >= HTTPStatus.BAD_REQUEST:
        return
    _last_date = date
    with suppress(ValueError):
        earliest, believed = parsedate_to_datetime(date).timestamp(), now()
        agrees = earliest <= believed <= earliest + _UNCERTAIN_SECONDS
        _offset = (believed if agrees else earliest) - time.perf_counter()


def _host_time() -> float:
    return discord.utils.utcnow().timestamp()
