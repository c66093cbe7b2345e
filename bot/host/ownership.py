"""Keeps a database from being used with another bot's token.

That bot is not in the database's servers, so it would end their games, and later delete their data.
"""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import discord

from bot.host.application import Application, api_client, explained
from bot.host.problems import Problem
from bot.settings import Settings
from bot.store import copies, schema

log = logging.getLogger(__name__)

# Each costs a request that Discord may refuse, and it bans an address that is refused too often.
_SERVERS_TRIED = 50


async def require_own(settings: Settings, application: Application) -> None:
    """Refuses a database that belongs to another application. It changes nothing.

    A database from before they knew their application belongs to a bot that is in its servers.
    """
    owner, servers = _stored(settings.database)
    if owner == application.id or not (owner or servers):
        return
    if not owner and await _is_in_any(settings, servers):
        return
    cause = f"belongs to application {owner}" if owner else "has only servers that it is not in"
    raise Problem(
        f"DISCORD_TOKEN is {application.name}'s (application {application.id}), but"
        f" {settings.database} {cause}. Use the right token, or set PELMAN_DATABASE to another"
        f" file. To move the games to this bot, invite it to their servers"
        f" ({application.invite_link}) and run `pelman run --new-application` once."
    )


def take(database: Path, application_id: int, *, asked: bool) -> None:
    """Gives the database to the application. `asked` means by `--new-application`."""
    with schema.explained(database), schema.changing(database) as file:
        known = file.execute("SELECT id FROM application").fetchone()
        file.execute("INSERT OR REPLACE INTO application VALUES (1, ?)", (application_id,))
    if asked and known == (application_id,):
        log.warning("Leave out --new-application, or a wrong token will not be refused.")


def _stored(database: Path) -> tuple[int | None, list[int]]:
    """Returns the application's id or, if there is none yet, the ids of some servers."""
    if not database.exists():
        return None, []
    uri = schema.read_only_uri(database)
    with schema.explained(database), closing(sqlite3.connect(uri, uri=True)) as file:
        if "application" in copies.tables_with(file, "id"):
            for (owner,) in file.execute("SELECT id FROM application"):
                return owner, []
        if not (tables := copies.tables_with(file, "guild_id")):
            return None, []
        every = " UNION ".join(f"SELECT guild_id FROM {table}" for table in tables)
        rows = file.execute(
            f"SELECT guild_id FROM ({every}) LEFT JOIN removals USING (guild_id)"
            f" ORDER BY removed_at NOT NULL, removed_at DESC LIMIT {_SERVERS_TRIED}"
        )
        return None, [guild_id for (guild_id,) in rows]


async def _is_in_any(settings: Settings, servers: list[int]) -> bool:
    with explained(settings):
        async with api_client(settings) as client:
            for guild_id in servers:
                with suppress(discord.Forbidden, discord.NotFound):
                    await client.fetch_guild(guild_id, with_counts=False)
                    return True
    return False
