"""Each member's one attempt at a race, and what the end of its board records."""

from collections.abc import Mapping

from bot.game.refusal import Refused
from bot.game.seats import alias_of
from bot.game.state import Game
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import MOST_MARKS, RaceKind, daily_points
from bot.races.rules.streak import seconds_offline
from bot.races.store import deals, outages, streaks, transcripts
from bot.races.store.records import Attempt, Race, Status
from bot.races.store.standings import ATTEMPT_COLUMNS, ATTEMPTS, attempt_from_row
from bot.standings.store import scores
from bot.standings.store.rankings import Competition
from bot.store.database import Database, Transaction

# Someone who was forgotten cannot go on.
IN_PLAY = "finished_at IS NULL AND transcript IS NULL AND user_id > 0"

# Live tables wait while a transaction runs, so each one deletes only this many boards.
_BOARDS_AT_ONCE = 10


class NotAdded(Exception):
    """The member already has an attempt, or the race has ended."""


async def add(tx: Transaction, attempt_id: int, race: Race, user_id: int, now: float) -> None:
    if not await tx.execute_fetchall(
        "INSERT INTO attempts (id, race_id, guild_id, user_id, started_at, status)"
        " SELECT ?, id, guild_id, ?, ?, ? FROM races WHERE id = ? AND NOT ended"
        " ON CONFLICT DO NOTHING RETURNING 1",
        (attempt_id, user_id, now, Status.WATCHING if race.seconds else Status.PLAYER, race.id),
    ):
        raise NotAdded


async def find(db: Database, race: Race, user_id: int) -> Attempt | None:
    """Until the race ends, this also finds the attempt of a member who has been forgotten."""
    rows = await db.read(
        f"SELECT {ATTEMPT_COLUMNS} FROM {ATTEMPTS}"
        " WHERE guild_id = ?1 AND user_id IN (?2, ?3) AND race_id = ?4"
        # Several accounts have the same alias. One with an older attempt is not the forgotten one.
        " AND (user_id = ?2 OR NOT EXISTS (SELECT 1 FROM attempts AS own"
        " WHERE own.guild_id = ?1 AND own.user_id = ?2 AND own.id < attempts.id))"
        " ORDER BY user_id DESC",
        (race.guild_id, user_id, alias_of(user_id), race.id),
    )
    return attempt_from_row(rows[0]) if rows else None


async def unfinished(db: Database, race: Race) -> list[int]:
    rows = await db.report(
        "SELECT id FROM attempts WHERE race_id = ? AND finished_at IS NULL AND transcript IS NULL",
        (race.id,),
    )
    return [attempt_id for (attempt_id,) in rows]


async def note_cut_short(tx: Transaction, race: Race, fewest_turns: int) -> None:
    """`fewest_turns` is the best that any open board could still have scored."""
    await tx.execute(
        "UPDATE races SET cut_short = 1 WHERE id = ?1"
        " AND NOT EXISTS (SELECT 1 FROM attempts WHERE race_id = ?1 AND turns < ?2)",
        (race.id, fewest_turns),
    )


async def duel_is_done(tx: Transaction, duel: Race) -> bool:
    """Whether neither player can turn another card."""
    [(done,)] = await tx.execute_fetchall(
        f"SELECT count(*) = 2 FROM attempts WHERE race_id = ? AND NOT ({IN_PLAY})", (duel.id,)
    )
    return bool(done)


async def pairs_taken(db: Database, race: Race) -> dict[int, int]:
    """By each player's attempt, as last saved."""
    rows = await db.read("SELECT id, pairs FROM attempts WHERE race_id = ? AND status", (race.id,))
    return dict(rows)


async def save_pairs(tx: Transaction, pairs: Mapping[int, int]) -> None:
    """Saves how many pairs each of these attempts has taken."""
    await tx.executemany(
        "UPDATE attempts SET pairs = ?2 WHERE id = ?1 AND pairs < ?2", list(pairs.items())
    )


async def set_shared(db: Database, attempt: Attempt, shared: bool) -> bool:
    """Returns whether this changed anything."""
    changed = await db.write(
        "UPDATE attempts SET shared = ?2 WHERE id = ?1 AND shared != ?2 RETURNING 1",
        (attempt.id, shared),
    )
    return bool(changed)


async def record(
    tx: Transaction, game_id: int, guild_id: int, before: Game, after: Game, now: float
) -> None:
    """The `Recorder` of a private board. It adds nothing to points, wins or ratings."""
    if after.ending is None:  # it is the first card
        await _begin(tx, game_id, now)
        return
    [(user_id, started_at, began_at, *race_row)] = await tx.execute_fetchall(
        f"SELECT user_id, attempts.started_at, began_at, {deals.COLUMNS}"
        " FROM attempts JOIN races ON races.id = race_id WHERE attempts.id = ?",
        (game_id,),
    )
    race, finished = deals.from_row(race_row), not after.lying
    if race.ended and finished:
        raise Refused("race_over")
    marks, streak = await _save_transcript(tx, game_id), None
    if finished and race.day and user_id and user_id > 0:  # not someone who was forgotten
        streak = await streaks.after_finishing(tx, guild_id, user_id, race.day, started_at)
        earned = {user_id: daily_points(len(marks), race.par)}
        # A board that is finished after midnight counts in the month in which it was begun.
        month, season = await scores.add(tx, guild_id, Competition.DAILY, earned, started_at)
        await tx.execute(
            "UPDATE attempts SET month = ?, season = ? WHERE id = ?", (month, season, game_id)
        )
    if finished:
        seconds = await _seconds_online(tx, race, began_at, now) if race.minutes else None
        await tx.execute(
            "UPDATE attempts SET finished_at = ?, turns = ?, marks = ?, streak = ?, seconds = ?"
            " WHERE id = ?",
            (now, len(marks), "".join(marks[:MOST_MARKS]), streak, seconds, game_id),
        )
    if race.kind is RaceKind.PRACTICE:
        await deals.end(tx, race)
        await delete_board(tx, game_id)
    elif race.duel and await duel_is_done(tx, race):
        await deals.end(tx, race)


async def delete_boards(db: Database, race: Race) -> None:
    """Deletes the tables and games of a race that has ended. Its results stay."""
    rows = await db.report(
        "SELECT id FROM attempts CROSS JOIN games USING (id) WHERE race_id = ?", (race.id,)
    )
    for start in range(0, len(rows), _BOARDS_AT_ONCE):
        async with db.transaction() as tx:
            for (attempt_id,) in rows[start : start + _BOARDS_AT_ONCE]:
                await delete_board(tx, attempt_id)


async def delete_board(tx: Transaction, attempt_id: int) -> None:
    """Its moves stay, as the attempt's transcript."""
    if await tx.execute_fetchall(
        "SELECT 1 FROM attempts CROSS JOIN games USING (id) WHERE id = ? AND transcript IS NULL",
        (attempt_id,),
    ):
        await _save_transcript(tx, attempt_id)
    await tx.execute("DELETE FROM tables WHERE id = ?", (attempt_id,))
    await tx.execute("DELETE FROM games WHERE id = ?", (attempt_id,))


async def _begin(tx: Transaction, attempt_id: int, now: float) -> None:
    """The opponent's first card accepts a duel, which makes its starter a player too."""
    await tx.execute("UPDATE attempts SET began_at = ? WHERE id = ?", (now, attempt_id))
    for race_id, accepts in await tx.execute_fetchall(
        "SELECT race_id, user_id IS opponent_id FROM attempts JOIN live_races USING (race_id)"
        " JOIN races ON races.id = race_id WHERE attempts.id = ? AND NOT ended",
        (attempt_id,),
    ):
        column, key = ("race_id", race_id) if accepts else ("id", attempt_id)
        await tx.execute(f"UPDATE attempts SET status = ? WHERE {column} = ?", (Status.PLAYER, key))


async def _seconds_online(tx: Transaction, race: Race, began_at: float | None, now: float) -> float:
    """An earlier version did not save `began_at`."""
    since = began_at or race.started_at
    offline = await tx.execute_fetchall(outages.OF_A_SERVER, (race.guild_id, since))
    return now - since - seconds_offline(outages.as_outages(offline), since, now)


async def _save_transcript(tx: Transaction, attempt_id: int) -> tuple[Mark, ...]:
    """Returns the mark of each turn."""
    transcript = await transcripts.of_board(tx, attempt_id)
    marks = transcript.marks()
    await tx.execute(
        "UPDATE attempts SET pairs = ?, transcript = iif(user_id > 0, ?, NULL) WHERE id = ?",
        (marks.count(Mark.PAIR), transcripts.encoded(transcript), attempt_id),
    )
    return marks
