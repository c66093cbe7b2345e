"""Saves a party while it is played, and loads it after a restart."""

import json
from collections.abc import AsyncIterator, Callable, Mapping
from typing import NamedTuple, cast

from bot.game.actions import Deal
from bot.game.seats import Person
from bot.party.rules.facts import Opening, Terms
from bot.party.rules.party import Party
from bot.party.rules.scoring import Player, Score
from bot.party.rules.script import Script, Step
from bot.party.rules.view import Phase
from bot.store import codec, members, pair_history
from bot.store.database import Database, Transaction


class Saved(NamedTuple):
    opening: Opening
    party: Party
    at: float
    ended: bool = False  # and its result has not been shown


async def add(tx: Transaction, opening: Opening, script: Script, now: float) -> Saved:
    guild_id, channel_id, starter, starts_at, terms, *_ = opening
    [(party_id,)] = await tx.execute_fetchall(
        "INSERT INTO parties (guild_id, pack, rounds, seconds, starts_at)"
        " VALUES (?, ?, ?, ?, ?) RETURNING id",
        (guild_id, *terms, starts_at),
    )
    written = json.dumps([[*map(codec.dump_action, script.deals)], script.steps])
    await tx.execute(
        "INSERT INTO live_parties (party_id, channel_id, starter_user_id, scheduled, saved_at,"
        " script) VALUES (?, ?, ?, ?, ?, ?)",
        (party_id, channel_id, starter and starter.id, starter is None, now, written),
    )
    await members.save(tx, guild_id, [starter] if starter else [])
    return Saved(opening._replace(id=party_id), Party(script), now)


async def save(db: Database, opening: Opening, party: Party, now: float) -> Party:
    """Saves a new step, with the answers that led to it.

    Returns the party without the names of those who have been forgotten, also by another process.
    """
    misses = json.dumps([*party.misses.items()])
    async with db.transaction() as tx:
        await tx.execute(
            "UPDATE live_parties SET saved_at = ?, position = ?, unanswered = ?, misses = ?"
            " WHERE party_id = ?",
            (now, party.position, party.unanswered, misses, opening.id),
        )
        forgotten = await tx.execute_fetchall(
            "SELECT number FROM party_players INDEXED BY party_players_by_user"
            " WHERE user_id IS NULL AND party_id = ?",
            (opening.id,),
        )
        if forgotten:
            party = party.forgetting({number for (number,) in forgotten})
        if party.room and party.room.answered:
            await _save_answers(tx, opening, party, now)
    return party


async def close(db: Database, party_id: int) -> None:
    await db.write("DELETE FROM live_parties WHERE party_id = ?", (party_id,))


async def load_all(db: Database, serves: Callable[[int], bool]) -> AsyncIterator[Saved]:
    for row in await db.report(
        "SELECT parties.guild_id, id, channel_id, starts_at, pack, rounds, seconds, scheduled,"
        " user_id, coalesce(name, ''), saved_at, ending, position, unanswered, misses, script,"
        " starter_user_id"
        " FROM live_parties CROSS JOIN parties ON id = party_id"
        " LEFT JOIN members ON members.guild_id = parties.guild_id AND user_id = starter_user_id"
    ):
        guild_id, party_id, channel_id, starts_at, *terms, scheduled, starter_id, name = row[:10]
        saved_at, ending, position, unanswered, misses, script, key = row[10:]
        if serves(guild_id):
            starter = None if scheduled else Person(starter_id, name)
            opening = Opening(
                guild_id, channel_id, starter, starts_at, Terms(*terms), party_id, key
            )
            players = await _load_players(db, opening)
            party = Party(_script(script), position, players, unanswered, dict(json.loads(misses)))
            yield Saved(opening, party, saved_at, ending is not None)


async def _save_answers(tx: Transaction, opening: Opening, party: Party, now: float) -> None:
    question, guild_id = party.question, opening.guild_id
    players = {key: each for key, each in party.players.items() if each.last_question == question}
    await members.save(tx, guild_id, [p.person for p in players.values() if p.answered == 1])
    await tx.executemany(
        "INSERT INTO party_players (party_id, number, user_id, rounds, answered, found, run,"
        " last_question) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE"
        " SET rounds = ?4, answered = ?5, found = ?6, run = ?7, last_question = ?8",
        [
            (opening.id, each.number, user_id, json.dumps(each.rounds), *each[3:])
            for user_id, each in players.items()
        ],
    )
    if sides := party.word_pair(party.step):
        missed = {user_id: not each.run for user_id, each in players.items() if user_id > 0}
        # A negative number keeps a party apart from the game that has the same id.
        round_ = -opening.id, party.step.round
        await pair_history.record_answers(
            tx, guild_id, opening.terms.pack, sides, missed, round_, now
        )


async def _load_players(db: Database, opening: Opening) -> Mapping[int, Player]:
    rows = await db.report(
        "SELECT number, p.user_id, coalesce(name, ''), coalesce(username, ''), rounds,"
        " answered, found, run, last_question FROM party_players p"
        " LEFT JOIN members m ON m.guild_id = ? AND m.user_id = p.user_id WHERE party_id = ?",
        (opening.guild_id, opening.id),
    )
    return {
        user_id or -number: Player(
            number,
            Person(user_id, name, username),
            tuple(Score(*each) for each in json.loads(rounds)),
            *counts,
        )
        for number, user_id, name, username, rounds, *counts in rows
    }


def _script(written: str) -> Script:
    deals, steps = json.loads(written)
    return Script(
        [cast("Deal", codec.load_action(deal)) for deal in deals],
        [Step(Phase(phase), *rest) for phase, *rest in steps],
    )
