"""Keeps the slash commands that Discord offers the same as the bot's own."""

import asyncio
import logging
from typing import Any

from discord import app_commands
from discord.http import Route

from bot.discord_ui.connection.errors import NETWORK_ERRORS

log = logging.getLogger(__name__)

_FIRST_WAIT_SECONDS = 2
_LONGEST_WAIT_SECONDS = 3600

# Discord adds the first three by itself, and has replaced the last with `contexts`.
_NOT_COMPARED = ("id", "application_id", "version", "dm_permission")


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Sends the commands if Discord's are different, and tries again until that works."""
    wait = _FIRST_WAIT_SECONDS
    while True:
        try:
            if await _differ(tree):
                log.info("The commands have changed, so they are being sent to Discord.")
                await tree.sync()
                log.info("Discord has the new commands.")
            return
        except NETWORK_ERRORS as error:
            log.warning(
                "Cannot update the commands (%s). Games and the earlier commands still work."
                " Trying again in %d s.",
                str(error) or type(error).__name__,
                wait,
            )
        await asyncio.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)


async def _differ(tree: app_commands.CommandTree[Any]) -> bool:
    # `tree.fetch_commands` cannot ask for the translations.
    route = Route("GET", "/applications/{id}/commands", id=tree.client.application_id)
    theirs = await tree.client.http.request(route, params={"with_localizations": "true"})
    assert tree.translator is not None
    ours = [
        await each.get_translated_payload(tree, tree.translator) for each in tree.get_commands()
    ]
    return _by_name(theirs) != _by_name(ours)


def _by_name(commands: list[Any]) -> dict[str, object]:
    return {command["name"]: _comparable(command) for command in commands}


def _comparable(value: object) -> object:
    """Discord leaves out fields that are empty or false, and returns some numbers as text."""
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    if isinstance(value, dict):
        return {
            key: _comparable(item)
            for key, item in value.items()
            if key not in _NOT_COMPARED and item is not False and item not in (None, [], {})
        }
    return str(value)
