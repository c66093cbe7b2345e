"""How much the bot is played, over every server."""

import sqlite3
from collections import Counter

# A row for each person in each game. A private board has a row in `attempts`, and for a while
# also one in `games`.
_PLAYED = """
    SELECT 'table' AS kind, games.id, user_id FROM games JOIN seats ON game_id = games.id
    WHERE coalesce(ended_at, started_at) >= ?1 AND games.id NOT IN (SELECT id FROM attempts)
    UNION ALL
    SELECT kind, attempts.id, user_id FROM attempts JOIN races ON races.id = race_id
    WHERE coalesce(finished_at, attempts.started_at) >= ?1
    UNION ALL
    SELECT 'party', id, user_id FROM parties JOIN party_players ON party_id = id
    WHERE coalesce(ended_at, starts_at) >= ?1
"""


def since(file: sqlite3.Connection, moment: float) -> tuple[int, Counter[str]]:
    """Returns the number of people, and of games by kind, that began or ended since `moment`.

    Computers and forgotten people are not counted, but their games are.
    """
    [(people,)] = file.execute(
        f"SELECT count(DISTINCT user_id) FROM ({_PLAYED}) WHERE user_id > 0", (moment,)
    )
    games = file.execute(f"SELECT kind, count(DISTINCT id) FROM ({_PLAYED}) GROUP BY 1", (moment,))
    return people, Counter(dict(games))
