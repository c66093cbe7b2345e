"""Keeps the slash commands that Discord offers the same as the bot's own, and learns their ids."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any

from discord import app_commands
from discord.http import Route

from bot.discord_ui.connection.errors import NETWORK_ERRORS, is_refusal
from bot.live.errors import Rejected
from bot.live.retries import Retries
from bot.text.command_links import set_command_ids

log = logging.getLogger(__name__)

# Discord adds the first three by itself, and has replaced the last with `contexts`.
_NOT_COMPARED = ("id", "application_id", "version", "dm_permission")


async def sync_commands(tree: app_commands.CommandTree[Any], *, send: bool = True) -> None:
    """Sends the commands if Discord's are different, and tries again until that works.

    Without `send` it waits for another process to send them, because it needs their ids too.
    """
    retries = Retries()
    while True:
        try:
            if not await _differ(tree, await _fetch(tree)):
                return
            if send:
                log.info("The commands have changed, so they are being sent to Discord.")
                _note_ids([each.to_dict() for each in await tree.sync()])
                log.info("Discord has the new commands.")
                return
            wait = retries.wait_after(Rejected())  # it may take long, so ask seldom
        except NETWORK_ERRORS as error:
            wait = retries.wait_after(Rejected() if is_refusal(error) else error)
            log.warning(
                "Cannot update the commands (%s). Games and the earlier commands still work."
                " Trying again in %.0f s.",
                str(error) or type(error).__name__,
                wait,
            )
        await asyncio.sleep(wait)


async def _fetch(tree: app_commands.CommandTree[Any]) -> list[Any]:
    # `tree.fetch_commands` cannot ask for the translations.
    route = Route("GET", "/applications/{id}/commands", id=tree.client.application_id)
    theirs: list[Any] = await tree.client.http.request(route, params={"with_localizations": "true"})
    _note_ids(theirs)
    return theirs


def _note_ids(groups: Sequence[Any]) -> None:
    """A subcommand has the id of its group."""
    set_command_ids(
        {
            f"{group['name']} {command['name']}": int(group["id"])
            for group in groups
            for command in group.get("options", ())
        }
    )


async def _differ(tree: app_commands.CommandTree[Any], theirs: list[Any]) -> bool:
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
