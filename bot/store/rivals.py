"""What each player has done against each other, which limits the rating that a game can yield."""

from collections.abc import Sequence
from itertools import permutations

from bot.game.totals import Skill
from bot.store import totals
from bot.store.database import Transaction
from bot.store.rating import Entrant, rate

FORGOTTEN = 0  # stands for the id of anyone who has been


async def settle(
    tx: Transaction, guild_id: int, user_ids: Sequence[int], places: Sequence[int]
) -> list[tuple[Skill, int]]:
    """Records a game between these people, and gives each one's new skill and change of rating."""
    before = await totals.load(tx, guild_id, user_ids, [totals.ALL_TIME])
    gained = await _gained(tx, guild_id, user_ids)
    rated = rate(
        [
            Entrant(
                before[user_id, totals.ALL_TIME].skill,
                place,
                {index: gained.get((user_id, other), 0) for index, other in enumerate(user_ids)},
            )
            for user_id, place in zip(user_ids, places, strict=True)
        ]
    )
    await tx.executemany(
        "INSERT INTO rivals VALUES (?1, ?2, ?3, ?4 < ?5, ?4 = ?5, ?4 > ?5, ?6)"
        " ON CONFLICT DO UPDATE SET ahead = ahead + excluded.ahead, level = level + excluded.level,"
        " behind = behind + excluded.behind, gained = gained + excluded.gained",
        [
            (guild_id, user_ids[a], user_ids[b], places[a], places[b], rated[a].shares.get(b, 0))
            for a, b in permutations(range(len(user_ids)), 2)
            if user_ids[a] != FORGOTTEN
        ],
    )
    return [(skill, sum(shares.values())) for skill, shares in rated]


async def _gained(
    tx: Transaction, guild_id: int, user_ids: Sequence[int]
) -> dict[tuple[int, int], int]:
    """An opponent who has played nobody else may be a forgotten one, back for a fresh limit."""
    among = totals.marks(user_ids)
    rows = await tx.execute_fetchall(
        "SELECT user_id, other_id, gained FROM rivals"
        f" WHERE guild_id = ? AND user_id IN ({among}) AND other_id IN (?, {among})",
        (guild_id, *user_ids, FORGOTTEN, *user_ids),
    )
    gained = {(user_id, other): amount for user_id, other, amount in rows}
    for user_id, other in permutations(user_ids, 2) if len(user_ids) == 2 else ():
        from_forgotten = gained.get((user_id, FORGOTTEN), 0)
        if from_forgotten > 0 and other != FORGOTTEN:
            elsewhere = await tx.execute_fetchall(
                "SELECT 1 FROM rivals WHERE guild_id = ? AND user_id = ? AND other_id != ? LIMIT 1",
                (guild_id, other, user_id),
            )
            if not elsewhere:
                gained[user_id, other] = gained.get((user_id, other), 0) + from_forgotten
    return gained
