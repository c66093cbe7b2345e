"""Which pairs of each word list a member has met, and which they miss.

A pair is saved with the turn that met it, so a board that is never finished counts too. A member
has at most one row for each pair of a list.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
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
from bot.store.database import Database, Transaction

# Deleting a player also deletes their pairs.
TABLES = {"pack_players": ("id", 1)}
HEADINGS = ("user_id", "pack", "pairs_met")

_ROWS_AT_ONCE = 100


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
    """A pair stays missed until it is taken in another round, with no miss in that round."""
    for (player_id,) in await tx.execute_fetchall(
        # The joins leave out a member who was forgotten, and a list that was removed, meanwhile.
        "INSERT INTO pack_players (guild_id, user_id, pack) SELECT guild_id, user_id, packs.name"
        " FROM seats JOIN members USING (user_id) JOIN packs USING (guild_id)"
        " WHERE game_id = ? AND seat = ? AND guild_id = ? AND packs.name = ?"
        " ON CONFLICT DO UPDATE SET pack = pack RETURNING id",
        (game_id, turn.seat, guild_id, turn.pack),
    ):
        await tx.execute(
            "INSERT INTO met_pairs VALUES (?1, ?2, ?3, ?4, iif(?4, ?5, NULL), iif(?4, ?6, NULL))"
            " ON CONFLICT DO UPDATE SET met_at = ?3,"
            " missed = ?4 OR (missed_game IS ?5 AND missed_round IS ?6),"
            " missed_game = iif(?4, ?5, missed_game), missed_round = iif(?4, ?6, missed_round)",
            (player_id, pair_key(turn.pair.sides), int(now), turn.pair.missed, game_id, turn.round),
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


async def delete_pairs(db: Database, guild_id: int, pack: str, keys: Sequence[int]) -> None:
    """Deletes the history of pairs that a list has lost, for one member at a time."""
    listed = json.dumps(keys)
    for player_id in await players(db, guild_id, pack) if keys else ():
        await db.write(
            "DELETE FROM met_pairs"
            " WHERE player_id = ? AND pair IN (SELECT value FROM json_each(?))",
            (player_id, listed),
        )


async def delete_for_removed_lists(db: Database, guild_id: int) -> None:
    while await db.write(
        "DELETE FROM pack_players WHERE id = (SELECT id FROM pack_players WHERE guild_id = ?1"
        " AND pack NOT IN (SELECT name FROM packs WHERE guild_id = ?1)) RETURNING 1",
        (guild_id,),
    ):
        pass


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
