"""Plays a little history into a new database: `python -m tests.releases.making FILE`.

The result is committed beside this file, and never changed afterwards.
"""

import asyncio
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.club import open_club
from tests.packs.lists import SPANISH, add
from tests.party.guests import Guests
from tests.pictures.steps import add_pictures
from tests.races.racer import Racer, daily, join, start_race
from tests.races.words import play_words
from tests.standings.seasons import settings
from tests.tournaments.night import Night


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


def move_in(club):
    """Makes the old server the club's own, and returns its channels."""
    club.guild, channels, (club.ada, club.bo) = old_server(club)
    club.channel, club.mod = channels[0], club.guild.add_member(club.guild.owner)
    with patch.object(club.env.backend, "snowflake", side_effect=count(club.bo.id + 1)):
        club.cy, club.di = (club.member(name) for name in ("Cy", "Di"))
    return channels


async def start_on(club, name):
    """Starts the bot on a copy of a database in this folder, in the old server."""
    channels, backend = move_in(club), club.env.backend
    await club.env.settle()
    await club.env.bot.close()
    shutil.copy(Path(__file__).parent / name, club.path)
    for (thread_id,) in club.sql("SELECT channel_id FROM tables WHERE kind = 'tournament'"):
        with patch.object(backend, "snowflake", return_value=thread_id):
            backend.create_thread(club.channel.id, "Table", backend.bot_user.id)
    await club.restart(downtime=60)
    await club.wait(10)
    return channels


async def make(target):
    with TemporaryDirectory() as folder:
        async with open_club(Path(folder) / "pelman.db") as club:
            _, second, third = move_in(club)
            await club.env.settle()
            await settings(club, timezone="Asia/Tokyo", seasons="monthly")
            await add(club)

            await club.deal(channel=second, pack="mini")
            await club.play_out(second, misses=7)
            await club.deal(channel=second, pack="spanish", pairs=4, turn_seconds=600)
            await club.match(second)
            await club.deal(channel=third, turn_seconds=600)
            await club.tap("C7", channel=third)

            await add_pictures(club)
            finished = await Guests(club).start(rounds=1, pack="pets")
            await finished.answer(right=[club.bo, club.ada, club.cy], wrong=[club.di])
            await club.say(club.mod, "stop")

            await daily(club, club.ada, lose=2)
            await (await Racer(club, club.bo).run()).take(3)
            race = await start_race(club, minutes=30)
            await (await join(club, club.cy, race)).finish()
            await (await join(club, club.di, race)).take(1)

            duel = await start_race(club, club.cy, opponent=club.di, days=7)
            await (await join(club, club.cy, duel)).finish(lose=1)
            practice = await Racer(club, club.ada).run("practice", pack="spanish", pairs=4)
            print("Missed:", await play_words(practice, SPANISH, miss=True))
            await (await Racer(club, club.bo).run("practice", pairs=6)).take(2)

            night = Night(club)
            night.players = [club.ada, club.bo, club.cy, club.di]
            await night.sign_up(0, rounds=2, seats=2)
            for player in night.players:
                await night.press(player, "join")
            await night.start()
            await night.play_round()
            await club.wait(20)

            party = await Guests(club).start(rounds=1)
            await party.answer(right=[club.di], wrong=[club.cy])

            for message in [club.board(second), club.board(third), *club.said()]:
                print(message.content)
            await club.env.bot.close()
            with closing(sqlite3.connect(club.path)) as db:
                db.execute("VACUUM INTO ?", (target,))


if __name__ == "__main__":
    asyncio.run(make(sys.argv[1]))
