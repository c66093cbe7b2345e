"""Ends a party, counts it once, and reads its result."""

import json
from collections import Counter

from bot.game.powers import Act, Power
from bot.game.seats import Person
from bot.game.word_pairs import pair_key
from bot.party.rules.facts import Ending, Opening, Result, Terms
from bot.party.rules.party import Party
from bot.party.rules.scoring import FEWEST_SCORERS, Score, Standing
from bot.party.store import schedules
from bot.standings.store import scores
from bot.standings.store.rankings import PARTY_WIN, Competition
from bot.store import acts, packs
from bot.store.database import Database, Transaction
from bot.store.paging import PAGE_SIZE, Paging, page_with

_MOST_MISSED_KEPT = 3


async def end(
    db: Database, opening: Opening, party: Party, ending: Ending, now: float, by: Person | None
) -> None:
    """`by` is whoever stopped it."""
    standings = party.final_standings(by.id if by else None)
    most = party.missed_words().most_common(_MOST_MISSED_KEPT)
    listed = await packs.current_pairs(db, opening.guild_id, opening.terms.pack) if most else {}
    missed = [(*listed.get(pair_key(pair), pair), count) for pair, count in most]
    async with db.transaction() as tx:
        if not await tx.execute_fetchall(
            "UPDATE parties SET ending = ?, ended_at = ?, missed_words = ?"
            " WHERE id = ? AND ending IS NULL RETURNING 1",
            (ending, now, json.dumps(missed), opening.id),
        ):
            return
        await tx.executemany(
            "UPDATE party_players SET place = ?, points = ?, millis = ?"
            " WHERE party_id = ? AND number = ?",
            [(each.place, *each.score, opening.id, each.number) for each in standings],
        )
        if by:
            subject = acts.Subject(opening.guild_id, "party", opening.id)
            await acts.record(tx, subject, Act(Power.STOP_PARTY, by))
        if sum(each.score.points > 0 for each in standings) >= FEWEST_SCORERS:
            await _count(tx, opening, now, 0 if ending is Ending.CHANNEL_LOST else PARTY_WIN)
        if standings:
            await schedules.resume(tx, opening.guild_id)
        elif opening.starter is None and ending is Ending.UNANSWERED:
            paused = await schedules.note_unplayed(tx, opening.guild_id)
            await tx.execute(
                "UPDATE parties SET paused_schedule = ? WHERE id = ?", (paused, opening.id)
            )


async def load(db: Database, guild_id: int, party_id: int) -> Result | None:
    """None unless the server has such a party, and it has ended."""
    for *terms, ending, ended_at, counted, paused, players, missed in await db.report(
        "SELECT pack, rounds, seconds, ending, ended_at, month NOT NULL, paused_schedule,"
        " (SELECT count(*) FROM party_players WHERE party_id = id), missed_words"
        " FROM parties WHERE id = ? AND guild_id = ? AND ending NOT NULL",
        (party_id, guild_id),
    ):
        words = Counter({(front, back): count for front, back, count in json.loads(missed)})
        done = await acts.load(db.report, acts.Subject(guild_id, "party", party_id))
        facts = ended_at, bool(counted), bool(paused), players, words, done
        return Result(party_id, guild_id, Terms(*terms), Ending(ending), *facts)
    return None


async def standings(db: Database, result: Result, paging: Paging | None = None) -> list[Standing]:
    """One page of them, by default the first."""
    rows = await db.report(
        "SELECT place, p.user_id, coalesce(name, ''), coalesce(username, ''), points, millis,"
        " number FROM (SELECT * FROM party_players WHERE party_id = ?"
        " ORDER BY place, number LIMIT ? OFFSET ?) p"
        " LEFT JOIN members m ON m.guild_id = ? AND m.user_id = p.user_id ORDER BY place, number",
        (result.id, PAGE_SIZE, paging.skipped if paging else 0, result.guild_id),
    )
    return [Standing(row[0], Person(*row[1:4]), Score(*row[4:6]), row[6]) for row in rows]


async def page_of(db: Database, result: Result, user_id: int) -> int:
    """The number of the page that a player is on, or 1."""
    [(above,)] = await db.report(
        "SELECT count(*) FROM party_players own JOIN party_players other USING (party_id)"
        " WHERE party_id = ? AND own.user_id = ?"
        " AND (other.place, other.number) < (own.place, own.number)",
        (result.id, user_id),
    )
    return page_with(above)


async def _count(tx: Transaction, opening: Opening, now: float, for_winning: int) -> None:
    earned = await tx.execute_fetchall(
        "SELECT user_id, points + (place = 1) * ? FROM party_players"
        " WHERE party_id = ? AND user_id NOT NULL",
        (for_winning, opening.id),
    )
    periods = await scores.add(tx, opening.guild_id, Competition.PARTY, dict(earned), now)
    await tx.execute(
        "UPDATE parties SET month = ?, season = ? WHERE id = ?", (*periods, opening.id)
    )
