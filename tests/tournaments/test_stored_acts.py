"""Acts that format 13 stored with tournaments and seasons."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.game.seats import alias_of
from tests.releases import making


async def test_they_are_still_shown(club, night, tmp_path):
    old = shutil.copy(Path(making.__file__).with_name("format-13.db"), tmp_path / "old.db")
    with closing(sqlite3.connect(old)) as file:
        file.executescript(
            "INSERT INTO members SELECT guild_id, 77, 'Robin', 'robin' FROM tournaments;"
            "INSERT INTO tournament_players VALUES (1, 5, 77, 'resigned', 0, NULL),"
            " (1, 6, -9, 'resigned', 0, NULL), (1, 7, NULL, 'removed', 0, NULL);"
            "INSERT INTO tournament_acts VALUES (1, 0, 'remove', 5, 7, NULL),"
            " (1, 1, 'kick', 5, 1, 999), (1, 2, 'end_early', 6, NULL, NULL);"
            "INSERT INTO seasons SELECT guild_id, 1, 0, 'points', 0, -78 FROM tournaments;"
        )
    await making.start_on(club, old)
    seasons = club.sql("SELECT subject, power, user_id, detail FROM acts WHERE kind = 'season'")
    assert seasons == [(1, "erase", alias_of(77), "points")]
    assert night.text.splitlines()[-2:] == [
        "-# 🛡️ **Robin** removed Former player · kicked Ana from a table",
        "-# 🛡️ **Someone** ended it early",
    ]
