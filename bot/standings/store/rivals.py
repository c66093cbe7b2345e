"""Stores the results between each two players, which limit the rating that they can gain."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations

from bot.game.seats import alias_of
from bot.standings.rules.totals import Skill
from bot.standings.store import totals
from bot.standings.store.rating import RatedPlayer, rate
from bot.store.database import Transaction

# The id of someone who was forgotten without an alias, as formats 1 and 2 of the database did it.
# Aliases are below this, and real ids above.
FORGOTTEN = 0


async def settle(
    tx: Transaction,
    guild_id: int,
    user_ids: Sequence[int],
    places: Sequence[int],
    forgotten_skills: Mapping[int, Skill] | None = None,
) -> list[tuple[Skill, int]]:
    """Records a game between these people, and returns each one's new skill and change of rating.

    Someone who was forgotten during the game is given by alias, here and in `forgotten_skills`.
    """
    stored = await totals.load(tx, guild_id, user_ids, [totals.ALL_TIME])
    skills = {user_id: record.skill for (user_id, _), record in stored.items()}
    skills.update(forgotten_skills or {})
    gained = await _gained(tx, guild_id, user_ids)
    rated = rate(
        [
            RatedPlayer(
                skills[user_id],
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
            if user_ids[a] > FORGOTTEN
        ],
    )
    return [(skill, sum(shares.values())) for skill, shares in rated]


async def replace_with_alias(
    tx: Transaction, guild_id: int, user_id: int, opponents: Sequence[int]
) -> None:
    """Deletes a person's head-to-heads with `opponents`, who keep only their rating balance.

    Without that balance, forgetting would reset the limit on the gain from one opponent.
    """
    pairs = [(guild_id, opponent, user_id) for opponent in opponents]
    await tx.executemany(
        "INSERT INTO rivals (guild_id, user_id, other_id, gained)"
        " SELECT guild_id, user_id, ?4, gained FROM rivals"
        " WHERE guild_id = ?1 AND user_id = ?2 AND other_id = ?3 AND gained != 0"
        " ON CONFLICT DO UPDATE SET gained = gained + excluded.gained",
        [(*pair, alias_of(user_id)) for pair in pairs],
    )
    await tx.executemany(
        "DELETE FROM rivals WHERE guild_id = ? AND user_id = ? AND other_id = ?",
        [*pairs, *((guild_id, user_id, opponent) for opponent in opponents)],
    )


async def _gained(
    tx: Transaction, guild_id: int, user_ids: Sequence[int]
) -> dict[tuple[int, int], int]:
    """What each player has gained from each other, including before that one was forgotten."""
    aliases = {user_id: alias_of(user_id) for user_id in user_ids if user_id > FORGOTTEN}
    others = [FORGOTTEN, *user_ids, *aliases.values()]
    rows = await tx.execute_fetchall(
        "SELECT user_id, other_id, gained FROM rivals WHERE guild_id = ?"
        f" AND user_id IN ({totals.marks(user_ids)}) AND other_id IN ({totals.marks(others)})",
        (guild_id, *user_ids, *others),
    )
    stored = Counter({(user_id, other): amount for user_id, other, amount in rows})
    gained = stored.copy()
    for user_id, other in permutations(aliases, 2):
        gained[user_id, other] += stored[user_id, aliases[other]]
        # A balance with no alias may belong to any opponent who has played nobody else.
        unknown = stored[user_id, FORGOTTEN]
        if unknown > 0 and len(user_ids) == 2 and await _only_rival(tx, guild_id, other, user_id):
            gained[user_id, other] += unknown
    return gained


async def _only_rival(tx: Transaction, guild_id: int, user_id: int, rival: int) -> bool:
    """Whether this person has played nobody except `rival`."""
    return not await tx.execute_fetchall(
        "SELECT 1 FROM rivals WHERE guild_id = ? AND user_id = ? AND other_id != ? LIMIT 1",
        (guild_id, user_id, rival),
    )
