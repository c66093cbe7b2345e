"""Ending a race or a duel before its time: who may, and what it costs them."""

from typing import NamedTuple

from bot.game.powers import Act, Power
from bot.game.refusal import Refused
from bot.game.seats import Person, alias_of
from bot.races.store import deals, live
from bot.races.store.attempts import IN_PLAY
from bot.races.store.records import Race, Status
from bot.races.store.standings import HAS_RIVALS
from bot.store import acts
from bot.store.database import Database, Fetch, Transaction

# Details of the act that ended a race
HIDDEN = "hidden"  # its result names no player
WITHDRAWN = "withdrawn"  # it has no result


class Outlook(NamedTuple):
    """What it means if one member ends a race now."""

    players: int
    playing: int  # the others who have begun, and not finished
    is_player: bool
    gives_up: int | None  # the id of their attempt, if it loses its place
    withdraws: bool  # it came to nothing, and is not worth a public message


async def outlook(fetch: Fetch, race: Race, user_id: int, *, moderator: bool) -> Outlook:
    """Refused unless this member may end it."""
    challenge = await live.challenge(fetch, race)
    if await fetch("SELECT 1 FROM races WHERE id = ? AND ended", (race.id,)):
        raise Refused("race_over")
    if not (moderator or challenge.is_by(user_id)):
        raise Refused("may_not_end_race")
    boards = await fetch(
        f"SELECT id, user_id IN (?, ?), status, {IN_PLAY}, score, coalesce(seconds, 0)"
        " FROM attempts WHERE race_id = ?",
        (user_id, alias_of(user_id), race.id),
    )
    scores = {key: score for key, _, status, _, *score in boards if status}
    own = next((key for key, is_own, status, *_ in boards if is_own and status), None)
    others_open = [status for _, is_own, status, in_play, *_ in boards if in_play and not is_own]
    playing, unanswered = sum(others_open), race.duel and len(scores) < 2
    if own and unanswered:  # they may have seen that they would lose
        raise Refused("duel_not_answered")
    if playing and not moderator:
        raise Refused("still_racing", count=playing)
    # Ending it must neither win a race nor dodge the loss of a duel.
    gives_up = own and (race.duel or (others_open and scores[own] == min(scores.values())))
    withdraws = unanswered or (not scores and challenge.is_by(user_id))
    return Outlook(len(scores), playing, bool(own), own if gives_up else None, withdraws)


async def end(
    tx: Transaction, race: Race, person: Person, *, moderator: bool, hidden: bool
) -> Outlook:
    """Refused like `outlook`."""
    assert person.id is not None
    found = await outlook(tx.execute_fetchall, race, person.id, moderator=moderator)
    detail = WITHDRAWN if found.withdraws else HIDDEN if hidden and moderator else ""
    await acts.record(tx, deals.subject(race), Act(Power.END_RACE, person, detail=detail))
    if found.gives_up:
        await acts.record(tx, deals.subject(race), Act(Power.RESIGN, person))
        await tx.execute(
            "UPDATE attempts SET status = ? WHERE id = ?", (Status.GAVE_UP, found.gives_up)
        )
    await deals.end(tx, race)
    return found


async def decline(tx: Transaction, duel: Race, user_id: int) -> None:
    if (await live.challenge(tx.execute_fetchall, duel)).opponent_id != user_id:
        raise Refused("may_not_decline")
    if await tx.execute_fetchall(f"SELECT 1 FROM races WHERE id = ? AND {HAS_RIVALS}", (duel.id,)):
        raise Refused("duel_accepted")
    await deals.end(tx, duel)


async def record_removal(tx: Transaction, guild_id: int, admin: Person, user_id: int) -> None:
    """Marks each race that a player will now never finish. Call it before they are forgotten."""
    for (race_id,) in await tx.execute_fetchall(
        "SELECT race_id FROM live_races CROSS JOIN attempts USING (race_id)"
        " WHERE guild_id = ? AND user_id = ? AND status AND finished_at IS NULL"
        " AND NOT (SELECT ended FROM races WHERE id = race_id)",
        (guild_id, user_id),
    ):
        await acts.record(tx, acts.Subject(guild_id, "race", race_id), Act(Power.ERASE, admin))


async def acts_of(db: Database, race: Race) -> tuple[Act, ...]:
    return await acts.load(db.read, deals.subject(race)) if race.ended and race.seconds else ()
