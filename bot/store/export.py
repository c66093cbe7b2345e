"""A server's results as CSV that a spreadsheet opens correctly."""

import codecs
import csv
import re
import unicodedata
from collections.abc import AsyncIterator, Iterable, Sequence
from io import StringIO
from typing import Any

from bot.store import codec
from bot.store.database import Database

# Heading, and where it comes from.
_COLUMNS = {
    "game": "id",
    "started_utc": "datetime(started_at, 'unixepoch')",
    "ended_utc": "datetime(ended_at, 'unixepoch')",
    "seat": "seats.seat + 1",
    "user_id": "'''' || seats.user_id",  # as a number, it would be rounded to 15 digits
    "outcome": "iif(turns, 'solo', outcome)",
    "place": "place",
    "rounds": "rounds",
    "points": "points",
    "recalled": "recalled",
    "chances": "chances",
    "lucky_pairs": "lucky",
    "longest_run": "longest_run",
    "rating": "rating",
    "rating_change": "rating_change",
    "solo_turns": "turns",
    "solo_millis": "millis",
}
_HEADINGS = ("name", *_COLUMNS, "pack", "cards", "matching", "mode")

# Few enough that writing them out holds the event loop for a millisecond or two.
_GAMES_AT_ONCE = 50


async def csv_files(db: Database, guild_id: int, most_bytes: int) -> AsyncIterator[bytes]:
    """As many whole files as it takes, oldest games first. None, if there are no results."""
    # Without the mark, Excel reads the file in the computer's old code page.
    start = codecs.BOM_UTF8 + _encoded([_HEADINGS])
    file = bytearray(start)
    async for rows in _batches(db, guild_id):
        lines = _encoded(map(_cells, rows))
        if len(file) + len(lines) > most_bytes and file != start:
            yield bytes(file)
            file = bytearray(start)
        file += lines
    if file != start:
        yield bytes(file)


def as_text(name: str) -> str:
    """Puts an apostrophe wherever a spreadsheet would see a formula or a number begin."""
    first = unicodedata.normalize("NFKC", name)[:1]
    guard = "'" if first and first.isascii() and not first.isalpha() else ""
    # Where the comma is the decimal mark, Excel starts a new cell at a semicolon.
    return guard + re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[=+@-])", "'", name)


async def _batches(db: Database, guild_id: int) -> AsyncIterator[list[Any]]:
    after = 0
    while ids := await db.report(
        f"SELECT id FROM games WHERE guild_id = ? AND id > ? ORDER BY id LIMIT {_GAMES_AT_ONCE}",
        (guild_id, after),
    ):
        yield await db.report(
            f"SELECT coalesce(name, ''), options, {', '.join(_COLUMNS.values())} FROM games"
            " CROSS JOIN seats ON seats.game_id = id LEFT JOIN members USING (guild_id, user_id)"
            " LEFT JOIN results USING (game_id, seat) LEFT JOIN solos ON solos.game_id = id"
            " WHERE guild_id = ? AND id > ? AND id <= ? AND (rounds NOT NULL OR turns NOT NULL)"
            " ORDER BY id, seats.seat",
            (guild_id, after, ids[-1][0]),
        )
        after = ids[-1][0]


def _cells(row: Sequence[Any]) -> Sequence[object]:
    name, stored, *figures = row
    options = codec.load_options(stored)
    return (as_text(name), *figures, options.pack, options.cards, options.matching, options.mode)


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
