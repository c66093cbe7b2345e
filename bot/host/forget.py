"""`pelman forget`: deletes a person's data in every server, while the bot may be running."""

import asyncio
from pathlib import Path

from bot.discord_ui.connection import clock
from bot.host import database_file, upgrade
from bot.host.locks import is_running
from bot.host.problems import Problem
from bot.records import forgetting
from bot.store import copies
from bot.store.database import Database, StoreError
from bot.store.schema import migrations

_CLEANING_TRIES = 60


def forget_everywhere(database: Path, user_id: int) -> str:
    """Returns what to tell the host."""
    if not database.is_file():
        raise Problem(f"There is no database at {database}. Set PELMAN_DATABASE as for the bot.")
    running = is_running(database)
    # Opening the file upgrades it, which an earlier version that is still running cannot follow.
    if running and database_file.check(database) < len(migrations()):
        raise Problem(f"An earlier Pelman is running on {database}. Stop or restart it first.")
    upgraded = None if running else upgrade.make_ready(database, clock.now())
    lines = [upgraded, asyncio.run(_forget(database, user_id, running))]
    return "\n".join(filter(None, lines))


async def _forget(database: Path, user_id: int, running: bool) -> str:
    db = await Database.open(database)
    try:
        playing = running and await forgetting.is_at_a_table(db, user_id)
        guild_ids = await forgetting.servers_of(db, user_id)
        for guild_id in guild_ids:
            await forgetting.forget(db, guild_id, user_id)
        await copies.erase_member(database, None, user_id)  # they may have other servers there
        for _ in range(_CLEANING_TRIES):  # another process may be in a long read
            if await db.cleaner.clean():
                break
            await asyncio.sleep(1)
    except StoreError as error:
        raise Problem(f"Cannot write to {database} ({error.reason}). Try again.") from error
    finally:
        await db.close()
    if not guild_ids:
        return f"Nothing is stored about user {user_id}."
    servers = "1 server" if len(guild_ids) == 1 else f"{len(guild_ids)} servers"
    done = f"Deleted the data of user {user_id} in {servers}."
    if playing:
        done += " The running bot still has them at an open table, so repeat this when it ends."
    return done
