"""Records each use of a power, under the game, race, party, tournament or season that it hit."""

from typing import Literal, NamedTuple

from bot.game.powers import Act, Power
from bot.game.seats import Person, alias_of
from bot.store import members
from bot.store.database import Fetch, Transaction


class Subject(NamedTuple):
    guild_id: int
    kind: Literal["game", "race", "party", "tournament", "season"]
    id: int  # a season's is its number


async def record(tx: Transaction, subject: Subject, act: Act) -> None:
    """Call it in the transaction that carries the act out. A target must be a stored member."""
    await members.save(tx, subject.guild_id, [act.by])
    target_id = act.target and (act.target.id or 0)
    await tx.execute(
        "INSERT INTO acts (guild_id, kind, subject, power, user_id, target_id, detail, at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (*subject, act.power, act.by.id, target_id, act.detail, act.at),
    )


async def load(fetch: Fetch, subject: Subject) -> tuple[Act, ...]:
    """The oldest comes first."""
    rows = await fetch(
        "SELECT power, detail, at, a.user_id, actor.name, actor.username,"
        " target_id, target.name, target.username FROM acts a"
        " LEFT JOIN members actor ON (actor.guild_id, actor.user_id) = (a.guild_id, a.user_id)"
        " LEFT JOIN members target ON (target.guild_id, target.user_id) = (a.guild_id, target_id)"
        " WHERE a.guild_id = ? AND kind = ? AND subject = ? ORDER BY id",
        subject,
    )
    return tuple(
        Act(
            Power(power),
            _person(user_id, name, username),
            None if target_id is None else _person(target_id, *target_names),
            detail,
            at,
            user_id if user_id < 0 else None,
        )
        for power, detail, at, user_id, name, username, target_id, *target_names in rows
    )


async def forget(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute(
        "UPDATE acts SET user_id = iif(user_id = ?2, ?3, user_id),"
        " target_id = iif(target_id = ?2, 0, target_id)"
        " WHERE guild_id = ?1 AND ?2 IN (user_id, target_id)",
        (guild_id, user_id, alias_of(user_id)),
    )


def _person(user_id: int, name: str | None, username: str | None) -> Person:
    return Person(None, "") if name is None else Person(user_id, name, username or "")
