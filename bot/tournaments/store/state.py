"""Loads a tournament, and saves each change to it as a whole."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from bot.game.refusal import Refused, UnknownMessage
from bot.game.seats import Person
from bot.store import acts, codec, members
from bot.store.database import Database, Fetch, Transaction
from bot.store.tables import TableKey
from bot.tournaments.rules.scoring import Result
from bot.tournaments.rules.state import (
    RULES_VERSION,
    Entrant,
    Finish,
    Format,
    RoundTable,
    Status,
    Tournament,
)
from bot.tournaments.store.results import take_scores_back

Change = Callable[[Tournament], Tournament]


class Deleted(UnknownMessage):
    """The tournament is not in the database, for example after a restore from a backup."""


async def add(
    db: Database, guild_id: int, channel_id: int, organiser_id: int, format: Format, now: float
) -> Tournament:
    """Opens a sign-up. Refuses if the server has a tournament that is not over."""
    rounds, seats, minutes, preset, options = format
    rows = await db.write(
        "INSERT INTO tournaments (guild_id, channel_id, organiser_id, rounds, last_round, seats,"
        " minutes, preset, options, opened_at, rules_version)"
        " VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO NOTHING RETURNING id",
        (
            *(guild_id, channel_id, organiser_id, rounds, seats, minutes, preset),
            *(codec.dump_options(options), now, RULES_VERSION),
        ),
    )
    if not rows:
        raise Refused("tournament.one_at_a_time")
    return Tournament(rows[0][0], guild_id, channel_id, organiser_id, format, now, rounds)


async def not_closed(db: Database) -> list[tuple[int, int]]:
    """The id and the server of each tournament that has something left to do."""
    return await db.read("SELECT id, guild_id FROM tournaments WHERE NOT closed ORDER BY id")


async def load(db: Database, tournament_id: int) -> Tournament:
    return await _load(db.report, tournament_id)


async def update(db: Database, tournament_id: int, change: Change) -> Tournament:
    """Loads, changes and saves in one transaction, so that no table is scored in between."""
    async with db.transaction() as tx:
        before = await _load(tx.execute_fetchall, tournament_id)
        after = change(before)
        await _save_entrants(tx, before, after)
        for act in after.acts[len(before.acts) :]:
            await acts.record(tx, acts.Subject(after.guild_id, "tournament", after.id), act)
        await _save_tables(tx, before, after)
        await _save_threads(tx, before, after)
        await _save_stage(tx, before, after)
    return after


async def attach_game(
    tx: Transaction, key: TableKey, *, tournament_id: int, table: RoundTable
) -> None:
    """Call it in the transaction that deals. Refuses if the table is not waiting in that thread."""
    if not await tx.execute_fetchall(
        "UPDATE tournament_tables SET game_id = ? WHERE tournament_id = ? AND round = ?"
        " AND number = ? AND thread_id = ? AND game_id IS NULL RETURNING 1",
        (key.id, tournament_id, table.round, table.number, key.channel_id),
    ):
        raise Refused("stale")


async def close(db: Database, tournament_id: int) -> None:
    """Deletes all that the results do not need."""
    async with db.transaction() as tx:
        for statement in (
            "UPDATE tournaments SET closed = 1, organiser_id = NULL WHERE id = ?1",
            "DELETE FROM tournament_players WHERE tournament_id = ?1"
            " AND player NOT IN (SELECT player FROM tournament_seats WHERE tournament_id = ?1)",
            "UPDATE tournament_players SET user_id = NULL WHERE tournament_id = ?1 AND user_id < 0",
            "UPDATE tournament_tables SET thread_id = NULL WHERE tournament_id = ?1",
            "DELETE FROM tournament_threads WHERE tournament_id = ?1",
        ):
            await tx.execute(statement, (tournament_id,))


async def _load(fetch: Fetch, tournament_id: int) -> Tournament:
    key = (tournament_id,)
    found = await fetch(
        "SELECT guild_id, channel_id, organiser_id, opened_at, last_round, round, finish,"
        " rounds, seats, minutes, preset, options, begun, rules_version"
        " FROM tournaments WHERE id = ?",
        key,
    )
    if not found:
        raise Deleted
    [(guild_id, channel_id, organiser_id, opened_at, last_round, number, finish, *rest)] = found
    rounds, seats, minutes, preset, options, begun, rules_version = rest
    # Players are read last, so that every player in a seat is among those read.
    seat_rows = await fetch(
        "SELECT round, number, thread_id, game_id, player, score, absent"
        " FROM tournament_tables JOIN tournament_seats USING (tournament_id, round, number)"
        " WHERE tournament_id = ? ORDER BY round, number, seat",
        key,
    )
    player_rows = await fetch(
        "SELECT player, iif(p.user_id > 0, p.user_id, NULL), coalesce(name, ''),"
        " coalesce(username, ''), status, joined_in"
        " FROM tournament_players p LEFT JOIN members m ON m.guild_id = ? AND m.user_id = p.user_id"
        " WHERE tournament_id = ? ORDER BY player",
        (guild_id, tournament_id),
    )
    aliases = await fetch(
        "SELECT user_id FROM tournament_players WHERE tournament_id = ? AND user_id < 0", key
    )
    threads = await fetch(
        "SELECT number, thread_id FROM tournament_threads WHERE tournament_id = ?", key
    )
    return Tournament(
        id=tournament_id,
        guild_id=guild_id,
        channel_id=channel_id,
        organiser_id=organiser_id,
        format=Format(rounds, seats, minutes, preset, codec.load_options(options)),
        opened_at=opened_at,
        last_round=last_round,
        begun=bool(begun),
        round=number,
        finish=finish and Finish(finish),
        entrants={
            player: Entrant(Person(user_id, name, username), Status(status), joined_in)
            for player, user_id, name, username, status, joined_in in player_rows
        },
        tables=tuple(_table(list(rows)) for _, rows in groupby(seat_rows, lambda row: row[:2])),
        threads=dict(threads),
        removed_aliases=frozenset(alias for (alias,) in aliases),
        acts=await acts.load(fetch, acts.Subject(guild_id, "tournament", tournament_id)),
        rules_version=rules_version,
    )


def _table(rows: list[Any]) -> RoundTable:
    round_number, number, thread_id, game_id = rows[0][:4]
    seats = [row[4:] for row in rows]
    players = tuple(player for player, *_ in seats)
    results = {p: Result(score, bool(absent)) for p, score, absent in seats if score is not None}
    return RoundTable(round_number, number, players, results, thread_id, game_id)


async def _save_entrants(tx: Transaction, before: Tournament, after: Tournament) -> None:
    for player, entrant in after.entrants.items():
        if entrant == before.entrants.get(player):
            continue
        await tx.execute(
            "INSERT OR REPLACE INTO tournament_players VALUES (?, ?, ?, ?, ?, NULL)",
            (after.id, player, entrant.person.id, entrant.status, entrant.joined_in),
        )
        await members.save(tx, after.guild_id, [entrant.person])
        if entrant.status is Status.RESIGNED:
            await take_scores_back(tx, after, player)


async def _save_tables(tx: Transaction, before: Tournament, after: Tournament) -> None:
    """Scores are not saved here. See `bot.tournaments.store.results`."""
    old, new = (
        {(each.id, table.round, table.number): table for table in each.tables}
        for each in (before, after)
    )
    if dropped := old.keys() - new.keys():
        await tx.executemany(
            "DELETE FROM tournament_tables WHERE tournament_id = ? AND round = ? AND number = ?",
            dropped,
        )
    if changed := {key: table for key, table in new.items() if table != old.get(key)}:
        await tx.executemany(
            "INSERT INTO tournament_tables VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT DO UPDATE SET thread_id = ?4, game_id = ?5",
            [(*key, t.thread_id, t.game_id) for key, t in changed.items()],
        )
    if added := new.keys() - old.keys():
        await tx.executemany(
            "INSERT INTO tournament_seats VALUES (?, ?, ?, ?, ?, NULL, 0)",
            [(*key, seat, player) for key in added for seat, player in enumerate(new[key].players)],
        )


async def _save_threads(tx: Transaction, before: Tournament, after: Tournament) -> None:
    if after.threads != before.threads:
        await tx.execute("DELETE FROM tournament_threads WHERE tournament_id = ?", (after.id,))
        await tx.executemany(
            "INSERT INTO tournament_threads VALUES (?, ?, ?)",
            [(after.id, *thread) for thread in after.threads.items()],
        )


async def _save_stage(tx: Transaction, before: Tournament, after: Tournament) -> None:
    stage = (after.begun, after.round, after.last_round, after.finish)
    if stage == (before.begun, before.round, before.last_round, before.finish):
        return
    await tx.execute(
        "UPDATE tournaments SET begun = ?, round = ?, last_round = ?, finish = ? WHERE id = ?",
        (*stage, after.id),
    )
    if after.podium:
        await tx.executemany(
            "UPDATE tournament_players SET place = ? WHERE tournament_id = ? AND player = ?",
            [(each.place, after.id, each.player) for each in after.standings],
        )
