"""Removes one person from one server's records, and changes nobody else's figures."""

from bot.game.seats import alias_of
from bot.records.result_kinds import RESULT_KINDS
from bot.standings.store import rivals, seasons, totals
from bot.store import acts, codec, copies, jobs, next_players
from bot.store.database import Database, Transaction

# Live tables wait while a transaction runs, so each one changes only this many rows.
_AT_ONCE = 25


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    """Their titles stay empty. If this is interrupted, calling it again finishes it."""
    await _forget_results(db, guild_id, user_id)
    async with db.transaction() as tx:
        await _delete_standings(tx, guild_id, user_id, pass_title_on=False)


async def remove(db: Database, guild_id: int, user_id: int) -> int | None:
    """Like `forget`, but if they hold the latest title, it passes on and its season is returned."""
    await _forget_results(db, guild_id, user_id)
    async with db.transaction() as tx:
        return await _delete_standings(tx, guild_id, user_id, pass_title_on=True)


async def servers_of(db: Database, user_id: int) -> list[int]:
    """The servers that store something about a person."""
    rows = await db.report(
        "SELECT guild_id FROM members WHERE user_id = ?1"
        " UNION SELECT guild_id FROM scores WHERE user_id = ?1"
        " UNION SELECT guild_id FROM tournaments WHERE organiser_id = ?1 AND NOT closed"
        " UNION SELECT guild_id FROM live_races JOIN races ON id = race_id"
        " WHERE ?1 IN (starter_id, opponent_id)"
        " UNION SELECT guild_id FROM next_players JOIN games ON id = game_id WHERE user_id = ?1"
        " UNION SELECT guild_id FROM tables WHERE instr(lobby, ?1)",
        (user_id,),
    )
    return [guild_id for (guild_id,) in rows]


async def is_at_a_table(db: Database, user_id: int) -> bool:
    """Whether an open lobby or game has their id, which a running bot then also has in memory."""
    rows = await db.report(
        "SELECT 1 FROM tables WHERE instr(lobby, ?1)"
        " OR id IN (SELECT game_id FROM seats WHERE user_id = ?1) LIMIT 1",
        (user_id,),
    )
    return bool(rows)


async def _forget_results(db: Database, guild_id: int, user_id: int) -> None:
    await copies.erase_member(db.path, guild_id, user_id)
    for kind in RESULT_KINDS:
        await kind.forget(db, guild_id, user_id)

    while seats := await db.report(
        "SELECT game_id, seat FROM seats CROSS JOIN games ON id = game_id"
        f" WHERE user_id = ? AND guild_id = ? LIMIT {_AT_ONCE}",
        (user_id, guild_id),
    ):
        async with db.transaction() as tx:
            for game_id, seat in seats:
                await _forget_seat(tx, guild_id, user_id, game_id, seat)

    while opponents := await db.report(
        f"SELECT other_id FROM rivals WHERE guild_id = ? AND user_id = ? LIMIT {_AT_ONCE}",
        (guild_id, user_id),
    ):
        async with db.transaction() as tx:
            await rivals.replace_with_alias(tx, guild_id, user_id, [row[0] for row in opponents])


async def _delete_standings(
    tx: Transaction, guild_id: int, user_id: int, *, pass_title_on: bool
) -> int | None:
    who = (guild_id, user_id)
    for table_id, stored in await tx.execute_fetchall(
        "SELECT id, lobby FROM tables WHERE guild_id = ? AND instr(lobby, ?)", who
    ):
        lobby = codec.dump_lobby(codec.load_lobby(stored).forgetting(user_id))
        await tx.execute("UPDATE tables SET lobby = ? WHERE id = ?", (lobby, table_id))
    await acts.forget(tx, *who)
    await next_players.forget(tx, *who)
    for table in ("totals", "scores", "members"):
        await tx.execute(f"DELETE FROM {table} WHERE guild_id = ? AND user_id = ?", who)
    season = await seasons.pass_title_on(tx, *who) if pass_title_on else None
    await tx.execute("DELETE FROM champions WHERE guild_id = ? AND user_id = ?", who)
    # Their id stays in `role_holders` until this job has taken the role back.
    if await tx.execute_fetchall(
        "SELECT 1 FROM role_holders WHERE guild_id = ? AND user_id = ?", who
    ):
        await jobs.schedule(tx, guild_id, seasons.MOVE_ROLE)
    return season


async def _forget_seat(
    tx: Transaction, guild_id: int, user_id: int, game_id: int, seat: int
) -> None:
    """A game that is still in play keeps what it needs to end as it would have ended."""
    in_play = await tx.execute_fetchall(
        "UPDATE seats SET user_id = NULL WHERE game_id = ?1 AND seat = ?2"
        " RETURNING (SELECT ended_at IS NULL FROM games WHERE id = ?1)",
        (game_id, seat),
    )
    if not any(row[0] for row in in_play):
        return
    [record] = (await totals.load(tx, guild_id, [user_id], [totals.ALL_TIME])).values()
    await tx.execute(
        "INSERT OR IGNORE INTO forgotten_seats VALUES (?, ?, ?, ?, ?, ?)",
        (game_id, seat, alias_of(user_id), *record.skill),
    )
    # In this transaction, because the game may end before `forget` reaches the other opponents.
    opponents = await tx.execute_fetchall(
        "SELECT user_id FROM seats WHERE game_id = ? AND user_id NOT NULL", (game_id,)
    )
    await rivals.replace_with_alias(tx, guild_id, user_id, [row[0] for row in opponents])
