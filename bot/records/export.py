"""A server's results as CSV that a spreadsheet opens correctly."""

import codecs
import csv
import re
import unicodedata
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from io import StringIO
from typing import Any

from bot.game.view import Ending
from bot.records.result_kinds import RESULT_KINDS, Rows, Sheet
from bot.standings.live import play_back
from bot.standings.rules.counting import is_classic
from bot.store import codec, games
from bot.store.database import Database

# Each heading, and the SQL for its column.
_COLUMNS = {
    "name": "name",
    "game": "id",
    "started_utc": "datetime(started_at, 'unixepoch')",
    "ended_utc": "datetime(ended_at, 'unixepoch')",
    "seat": "seats.seat + 1",
    "user_id": "seats.user_id",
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
    **dict.fromkeys(("pack", "cards", "matching", "mode"), "NULL"),  # read from the game's options
    "ending": "coalesce(ending, 'in_play')",
    "month": "month",
    "season": "season",
}
_SUMS = ("rounds", "points", "recalled", "chances", "lucky_pairs")
_EARLIER = ("month", "season", "longest_run", *_SUMS)
_NO_OUTCOME = dict.fromkeys(("outcome", "place", "rating", "rating_change"))

Row = dict[str, Any]  # by heading

# Writing this many blocks the event loop for only a millisecond or two.
_GAMES_AT_ONCE = 50


def sheets() -> list[Sheet]:
    """Ordinary games first, and then each other kind of result."""
    return [Sheet("games", [*_COLUMNS][1:], _game_rows), *(kind.sheet for kind in RESULT_KINDS)]


async def csv_files(
    db: Database, guild_id: int, most_bytes: int, sheet: Sheet
) -> AsyncIterator[bytes]:
    """Yields a sheet as complete CSV files. An empty sheet yields none."""
    headings = ("name", *sheet.headings)
    # Without the byte order mark, Excel reads the file in the computer's old code page.
    start = codecs.BOM_UTF8 + _encoded([headings])
    file = bytearray(start)
    async for rows in sheet.rows(db, guild_id):
        lines = _encoded([*map(_cell, headings, row)] for row in rows)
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


def _cell(heading: str, value: object) -> object:
    if heading == "user_id":  # as a number, it would be rounded to 15 digits
        return None if value is None else f"'{value}"
    # Members write these two values, so they could look like formulas.
    return as_text(str(value or "")) if heading in ("name", "pack") else value


async def _game_rows(db: Database, guild_id: int) -> AsyncIterator[Rows]:
    after = 0
    while found := await db.report(
        "SELECT id, ended_at NOT NULL AND ending IS NULL FROM games"
        f" WHERE guild_id = ? AND id > ? ORDER BY id LIMIT {_GAMES_AT_ONCE}",
        (guild_id, after),
    ):
        for game_id, lacks_ending in found:
            if lacks_ending:
                await _store_ending(db, guild_id, game_id)
        batch = (guild_id, after, found[-1][0])
        earlier = await _earlier_results(db, batch)
        rows = await db.report(
            f"SELECT options, {', '.join(_COLUMNS.values())} FROM games"
            " CROSS JOIN seats ON seats.game_id = id LEFT JOIN members USING (guild_id, user_id)"
            " LEFT JOIN results USING (game_id, seat) LEFT JOIN solos ON solos.game_id = id"
            " WHERE guild_id = ? AND id > ? AND id <= ? AND (rounds NOT NULL OR turns NOT NULL)"
            " ORDER BY id, seats.seat",
            batch,
        )
        yield [
            [*part.values()]
            for row in map(_game_row, rows)
            for part in _by_period(row, earlier[row["game"], row["seat"]])
        ]
        after = found[-1][0]


def _game_row(stored: Sequence[Any]) -> Row:
    options, row = codec.load_options(stored[0]), dict(zip(_COLUMNS, stored[1:], strict=True))
    row.update(pack=options.pack, cards=options.cards, matching=options.matching, mode=options.mode)
    if row["solo_turns"] and not is_classic(options):  # it is on no leaderboard
        row.update(month=None, season=None)
    return row


async def _earlier_results(
    db: Database, batch: tuple[int, int, int]
) -> defaultdict[tuple[int, int], list[Row]]:
    """By game and seat, as the export numbers them, and oldest first."""
    found = defaultdict(list)
    for game_id, seat, *values in await db.report(
        "SELECT id, seat + 1, earlier.month, earlier.season, longest_run,"
        " rounds, points, recalled, chances, lucky"
        " FROM games CROSS JOIN earlier_results earlier ON game_id = id"
        " WHERE guild_id = ? AND id > ? AND id <= ? ORDER BY rounds",
        batch,
    ):
        found[game_id, seat].append(dict(zip(_EARLIER, values, strict=True)))
    return found


def _by_period(row: Row, earlier: Sequence[Row]) -> Iterator[Row]:
    """Splits a seat's row, so that each month and season has what was added in it."""
    if not earlier:
        yield row
        return
    before = dict.fromkeys(_SUMS, 0)
    for so_far in [*(row | _NO_OUTCOME | each for each in earlier), row]:
        part = so_far | {name: so_far[name] - before[name] for name in _SUMS}
        if part["rounds"] or part["outcome"]:
            yield part
        before = so_far


async def _store_ending(db: Database, guild_id: int, game_id: int) -> None:
    """Replays an old game that has no stored ending, and saves its ending."""
    if stored := await games.load(db, game_id, guild_id):
        ending = (await play_back(stored)).end.ending or Ending.STOPPED
        await db.write("UPDATE games SET ending = ? WHERE id = ?", (ending.name.lower(), game_id))


def _encoded(rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()
