"""`pelman forget`: deletes a person's data in every server, while the bot may be running."""

import asyncio
from pathlib import Path

from bot.host.problems import Problem
from bot.store import forgetting
from bot.store.database import Database, StoreError


def forget_everywhere(database: Path, user_id: int) -> str:
    """Returns what to tell the host."""
    if not database.is_file():
        raise Problem(f"There is no database at {database}. Set PELMAN_DATABASE as for the bot.")
    return asyncio.run(_forget(database, user_id))


async def _forget(database: Path, user_id: int) -> str:
    db = await Database.open(database)
    try:
        playing = await forgetting.is_at_a_table(db, user_id)
        guild_ids = await forgetting.servers_of(db, user_id)
        for guild_id in guild_ids:
            await forgetting.forget(db, guild_id, user_id)
    except StoreError as error:
        raise Problem(f"Cannot write to {database} ({error.reason}). Try again.") from error
    finally:
        await db.close()
    if not guild_ids:
        return f"Nothing is stored about user {user_id}."
    servers = "1 server" if len(guild_ids) == 1 else f"{len(guild_ids)} servers"
    done = f"Deleted the data of user {user_id} in {servers}."
    if playing:
        done += " They are at an open table. If the bot is running, repeat this when that is over."
    return done
