"""Work that must be done once for a server: now, or when one of its days has ended.

A job is saved in the same transaction as its cause, so a restart cannot lose it.
`bot.discord_ui.server.jobs` runs it.
"""

from datetime import date
from typing import NamedTuple

from bot.store.database import Database, Fetch, Transaction
from bot.store.servers import ServerSettings

_JOBS = "SELECT id, guild_id, kind, subject, after, delay FROM jobs"


class Job(NamedTuple):
    id: int
    guild_id: int
    kind: str
    subject: str
    after: date | None
    delay: int

    def is_due(self, settings: ServerSettings, now: float) -> bool:
        return self.after is None or settings.today(now - self.delay) > self.after


async def schedule(
    tx: Transaction,
    guild_id: int,
    kind: str,
    subject: str = "",
    *,
    after: date | None = None,
    delay: int = 0,
) -> None:
    """Saves a job that is due `delay` seconds after the server's date `after` ends, or now.

    It replaces a waiting job of the same kind and subject.
    """
    await tx.execute(  # REPLACE would not run the trigger that deletes the old job's messages
        "DELETE FROM jobs WHERE guild_id = ? AND kind = ? AND subject = ?",
        (guild_id, kind, subject),
    )
    await tx.execute(
        "INSERT INTO jobs (guild_id, kind, subject, after, delay) VALUES (?, ?, ?, ?, ?)",
        (guild_id, kind, subject, after and after.isoformat(), delay),
    )


async def cancel(tx: Transaction, guild_id: int, kind: str) -> None:
    await tx.execute("DELETE FROM jobs WHERE guild_id = ? AND kind = ?", (guild_id, kind))


async def find(fetch: Fetch, guild_id: int, kind: str) -> Job | None:
    """A waiting job of this kind."""
    rows = await fetch(f"{_JOBS} WHERE guild_id = ? AND kind = ?", (guild_id, kind))
    return _job(*rows[0]) if rows else None


async def waiting(db: Database, latest: date) -> list[Job]:
    """Every server's jobs, oldest first, except those that wait for a date after `latest`."""
    rows = await db.report(
        f"{_JOBS} WHERE after IS NULL OR after <= ? ORDER BY id", (latest.isoformat(),)
    )
    return [_job(*row) for row in rows]


async def finish(db: Database, job_id: int) -> None:
    await db.write("DELETE FROM jobs WHERE id = ?", (job_id,))


def _job(job_id: int, guild_id: int, kind: str, subject: str, after: str | None, delay: int) -> Job:
    return Job(job_id, guild_id, kind, subject, date.fromisoformat(after) if after else None, delay)
