"""Switches off work inside discord.py that is costly with many tables, and of no use to them."""

import time
from typing import Any

import discord

_CLEARING_SECONDS = 60


def apply(client: discord.Client) -> None:
    # Every edit of a board comes back as one of these. Only edits by people are of any use.
    parse_edit = client._connection.parsers["MESSAGE_UPDATE"]

    def parse_edit_by_person(data: dict[str, Any]) -> None:
        if "author" in data and not data["author"].get("bot"):
            parse_edit(data)

    client._connection.parsers["MESSAGE_UPDATE"] = parse_edit_by_person

    # Each new rate-limit bucket has all the others searched for idle ones, and a table has three.
    clear, cleared_at = client.http._try_clear_expired_ratelimits, time.monotonic()

    def clear_seldom() -> None:
        nonlocal cleared_at
        if time.monotonic() - cleared_at > _CLEARING_SECONDS:
            cleared_at = time.monotonic()
            clear()

    client.http._try_clear_expired_ratelimits = clear_seldom  # type: ignore[method-assign]
