"""Each member's one attempt at a race, and what the end of its board records."""

from collections.abc import Mapping

from bot.game.refusal import Refused
from bot.game.seats import alias_of
from bot.game.state import Game
from bot.races.rules.equal_luck import Mark
from bot.races.rules.racing import MOST_MARKS, RaceKind, daily_points
from bot.races.store import deals, streaks, transcripts
from bot.races.store.records import Attempt, Race
from bot.races.store.standings import ATTEMPT_COLUMNS, ATTEMPTS, attempt_from_row
from bot.standings.store import scores
from bot.standings.store.rankings import Competition
from bot.store.database import Database, Transaction

# Someone who was forgotten cannot go on.
_IN_PLAY = "finished_at IS NULL AND transcript IS NULL AND user_id > 0"

# Live tables wait while a transaction runs, so each one deletes only this many boards.
_BOARDS_AT_ONCE = 10


class NotAdded(Exception):
    """The member already has an attempt, or the race has ended."""


async def add(tx: Transaction, attempt_id: int, race: Race, user_id: int, now: float) -> None:
    if not await tx.execute_fetchall(
        "INSERT INTO attempts (id, race_id, guild_id, user_id, started_at)"
        " SELECT ?, id, guild_id, ?, ? FROM races WHERE id = ? AND NOT ended"
        " ON CONFLICT DO NOTHING RETURNING 1",
        (attempt_id, user_id, now, race.id),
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


async def require_nobody_waiting(tx: Transaction, race: Race, ender_id: int) -> None:
    """Refuses if ending a race now would take someone's chance away.

    Its starter gets a board without asking, so that is not waited for until a card is turned.
    But only they can give up their side of a duel that was accepted.
    """
    boards = await tx.execute_fetchall(
        f"SELECT user_id IS starter_id, {_IN_PLAY}, starter_id, opponent_id,"
        " EXISTS (SELECT 1 FROM actions WHERE game_id = id AND step > 1)"
        " FROM attempts JOIN live_races USING (race_id) WHERE race_id = ?",
        (race.id,),
    )
    playing, accepted = 0, race.duel and len(list(boards)) > 1
    for is_starters, in_play, starter_id, opponent_id, touched in boards:
        by_starter = ender_id == starter_id
        if is_starters and by_starter and touched and opponent_id and not accepted:
            raise Refused("duel_not_answered")  # they may have seen that they would lose
        playing += bool(in_play and (touched or not is_starters or (accepted and not by_starter)))
    if playing:
        raise Refused("still_racing", count=playing)


async def note_cut_short(tx: Transaction, race: Race, fewest_turns: int) -> None:
    """`fewest_turns` is the best that any open board could still have scored."""
    await tx.execute(
        "UPDATE races SET cut_short = 1"
        " WHERE id = ?1 AND ?2 <= (SELECT min(turns) FROM attempts WHERE race_id = ?1)",
        (race.id, fewest_turns),
    )


async def end_duel_if_done(tx: Transaction, duel: Race) -> bool:
    """Ends it if neither player can turn another card, and returns whether that is so."""
    [(done,)] = await tx.execute_fetchall(
        f"SELECT count(*) = 2 FROM attempts WHERE race_id = ? AND NOT ({_IN_PLAY})", (duel.id,)
    )
    if done:
        await deals.end(tx, duel)
    return bool(done)


async def pairs_taken(db: Database, race: Race) -> dict[int, int]:
    """By attempt, as last saved."""
    return dict(await db.read("SELECT id, pairs FROM attempts WHERE race_id = ?", (race.id,)))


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
    if after.ending is None:
        return
    [(user_id, started_at, *race_row)] = await tx.execute_fetchall(
        f"SELECT user_id, attempts.started_at, {deals.COLUMNS}"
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
        await tx.execute(
            "UPDATE attempts SET finished_at = ?, turns = ?, marks = ?, streak = ? WHERE id = ?",
            (now, len(marks), "".join(marks[:MOST_MARKS]), streak, game_id),
        )
    if race.kind is RaceKind.PRACTICE:
        await deals.end(tx, race)
        await delete_board(tx, game_id)
    elif race.duel:
        await end_duel_if_done(tx, race)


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


async def _save_transcript(tx: Transaction, attempt_id: int) -> tuple[Mark, ...]:
    """Returns the mark of each turn."""
    transcript = await transcripts.of_board(tx, attempt_id)
    marks = transcript.marks()
    await tx.execute(
        "UPDATE attempts SET pairs = ?, transcript = iif(user_id > 0, ?, NULL) WHERE id = ?",
        (marks.count(Mark.PAIR), transcripts.encoded(transcript), attempt_id),
    )
    return marks
