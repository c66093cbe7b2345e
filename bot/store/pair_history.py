"""Which pairs of each word list a member has met, and which they miss.

A pair is saved with the turn that met it, so a board that is never finished counts too. A member
has at most one row for each pair of a list.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.game.state import Game
from bot.game.word_pairs import (
    FEWEST_PLAYERS_COUNTED,
    History,
    Met,
    PlayedPair,
    met_in_turn,
    pair_key,
)
from bot.store import jobs
from bot.store.database import Database, Transaction

# Deleting a player also deletes their pairs.
TABLES = {"pack_players": ("id", 1)}
HEADINGS = ("user_id", "pack", "pairs_met")

TIDY = "tidy_pair_history"  # the job that calls `tidy`

_ROWS_AT_ONCE = 100
_MOST_FORMER_PAIRS = 10_000  # of one list, which is two changes to all of the longest

# A pair stays missed until it is taken in another round, with no miss in that round. One that was
# corrected after the deal counts as the corrected pair, and one that was dropped does not count.
# The parameters are the server, member, list, pair, time, whether it was missed, game and round.
_MEET = (
    "INSERT INTO met_pairs"
    " SELECT id, coalesce(new, ?4), ?5, ?6, iif(?6, ?7, NULL), iif(?6, ?8, NULL) FROM pack_players"
    " LEFT JOIN former_pairs AS f ON (f.guild_id, f.pack, old) = (?1, ?3, ?4)"
    " WHERE (pack_players.guild_id, user_id, pack_players.pack) = (?1, ?2, ?3)"
    " AND (old IS NULL OR new NOT NULL)"
    " ON CONFLICT DO UPDATE SET met_at = ?5,"
    " missed = ?6 OR (missed_game IS ?7 AND missed_round IS ?8),"
    " missed_game = iif(?6, ?7, missed_game), missed_round = iif(?6, ?8, missed_round)"
)


class Turn(NamedTuple):
    """A turn that took or missed a pair of a word list."""

    pack: str
    round: int
    seat: int
    pair: PlayedPair


def turn_of(before: Game, after: Game) -> Turn | None:
    """What the action from `before` to `after` adds to a member's history, if anything."""
    if len(after.turned) < 2 or before.mover is None or not before.seats[before.mover].user_id:
        return None
    index_in_deal = after.drawn.index if after.deal.in_order else int
    first, second = map(index_in_deal, after.turned)
    seen = range(len(before.drawn)) if after.deal.in_order else before.seen
    pair = met_in_turn(after.deal.cards, first, second, seen)
    return pair and Turn(str(after.options.pack), after.round, before.mover, pair)


async def record(tx: Transaction, game_id: int, guild_id: int, turn: Turn, now: float) -> None:
    for (user_id,) in await tx.execute_fetchall(
        # The joins leave out a member who was forgotten, and a list that was removed, meanwhile.
        "INSERT INTO pack_players (guild_id, user_id, pack) SELECT guild_id, user_id, packs.name"
        " FROM seats JOIN members USING (user_id) JOIN packs USING (guild_id)"
        " WHERE game_id = ? AND seat = ? AND guild_id = ? AND packs.name = ?"
        " ON CONFLICT DO UPDATE SET pack = pack RETURNING user_id",
        (game_id, turn.seat, guild_id, turn.pack),
    ):
        met = (pair_key(turn.pair.sides), int(now), turn.pair.missed, game_id, turn.round)
        await tx.execute(_MEET, (guild_id, user_id, turn.pack, *met))


async def record_answers(
    tx: Transaction,
    guild_id: int,
    pack: str,
    sides: tuple[str, str],
    missed: Mapping[int, bool],
    game_and_round: tuple[int, int],
    now: float,
) -> None:
    """As `record`, for many members who met one pair. `missed` is by their user id."""
    await tx.executemany(
        "INSERT OR IGNORE INTO pack_players (guild_id, user_id, pack)"
        " SELECT guild_id, user_id, packs.name FROM members JOIN packs USING (guild_id)"
        " WHERE guild_id = ? AND user_id = ? AND packs.name = ?",
        [(guild_id, user_id, pack) for user_id in missed],
    )
    met = (pack, pair_key(sides), int(now))
    await tx.executemany(
        _MEET,
        [(guild_id, user_id, *met, miss, *game_and_round) for user_id, miss in missed.items()],
    )


async def load(db: Database, guild_id: int, user_id: int, pack: str) -> History:
    rows = await db.report(
        "SELECT pair, met_at, missed FROM pack_players JOIN met_pairs ON player_id = id"
        " WHERE guild_id = ? AND user_id = ? AND pack = ?",
        (guild_id, user_id, pack),
    )
    return await asyncio.to_thread(lambda: {pair: Met(at, bool(miss)) for pair, at, miss in rows})


async def players(db: Database, guild_id: int, pack: str) -> list[int]:
    """An id for each member who has played a list. It is not their user id."""
    rows = await db.report(
        "SELECT id FROM pack_players WHERE guild_id = ? AND pack = ?", (guild_id, pack)
    )
    return [player_id for (player_id,) in rows]


async def who_met_all(db: Database, guild_id: int, pack: str, pairs: int) -> tuple[int, int]:
    """How many members have met all of a list's `pairs`, and how many have played it."""
    [(complete, played)] = await db.report(
        "SELECT total((SELECT count(*) FROM met_pairs WHERE player_id = id) >= ?), count(*)"
        " FROM pack_players WHERE guild_id = ? AND pack = ?",
        (pairs, guild_id, pack),
    )
    return int(complete), played


async def missed_by(db: Database, guild_id: int, pack: str) -> dict[int, int] | None:
    """How many members have ever missed each pair. It is None until enough have played."""
    if len(await players(db, guild_id, pack)) < FEWEST_PLAYERS_COUNTED:
        return None
    rows = await db.report(
        "SELECT pair, count(*) FROM pack_players JOIN met_pairs ON player_id = id"
        " WHERE guild_id = ? AND pack = ? AND missed_game NOT NULL GROUP BY pair",
        (guild_id, pack),
    )
    return dict(rows)


async def note_former(
    tx: Transaction, guild_id: int, pack: str, former: Mapping[int, int | None], kept: Sequence[int]
) -> None:
    """Notes a change to a list, and schedules `tidy`. Pairs are given by their `pair_key`.

    `former` has each pair that went, with its correction or None. `kept` is the whole new list.
    """
    of_list, which = "guild_id = ?1 AND pack = ?2", (guild_id, pack)
    await tx.execute(
        f"DELETE FROM former_pairs WHERE {of_list} AND old IN (SELECT value FROM json_each(?3))",
        (*which, json.dumps(kept)),
    )
    if not former:
        return
    await tx.executemany(
        "INSERT OR REPLACE INTO former_pairs VALUES (?, ?, ?, ?)",
        [(*which, *keys) for keys in former.items()],
    )
    await tx.execute(  # for a pair that is changed a second time
        "UPDATE former_pairs AS first SET new = second.new"
        f" FROM (SELECT old, new FROM former_pairs WHERE {of_list}) AS second"
        f" WHERE {of_list} AND first.new = second.old",
        which,
    )
    await tx.execute(
        f"DELETE FROM former_pairs WHERE rowid IN (SELECT rowid FROM former_pairs WHERE {of_list}"
        f" ORDER BY rowid DESC LIMIT -1 OFFSET {_MOST_FORMER_PAIRS})",
        which,
    )
    await jobs.schedule(tx, guild_id, TIDY, pack)


async def corrected_keys(db: Database, guild_id: int, pack: str) -> list[tuple[int, int]]:
    return await db.report(
        "SELECT old, new FROM former_pairs WHERE guild_id = ? AND pack = ? AND new NOT NULL",
        (guild_id, pack),
    )


async def tidy(db: Database, guild_id: int, pack: str) -> None:
    """Makes the history follow a list that was changed or removed, for one member at a time."""
    former = "SELECT old, new FROM former_pairs WHERE guild_id = ?2 AND pack = ?3"
    for player_id in await players(db, guild_id, pack):
        async with db.transaction() as tx:
            for statement in (
                "DELETE FROM pack_players WHERE id = ?1"
                " AND NOT EXISTS (SELECT 1 FROM packs WHERE guild_id = ?2 AND name = ?3)",
                f"UPDATE OR IGNORE met_pairs SET pair = new FROM ({former})"
                " WHERE player_id = ?1 AND pair = old AND new NOT NULL",
                f"DELETE FROM met_pairs WHERE player_id = ?1"
                f" AND pair IN (SELECT old FROM ({former}))",
            ):
                await tx.execute(statement, (player_id, guild_id, pack))


async def forget(db: Database, guild_id: int, user_id: int) -> None:
    while await db.write(
        "DELETE FROM pack_players WHERE id ="
        " (SELECT id FROM pack_players WHERE guild_id = ? AND user_id = ?) RETURNING 1",
        (guild_id, user_id),
    ):
        pass


async def export_rows(db: Database, guild_id: int) -> AsyncIterator[Sequence[Sequence[Any]]]:
    """How many pairs of each list a member has met. What they miss is for them alone to see."""
    after = (0, "")
    while rows := await db.report(
        "SELECT name, user_id, pack, (SELECT count(*) FROM met_pairs WHERE player_id = id)"
        " FROM pack_players JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND (user_id, pack) > (?, ?)"
        f" ORDER BY user_id, pack LIMIT {_ROWS_AT_ONCE}",
        (guild_id, *after),
    ):
        yield rows
        after = rows[-1][1:3]
