"""The lines of `pelman doctor`'s report, and the requests to Discord that they are about."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple, TypeVar

import discord

from bot.discord_ui.connection.errors import NETWORK_ERRORS, Code

T = TypeVar("T")

_WAIT_SECONDS = 30

_FIXES: dict[int, str] = {
    Code.UNKNOWN_CHANNEL: (
        "No channel has this id. Use Copy Channel ID on the channel, not on the server."
    ),
    Code.NO_ACCESS: (
        "Invite the bot to the server, give it View Channel, and add it to a private thread."
    ),
    Code.NO_PERMISSION: "Give the bot the missing permissions, in the channel's settings.",
    Code.THREAD_LOCKED: "Unlock the thread.",
    Code.UPLOADS_LIMITED: "Discord has limited uploads in this server, so boards there are text.",
    Code.ALREADY_ANSWERED: "An earlier Pelman with this token answered first. Upgrade it.",
    Code.UNKNOWN_INTERACTION: "The answer took over 3 s. Check the network.",
}


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL", "wait"]
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject:<9} {self.text}"


Report = Callable[[Finding], None]


class StepFailed(Exception):
    def __init__(self, subject: str, text: str) -> None:
        self.finding = Finding("FAIL", subject, text)


def done(step: str, text: str, began: float) -> Finding:
    return Finding("ok", step, f"{text} ({1000 * (time.monotonic() - began):.0f} ms).")


async def request(step: str, answer: Awaitable[T]) -> T:
    """Raises `StepFailed`, with the fix if one is known."""
    try:
        return await asyncio.wait_for(answer, _WAIT_SECONDS)
    except discord.HTTPException as error:
        fix = _FIXES.get(error.code, "")
        raise StepFailed(step, f"Discord answered {error}. {fix}".rstrip()) from error
    except (*NETWORK_ERRORS, discord.ConnectionClosed) as error:
        raise StepFailed(step, f"No answer ({type(error).__name__}). Check the network.") from error
