"""Plays a little history into a new database: `python -m tests.releases.making FILE`.

The result is committed beside this file, and never changed afterwards.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.club import open_club


def old_server(club):
    """The same server, channels and members in every version, whatever ids SimCord gives."""

    def pinned(snowflake, make, *arguments):
        with patch.object(club.env.backend, "snowflake", return_value=snowflake):
            return make(*arguments)

    owner = pinned(900_000_000_000_000_010, club.env.create_user, "Olu")
    guild = club.env.create_guild("Old", id=900_000_000_000_000_001, owner=owner)
    channels = [pinned(guild.id + n, guild.create_text_channel, f"table-{n}") for n in (1, 2, 3)]
    members = [
        pinned(owner.id + n, club.member, name, guild) for n, name in enumerate(["Ana", "Zoë"], 1)
    ]
    return guild, channels, members


async def make(target):
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "pelman.db") as club:
            guild, (first, second, third), players = old_server(club)
            await club.env.settle()
            admin = guild.add_member(guild.owner)
            await admin.slash(first, "pelman-admin settings", theme="four_colour", ping=False)

            await club.deal(*players, channel=first, pack="mini", jokers=True)
            await club.match(first)
            await club.play_out(first, misses=7)

            await club.deal(*players, channel=first, layout="spaghetti", matching="zebra")
            await club.match(first)
            await club.miss(first)
            await club.wait(60)
            await club.mover(first).send(first, club.face_down(first)[0])

            show = {"mode": "show", "pack": "pictures", "pairs": 6, "computers": 1}
            await club.deal(players[0], channel=second, **show)
            await club.match(second)
            await club.lobby(*players, channel=third, rounds=3)

            for channel in (first, second, third):
                print(club.board(channel).content, club.alt(channel), sep="\n")
            with closing(sqlite3.connect(club.path)) as db:
                db.execute("VACUUM INTO ?", (target,))


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
