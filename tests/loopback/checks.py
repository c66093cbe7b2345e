"""Small things that the loopback server's own tests share."""

import io
from collections.abc import Awaitable

import discord
import pytest

# With line ends and dashes, which a careless multipart parser would trip over.
PICTURE = b"\x89PNG\r\n\r\n--\r\n"


def picture(description: str = "Face up: none.") -> discord.File:
    return discord.File(io.BytesIO(PICTURE), "board.png", description=description)


async def refusal(call: Awaitable[object]) -> tuple[int, int]:
    """The status and error code with which `call` fails."""
    with pytest.raises(discord.HTTPException) as caught:
        await call
    return caught.value.status, caught.value.code
