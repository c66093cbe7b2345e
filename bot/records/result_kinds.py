"""The kinds of result that are stored besides ordinary games.

An entry in `RESULT_KINDS` is all that export, forgetting, removal and the deletion of a server's
data need. Leaderboards, stats and champions read what `scores.add` was given.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bot.party.store import records as parties
from bot.races.store import practices
from bot.races.store import result_kind as races
from bot.store import pair_history
from bot.store.database import Database
from bot.tournaments.store import records as tournaments

Rows = Sequence[Sequence[Any]]


class Sheet(NamedTuple):
    """One file of the export."""

    name: str  # as in `pelman-<name>.csv`
    headings: Sequence[str]  # of the columns after `name`
    # Gets a server's id, and yields a few rows at a time. Each row starts with the player's name.
    rows: Callable[[Database, int], AsyncIterator[Rows]]


class ResultKind(NamedTuple):
    # Each table that has a `guild_id`: its key, and how many rows to delete in one transaction.
    tables: Mapping[str, tuple[str, int]]
    # Gets a server's id and a user's id. It must change nobody else's figures.
    forget: Callable[[Database, int, int], Awaitable[None]]
    sheet: Sheet


RESULT_KINDS: tuple[ResultKind, ...] = (
    ResultKind(
        {"tournaments": ("id", 1)},
        tournaments.forget,
        Sheet("tournaments", tournaments.HEADINGS, tournaments.export_rows),
    ),
    ResultKind(races.TABLES, races.forget, Sheet("races", races.HEADINGS, races.rows)),
    # Practices are in the tables of races.
    ResultKind({}, practices.forget, Sheet("practice", practices.HEADINGS, practices.rows)),
    ResultKind(
        parties.TABLES, parties.forget, Sheet("parties", parties.HEADINGS, parties.export_rows)
    ),
    ResultKind(
        pair_history.TABLES,
        pair_history.forget,
        Sheet("word-lists", pair_history.HEADINGS, pair_history.export_rows),
    ),
)
